#pragma once

#include "graph/format.hpp"

namespace shapewright::tflite {

/// TensorFlow Lite (LiteRT) flatbuffers, and the "tflite" dialect.
extern const Format kFormat;

}  // namespace shapewright::tflite
