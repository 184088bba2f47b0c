#pragma once

#include <cstddef>
#include <cstdint>

namespace shapewright {

/// These throw LIMIT_EXCEEDED where the result would not fit in 64 bits.
std::int64_t checkedAdd(std::int64_t a, std::int64_t b);
std::int64_t checkedMultiply(std::int64_t a, std::int64_t b);

/// A count or an offset as an index into memory, where `size_t` may have 32 bits.
std::size_t checkedSize(std::int64_t count);

/// Throws LIMIT_EXCEEDED for a rank above `limits::kRank`.
std::size_t checkedRank(std::int64_t rank);

/// Stores `a * b` and says whether it overflowed. The builtin is a slow library call in wasm.
inline bool multiplyOverflows(std::int64_t a, std::int64_t b, std::int64_t& product) {
  if (a != static_cast<std::int32_t>(a) || b != static_cast<std::int32_t>(b)) {
    return __builtin_mul_overflow(a, b, &product);
  }
  product = a * b;
  return false;
}

/// Division that rounds down, and its remainder. `b` is not 0, and the quotient fits.
constexpr std::int64_t floorDivide(std::int64_t a, std::int64_t b) {
  return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}
constexpr std::int64_t floorModulo(std::int64_t a, std::int64_t b) {
  return a % b + (a % b != 0 && (a < 0) != (b < 0) ? b : 0);
}

}  // namespace shapewright
