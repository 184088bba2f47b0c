#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace shapewright {

// clang-format off
enum class DType : std::uint8_t {
  Unknown,
  Bool, Int8, Int16, Int32, Int64, UInt8, UInt16, UInt32, UInt64,
  Float16, Float32, Float64, BFloat16, Complex64, Complex128, String,
  Int2, UInt2, Int4, UInt4, QInt8, QUInt8, QInt16, QUInt16, QInt32,
  Float4E2M1, Float8E4M3FN, Float8E4M3FNUZ, Float8E4M3B11FNUZ, Float8E5M2, Float8E5M2FNUZ, Float8E8M0,
  // Not tensors of numbers: TensorFlow's handles, and ONNX's containers.
  Resource, Variant, Sequence, Optional, Map,
};
// clang-format on

/// "float32" and so on. Empty for `Unknown`.
std::string_view nameOf(DType dtype);
/// `Unknown` if no type has this name.
DType dtypeNamed(std::string_view name);
void appendText(std::string& out, DType dtype);

/// 0 for the types whose elements are not a whole number of bytes. A string counts as its 4-byte index in a table.
std::size_t elementBytes(DType dtype);

/// The 8 to 64-bit integers, signed or not.
constexpr bool isInteger(DType dtype) { return dtype >= DType::Int8 && dtype <= DType::UInt64; }
/// The floats whose values are followed.
constexpr bool isReal(DType dtype) { return dtype == DType::Float32 || dtype == DType::Float64; }

/// Constants of these types are read, but no arithmetic on them is followed.
constexpr bool isHalf(DType dtype) { return dtype == DType::Float16 || dtype == DType::BFloat16; }

}  // namespace shapewright
