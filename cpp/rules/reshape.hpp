#pragma once

#include "dim/constraints.hpp"
#include "shape/tensor.hpp"

// Ops that keep the elements in order. Values, and data in a run, are carried along.
namespace shapewright {

/// What a 0 in a reshape's target means.
enum class ZeroSize {
  Literal,      ///< NumPy, and ONNX with allowzero: a -1 beside it is refused
  CopiesInput,  ///< ONNX: the input's size on that axis; a -1 beside a size that is still 0 is refused
  Skipped,      ///< TensorFlow and TFLite: literal, and a -1 beside it is worked out from the sizes that are not 0
};

/// One entry of `target` may be -1.
Tensor reshape(const Tensor& input, const Dims& target, ZeroSize zero, Constraints& constraints);

/// To a matrix whose rows are the axes before `axis`, which may be negative or equal the rank.
Tensor flatten(const Tensor& input, std::int64_t axis);

/// With no `axes`, drops every axis of size 1.
Tensor squeeze(const Tensor& input, const std::optional<Ints>& axes, Constraints& constraints);

/// `axes` are positions in the result.
Tensor unsqueeze(const Tensor& input, const Ints& axes);

}  // namespace shapewright
