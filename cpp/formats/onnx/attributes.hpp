#pragma once

#include "formats/onnx/constants.hpp"

namespace shapewright::onnx {

/// Reads an AttributeProto. `addGraph` is given the GraphProto of a graph attribute.
Attribute readAttribute(ProtobufReader attribute, Arena& arena, ConstantReader& constants,
                        FunctionRef<SubgraphId(ProtobufReader)> addGraph);

}  // namespace shapewright::onnx
