#pragma once

#include "dim/constraints.hpp"
#include "shape/tensor.hpp"

// Values, and data in a run, are carried along.
namespace shapewright {

/// `start:end:step` on one axis. Negative positions count from the back, and all are clamped, as in Python.
struct AxisSlice {
  std::int64_t axis;
  Dim start;
  Dim end;
  Dim step = 1;
};

/// Going backwards from before the first element, Python and TensorFlow take nothing, but ONNX takes that element.
enum class BackwardStart { MayBeEmpty, ClampsToFirst };

Tensor slice(const Tensor& input, std::span<const AxisSlice> slices, BackwardStart backward, Constraints& constraints);

/// TensorFlow's Slice: a size of -1 takes the rest, and nothing is clamped.
Tensor sliceBySize(const Tensor& input, const Dims& begin, const Dims& sizes, Constraints& constraints);

/// TensorFlow's StridedSlice. Bit i of a mask is about entry i of `begin`, `end` and `strides`.
struct StridedSlice {
  Dims begin;
  Dims end;
  Dims strides;
  std::int64_t beginMask = 0;
  std::int64_t endMask = 0;
  std::int64_t ellipsisMask = 0;
  std::int64_t newAxisMask = 0;
  std::int64_t shrinkMask = 0;
};
Tensor stridedSlice(const Tensor& input, const StridedSlice& spec, Constraints& constraints);

/// Pieces of these sizes along `axis`. One size may be -1, for the rest.
Tensors split(const Tensor& input, std::int64_t axis, const Dims& sizes, Constraints& constraints);

enum class Remainder { Refused, ShortensLast };
/// `count` pieces of one size.
Tensors splitEvenly(const Tensor& input, std::int64_t axis, std::size_t count, Remainder remainder,
                    Constraints& constraints);

/// `count` pieces, each without `axis`.
Tensors unstack(const Tensor& input, std::int64_t axis, std::size_t count, Constraints& constraints);

}  // namespace shapewright
