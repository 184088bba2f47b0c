#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "kernels/permutation.hpp"
#include "kernels/rearrange_pattern.hpp"
#include "kernels/tensor_shape.hpp"

namespace shapewright::kernels {

/// Where the elements of a tensor lie, relative to the first. Every transpose and rearrangement is a change of view,
/// followed by a copy of that view in row-major order.
struct StridedView {
  TensorShape shape;
  /// In elements. They may be 0 or negative.
  Sizes strides;

  StridedView transposed(const Permutation& permutation) const;
};

/// Reading `source` in row-major order gives the elements of a tensor of shape `result`.
struct Rearrangement {
  StridedView source;
  TensorShape result;
};

/// `givenSizes` go with the names that `pattern` was given.
Rearrangement rearranged(const StridedView& view, const RearrangePattern& pattern,
                         std::span<const std::int64_t> givenSizes);

/// The lowest and highest element offsets that a view with elements reaches.
struct Reach {
  std::int64_t lowest = 0;
  std::int64_t highest = 0;
};
Reach reachOf(const StridedView& view);

/// Whether row-major order is also the order in memory, with no gaps.
bool isContiguous(const StridedView& view);

/// Lists the offsets of the elements from number `first` on, for elements that are not bytes in our memory.
void listOffsets(const StridedView& view, std::int64_t first, std::span<double> offsets);

}  // namespace shapewright::kernels
