#pragma once

#include "kernels/simd.hpp"

// WebAssembly has no half-precision instructions. Each half is the low 16 bits of a 32-bit lane.
namespace shapewright::kernels {

using Floats = Vector<float>;
using Words = Vector<std::int32_t>;

/// Rounds finite values to nearest, ties to even; those too large become infinite.
[[gnu::always_inline]] inline Words toFloat16(Floats values) {
  constexpr std::int32_t kSmallestNormal = 113 << 23;
  constexpr std::int32_t kOverflow = 143 << 23;
  const Words magnitude = __builtin_elementwise_min(Words(values) & 0x7fffffff, Words{} + kOverflow);
  // Adding 2^13 times the value's power of two lets the processor round away all but 11 significant bits. They are
  // then the low bits of the sum, where the leading one carries into the exponent.
  const Words power = __builtin_elementwise_max(magnitude & 0x7f800000, Words{} + kSmallestNormal);
  const Words rounder = power + (13 << 23);
  const Words significand = Words(Floats(magnitude) + Floats(rounder)) - rounder;
  return (((power - kSmallestNormal) >> 13) + significand) | ((Words(values) >> 16) & 0x8000);
}

[[gnu::always_inline]] inline Floats fromFloat16(Words halves) {
  const Words magnitude = (halves & 0x7fff) << 13;
  // Multiplying corrects the exponent's bias, and normalises subnormals.
  const Words finite = Words(Floats(magnitude) * 0x1p112F);
  const Words special = (magnitude >= (0x7c00 << 13)) & 0x7f800000;
  return Floats(finite | special | ((halves & 0x8000) << 16));
}

}  // namespace shapewright::kernels
