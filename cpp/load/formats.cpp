#include "load/formats.hpp"

namespace shapewright {

std::span<const Format* const> allFormats() {
  static const std::vector<const Format*> formats = {};
  return formats;
}

}  // namespace shapewright
