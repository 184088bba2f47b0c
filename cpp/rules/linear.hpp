#pragma once

#include "dim/constraints.hpp"
#include "shape/shape.hpp"

namespace shapewright {

/// Swaps the last two axes if `swap` is set and there are two.
Shape swapMatrixAxes(const Shape& shape, bool swap);

/// NumPy's matmul: vectors are promoted, and leading axes broadcast.
Shape matmul(const Shape& a, const Shape& b, Constraints& constraints);

/// NumPy's einsum, with ellipses and implicit outputs. Axes of one label broadcast.
Shape einsum(std::string_view equation, std::span<const Shape> operands, Constraints& constraints);

}  // namespace shapewright
