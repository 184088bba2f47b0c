#pragma once

#include "dim/constraints.hpp"
#include "shape/tensor.hpp"

// Ops that sort elements into lists by index. TensorFlow computes axes and shapes with them, so values are carried.
namespace shapewright {

/// Row `indices[i][j]` of the result is `data[i][j]`.
Tensor stitch(const TensorRefs& indices, const TensorRefs& data, Constraints& constraints);

/// The elements of `items` that are not in `removed`, and their positions.
Tensors listDifference(const Tensor& items, const Tensor& removed, Constraints& constraints);

Tensor invertPermutation(const Tensor& permutation);

}  // namespace shapewright
