#include "load/formats.hpp"

#include "formats/onnx/format.hpp"

namespace shapewright {

std::span<const Format* const> allFormats() {
  static const std::vector<const Format*> formats = {&onnx::kFormat};
  return formats;
}

}  // namespace shapewright
