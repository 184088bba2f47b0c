#pragma once

#include "dim/constraints.hpp"
#include "shape/tensor.hpp"

namespace shapewright {

/// Writes `updates` into `target` at the coordinates in the last axis of `indices`. Values are carried along.
Tensor scatterNd(const Tensor& target, const Tensor& indices, const Tensor& updates, Constraints& constraints);

/// Requires that `indices`, each of which picks a position along `axis`, fit inside `target`.
void requireElementIndices(const Shape& target, const Tensor& indices, std::int64_t axis, Constraints& constraints);

}  // namespace shapewright
