#pragma once

#include "dim/constraints.hpp"
#include "shape/tensor.hpp"

namespace shapewright {

/// Replaces `axis` with the axes of `indices`, past the `batchAxes` that the two share. Negative indices count from
/// the back. Values, and data in a run, are carried along.
Tensor gather(const Tensor& input, const Tensor& indices, std::int64_t axis, std::int64_t batchAxes,
              Constraints& constraints);

/// The last axis of `coordinates` points into `input`, past the `batchAxes` that the two share.
Shape gatherNd(const Shape& input, const Tensor& coordinates, std::int64_t batchAxes, Constraints& constraints);

}  // namespace shapewright
