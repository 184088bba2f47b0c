#pragma once

#include "graph/format.hpp"

namespace shapewright::onnx {

extern const Format kFormat;

}  // namespace shapewright::onnx
