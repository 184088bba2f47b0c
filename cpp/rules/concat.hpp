#pragma once

#include "dim/constraints.hpp"
#include "shape/tensor.hpp"

// Values, and data in a run, are carried along.
namespace shapewright {

/// Joins tensors along `axis`. Every other axis must agree.
Tensor concat(const TensorRefs& inputs, std::int64_t axis, Constraints& constraints);

/// Joins tensors of one shape along a new axis.
Tensor stack(const TensorRefs& inputs, std::int64_t axis, Constraints& constraints);

/// Adds `before[i]` and `after[i]` elements to axis i; negative amounts crop. Only the shape is worked out.
Shape pad(const Shape& input, const Dims& before, const Dims& after, Constraints& constraints);

/// The same for amounts that alternate: before and after axis 0, then axis 1, and so on.
Shape padByPairs(const Shape& input, const Dims& pairs, Constraints& constraints);

/// Pads with a constant, which is a one-element tensor, or null for zero. Carries values and data.
Tensor padWithConstant(const Tensor& input, const Dims& before, const Dims& after, const Tensor* filler,
                       Constraints& constraints);

}  // namespace shapewright
