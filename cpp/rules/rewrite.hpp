#pragma once

#include "dim/constraints.hpp"
#include "shape/tensor.hpp"

// Ops that rewrite elements where they are, and whose other operands must fit the first.
namespace shapewright {

/// TensorFlow's first Select: the condition is a scalar, has one flag for each row, or has the shape of the others.
Tensor selectWithoutBroadcast(const Tensor& condition, const Tensor& ifTrue, const Tensor& ifFalse,
                              Constraints& constraints);

/// Reads the same bytes as another type. A change of width adds or drops a last axis.
Shape bitcast(const Tensor& input, DType to, Constraints& constraints);

/// `lengths` has one entry for each item along `batchAxis`.
Shape reverseSequences(const Shape& input, const Shape& lengths, std::int64_t batchAxis, std::int64_t timeAxis,
                       Constraints& constraints);

/// XLA's DynamicUpdateSlice: `update` has the rank of `input`, and fits inside it.
Shape updateSlice(const Shape& input, const Shape& update, Constraints& constraints);

}  // namespace shapewright
