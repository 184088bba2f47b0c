#pragma once

#include "graph/model.hpp"

namespace shapewright::tensorflow {

/// Serves as `ImportOptions::readTensorFlowNode`.
void readEmbeddedNode(Model& model, ByteRange nodeDef, Node& node);

}  // namespace shapewright::tensorflow
