#pragma once

#include "graph/format.hpp"

namespace shapewright::onnx {

void importModel(Model& model, const ImportOptions& options);

}  // namespace shapewright::onnx
