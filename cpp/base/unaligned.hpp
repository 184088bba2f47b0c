#pragma once

#include <cstring>

namespace shapewright {

/// A little-endian number at any alignment. The host is little-endian, as wasm is.
template <class T>
T loadUnaligned(const char* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

}  // namespace shapewright
