#pragma once

#include <cstring>
#include <string_view>

namespace shapewright {

/// A little-endian number at any alignment. The host is little-endian, as wasm is.
template <class T>
T loadUnaligned(const char* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

/// The same from the start of `bytes`, which must be long enough.
template <class T>
T loadUnaligned(std::string_view bytes) {
  return loadUnaligned<T>(&bytes.front());
}

}  // namespace shapewright
