#include "load/formats.hpp"

#include "formats/onnx/format.hpp"
#include "formats/tensorflow/format.hpp"
#include "formats/tflite/format.hpp"

namespace shapewright {

std::span<const Format* const> allFormats() {
  static const std::vector<const Format*> formats = {&tflite::kFormat, &onnx::kFormat, &tensorflow::kFormat};
  return formats;
}

}  // namespace shapewright
