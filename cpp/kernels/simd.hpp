#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

// 128-bit vectors as compiler extensions, so that the code which ships as wasm also runs under native sanitizers.
namespace shapewright::kernels {

inline constexpr std::size_t kVectorBytes = 16;

template <class Lane>
struct VectorOf {
  using Type [[gnu::vector_size(kVectorBytes)]] = Lane;
};
template <class Lane>
using Vector = typename VectorOf<Lane>::Type;
using Bytes = Vector<std::uint8_t>;

/// Nothing need be aligned.
template <class T>
[[gnu::always_inline]] inline T load(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <class T>
[[gnu::always_inline]] inline void store(void* to, T value) {
  std::memcpy(to, &value, sizeof value);
}

/// Byte `i` of the result is `bytes[picks[i]]`, or 0 where the pick is 16 or more.
[[gnu::always_inline]] inline Bytes swizzle(Bytes bytes, Bytes picks) {
#ifdef __wasm_simd128__
  return Bytes(__builtin_wasm_swizzle_i8x16(Vector<signed char>(bytes), Vector<signed char>(picks)));
#else
  Bytes picked{};
  for (std::size_t i = 0; i < kVectorBytes; ++i) picked[i] = picks[i] < kVectorBytes ? bytes[picks[i]] : 0;
  return picked;
#endif
}

/// The sixteen lanes in order, each clamped to a byte.
[[gnu::always_inline]] inline Bytes narrowToBytes(const std::array<Vector<std::int32_t>, 4>& words) {
#ifdef __wasm_simd128__
  return Bytes(__builtin_wasm_narrow_u_i8x16_i16x8(__builtin_wasm_narrow_s_i16x8_i32x4(words[0], words[1]),
                                                   __builtin_wasm_narrow_s_i16x8_i32x4(words[2], words[3])));
#else
  Bytes bytes{};
  for (std::size_t i = 0; i < kVectorBytes; ++i)
    bytes[i] = static_cast<std::uint8_t>(std::clamp(words[i / 4][i % 4], 0, 255));
  return bytes;
#endif
}

}  // namespace shapewright::kernels
