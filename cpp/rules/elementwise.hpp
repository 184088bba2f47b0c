#pragma once

#include "dim/constraints.hpp"
#include "shape/tensor.hpp"

// Elementwise ops whose values can decide a shape. For any other, the shape alone will do.
namespace shapewright {

// clang-format off
enum class Binary : std::uint8_t {
  Add, Subtract, Multiply,
  Divide,  ///< truncates integers
  FloorDivide, FloorModulo, TruncModulo, Power, Min, Max,
  // These give booleans.
  Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual, And, Or, Xor,
};
enum class Unary : std::uint8_t { Negate, Abs, Sign, Not, Floor, Ceil, RoundHalfEven, Sqrt, Square, Reciprocal, Relu };
// clang-format on

/// Broadcasts. The result has the type of `a`, or is boolean.
Tensor binary(Binary operation, const Tensor& a, const Tensor& b, Constraints& constraints);
Tensor unary(Unary operation, const Tensor& input, Constraints& constraints);
Tensor cast(const Tensor& input, DType to, Constraints& constraints);
/// Broadcasts all three.
Tensor where(const Tensor& condition, const Tensor& ifTrue, const Tensor& ifFalse, Constraints& constraints);

/// One element of `binary` on tensors of type `dtype`.
Dim applyBinary(Binary operation, Dim a, Dim b, DType dtype, DimPool& pool);

}  // namespace shapewright
