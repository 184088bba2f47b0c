#pragma once

#include "rules/elementwise.hpp"

namespace shapewright {

/// With no `axes`, reduces all. Axes may repeat. Ones that are not constant leave only the rank known.
Shape reduce(const Shape& input, const std::optional<Dims>& axes, bool keepAxes);

/// The same, and folds the value of a small tensor with `operation`: Add, Multiply, Min, Max, And or Or.
Tensor reduce(Binary operation, const Tensor& input, const std::optional<Dims>& axes, bool keepAxes,
              Constraints& constraints);

/// The shape of both the values and the indices.
Shape topK(const Shape& input, std::int64_t axis, Dim k, Constraints& constraints);

}  // namespace shapewright
