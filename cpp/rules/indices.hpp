#pragma once

#include "dim/constraints.hpp"
#include "shape/tensor.hpp"

// How far a tensor of indices reaches, also where it is too long for its elements to be followed.
namespace shapewright {

/// Whether at most one axis is longer than 1, so that a `step` is the step along that axis.
bool isLine(const Shape& shape);

/// Unknown unless that is known.
Dim largestOf(const Tensor& indices);

/// One more than the largest of `indices`, or 0 for none. Unknown unless that is known.
Dim extentOf(const Tensor& indices);

/// A `largest` that the data decides, and that is `reach` where nothing is masked out: positions counted along a mask.
Dim countingUpTo(Dim reach, DimPool& pool);
bool isRunningCount(const Tensor& indices);

/// Requires that an axis of `size` holds these indices, as far as they are known. Negative ones count from the back.
/// Returns them, if they are known one by one.
std::optional<Dims> requireInside(const Tensor& indices, Dim size, Subject subject, Constraints& constraints);

/// Requires the same of the coordinates along the last axis of `indices`, and the axes of `input` from `firstAxis` on.
void requireCoordinatesInside(const Tensor& indices, const Shape& input, std::size_t firstAxis,
                              Constraints& constraints);

}  // namespace shapewright
