#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace shapewright {

/// An unsigned integer in decimal, hexadecimal (`0x1F`) or octal (`017`) that fits in 64 bits.
std::optional<std::uint64_t> parseInteger(std::string_view word);

/// An unsigned decimal number with an optional exponent and `f` suffix, or `inf`, `infinity` or `nan` in any case.
/// It stands in for `strtod`, which costs 100 kB of wasm.
std::optional<double> parseReal(std::string_view word);

}  // namespace shapewright
