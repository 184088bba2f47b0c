#pragma once

#include "rules/elementwise.hpp"

// Ops that group elements, or find them, by their values.
namespace shapewright {

/// Reduces the rows of `data` by ascending `ids`. The last id decides the row count.
Shape sortedSegments(const Shape& data, const Tensor& ids, Constraints& constraints);
/// The same with only the row count, for ops that pick their rows first.
Dim segmentCount(const Tensor& ids, Constraints& constraints);

/// Reduces the leading axes of `data`, which are those of `ids`, to `count` rows. With constant ids into a small
/// vector, folds its value with `operation`: TFLite's converter computes the sizes of an einsum so.
Tensor unsortedSegments(Binary operation, const Tensor& data, const Tensor& ids, Dim count, Constraints& constraints);

/// TensorFlow's Where: one row of coordinates for each element that is not zero.
Tensor nonZeroCoordinates(const Tensor& input, Constraints& constraints);

/// How many different items `count` of them may be.
Dim uniqueCount(Dim count, Constraints& constraints);

/// `indices` is a scalar, a vector, or a matrix with a column for each of `sizes`; `values` is a scalar or a vector.
Shape sparseToDense(const Shape& indices, const Dims& sizes, const Shape& values, Constraints& constraints);

}  // namespace shapewright
