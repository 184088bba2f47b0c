#pragma once

#include <cmath>
#include <cstdint>

namespace shapewright {

/// The value of an IEEE 754 half-precision number.
inline double decodeFloat16(std::uint16_t bits) {
  const int exponent = bits >> 10 & 0x1F;
  const int fraction = bits & 0x3FF;
  const double finite = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 0x400, exponent - 25);
  const double magnitude = exponent != 0x1F ? finite : (fraction == 0 ? INFINITY : NAN);
  return (bits & 0x8000) != 0 ? -magnitude : magnitude;
}

}  // namespace shapewright
