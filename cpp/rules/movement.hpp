#pragma once

#include "dim/constraints.hpp"
#include "shape/tensor.hpp"

// Ops that reorder or repeat elements. Values, and data in a run, are carried along.
namespace shapewright {

enum class Channels { First, Last };

/// Output axis i is input axis `permutation[i]`, which may be negative. With none, the axes are reversed.
Tensor transpose(const Tensor& input, const std::optional<Ints>& permutation);

/// Broadcasts `input` and `target` against each other, as ONNX's Expand does.
Tensor expand(const Tensor& input, const Dims& target, Constraints& constraints);
/// Broadcasts `input` to exactly `target`.
Tensor broadcastTo(const Tensor& input, const Dims& target, Constraints& constraints);

Tensor tile(const Tensor& input, const Dims& repeats, Constraints& constraints);
Tensor reverse(const Tensor& input, const Ints& axes);

/// How the channel axis is split: into (row, column, depth) as in TensorFlow and ONNX's DCR, or (depth, row, column).
enum class BlockOrder { DepthLast, DepthFirst };
Tensor depthToSpace(const Tensor& input, std::int64_t block, Channels channels, BlockOrder order,
                    Constraints& constraints);
Tensor spaceToDepth(const Tensor& input, std::int64_t block, Channels channels, Constraints& constraints);

}  // namespace shapewright
