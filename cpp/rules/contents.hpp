#pragma once

#include "shape/tensor.hpp"

// How data-movement rules carry elements along. A value and the data of a run are both arrays of fixed-size
// elements, so each rule says once where its elements go.
namespace shapewright {

using Sources = std::span<const char* const>;

/// Calls `move` to fill the value of `result` from the values of `inputs`, and again for the data, where they have
/// them and all shapes are static. It is not called for an empty result.
void moveContents(Tensor& result, const TensorRefs& inputs,
                  FunctionRef<void(Sources from, char* to, std::size_t elementBytes)> move);

/// Elements of a row-major tensor: `sizes[i]` of them `strides[i]` apart on each axis, from `offset` on.
struct View {
  Ints sizes;
  Ints strides;
  std::int64_t offset = 0;
};

/// A tensor of `shape` that holds the elements of a view of `input`. `adjust` turns the view of all of `input` into
/// that view. It is called only if there are elements to carry, and both shapes are static.
Tensor viewOf(const Tensor& input, Shape shape, FunctionRef<void(View&)> adjust);

/// The product of the sizes of axes `begin` up to `end` of a static shape that is not empty.
std::size_t countBetween(const Shape& shape, std::size_t begin, std::size_t end = SIZE_MAX);

}  // namespace shapewright
