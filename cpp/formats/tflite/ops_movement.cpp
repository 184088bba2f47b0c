#include "base/limits.hpp"
#include "formats/tflite/ops.hpp"
#include "rules/broadcast.hpp"
#include "rules/concat.hpp"
#include "rules/diagonal.hpp"
#include "rules/generate.hpp"
#include "rules/image.hpp"
#include "rules/movement.hpp"
#include "rules/reshape.hpp"
#include "rules/rewrite.hpp"
#include "rules/slice.hpp"

namespace shapewright::tflite {
namespace {

/// Whether the second input is an int32 vector, which is the only kind that the kernel reads.
bool hasTargetTensor(const OpContext& op) {
  if (op.inputCount() != 2 || !op.has(1)) return false;
  const Tensor& target = op.input(1);
  if (target.dtype != DType::Int32 && target.dtype != DType::Unknown) return false;
  if (target.shape.rank() != 1) return false;
  if (target.dtype == DType::Unknown) throwUndetermined();
  return true;
}

Dims reshapeTarget(const OpContext& op) {
  if (hasTargetTensor(op)) return op.values(1);
  // The first converter could not write an empty list, and wrote [0] for a scalar.
  const Ints sizes = op.ints("new_shape");
  return sizes == Ints{0} ? Dims() : toDims(sizes);
}

/// The rank of the result, for when an axis turns out not to be known.
void setRank(OpContext& op, std::int64_t added) {
  if (op.shape(0).hasRank()) op.setOutput(0, Shape::ofRank(static_cast<std::int64_t>(op.shape(0).rank()) + added));
}

Tensor transposeAxes(OpContext& op) {
  const Dims permutation = op.values(1);
  if (const std::optional<Ints> axes = toInts(permutation)) return ops::transposed(op, axes);
  op.shape(0).withRank(permutation.size());
  return {op.input(0).dtype, Shape::ofRank(static_cast<std::int64_t>(permutation.size()))};
}

Tensor expandDims(OpContext& op) {
  setRank(op, 1);
  return unsqueeze(op.input(0), {op.constant(1)});
}

Tensor squeezeAxes(OpContext& op) {
  Ints axes;
  for (const std::int64_t axis : op.ints("squeeze_dims")) {
    const auto resolved = static_cast<std::int64_t>(op.shape(0).resolve(axis));
    if (!axes.contains(resolved)) axes.push_back(resolved);
  }
  return squeeze(op.input(0), axes.empty() ? std::nullopt : std::optional(axes), op.constraints);
}

void setRanksLike(OpContext& op, const Shape& shape) {
  for (std::size_t i = 0; shape.hasRank() && i < op.outputCount(); ++i) {
    op.setOutput(i, Shape::ofRank(static_cast<std::int64_t>(shape.rank())));
  }
}

/// In a file the option must agree with the outputs. A node that is added by hand gets as many as it says.
std::size_t pieceCount(const OpContext& op, const char* option) {
  const auto outputs = static_cast<std::int64_t>(op.outputCount());
  const std::int64_t count = op.integer(option, outputs);
  const bool isAdded =
      outputs == 1 && op.node.outputs[0] != kAbsent && !op.model().tensors[op.node.outputs[0]].declared;
  if (count != outputs && (!isAdded || count < 1 || count > std::int64_t{limits::kNodes})) {
    failMalformed(option, " is ", count, ", but there are ", outputs, " outputs");
  }
  return static_cast<std::size_t>(count);
}

void splitInEqualParts(OpContext& op) {
  setRanksLike(op, op.shape(1));
  op.setOutputs(
      splitEvenly(op.input(1), op.constant(0), pieceCount(op, "num_splits"), Remainder::Refused, op.constraints));
}

void splitBySizes(OpContext& op) {
  setRanksLike(op, op.shape(0));
  op.setOutputs(split(op.input(0), op.constant(2), op.values(1), op.constraints));
}

/// With `offset`, `end` holds each axis's length. It is not clamped, and only the shrink mask counts.
Shape sliceByLength(const Shape& input, const StridedSlice& spec) {
  if (spec.ellipsisMask != 0 || spec.newAxisMask != 0 || spec.end.size() != input.rank()) throwUndetermined();
  Dims dims;
  for (std::size_t i = 0; i < input.rank(); ++i) {
    if ((spec.shrinkMask >> i & 1) == 0) dims.push_back(max(ceilDiv(spec.end[i], spec.strides[i]), 0));
  }
  return dims;
}

Tensor sliceWithStrides(OpContext& op) {
  const StridedSlice spec = ops::stridedSliceOf(op);
  if (op.flag("offset")) return {op.input(0).dtype, sliceByLength(op.shape(0), spec)};
  return stridedSlice(op.input(0), spec, op.constraints);
}

Tensor padAxes(OpContext& op) {
  const Dims pairs = op.values(1);
  Dims sides[2];
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    op.constraints.requireAtLeast(pairs[i], 0, "the padding");
    sides[i % 2].push_back(pairs[i]);
  }
  return padWithConstant(op.input(0), sides[0], sides[1], op.has(2) ? &op.input(2) : nullptr, op.constraints);
}

/// Puts `factor - 1` elements between neighbours.
Shape dilate(OpContext& op) {
  const Dims factors = op.values(1);
  Dims dims = op.shape(0).withRank(factors.size()).dims();
  for (std::size_t i = 0; i < dims.size(); ++i) dims[i] = (dims[i] - 1) * factors[i] + 1;
  return dims;
}

constexpr OpEntry kOps[] = {
    {"RESHAPE",
     [](OpContext& op) { return reshape(op.input(0), reshapeTarget(op), ZeroSize::Skipped, op.constraints); }},
    {"TRANSPOSE", transposeAxes},
    {"EXPAND_DIMS", expandDims},
    {"SQUEEZE", squeezeAxes},

    {"CONCATENATION", [](OpContext& op) { return concat(op.inputs(), op.integer("axis", 0), op.constraints); }},
    {"PACK", [](OpContext& op) { return stack(op.inputs(), op.integer("axis", 0), op.constraints); }},
    {"UNPACK",
     [](OpContext& op) {
       op.setOutputs(unstack(op.input(0), op.integer("axis", 0), pieceCount(op, "num"), op.constraints));
     }},
    {"SPLIT", Types{Like{1}}, splitInEqualParts},
    {"SPLIT_V", splitBySizes},
    {"SLICE", [](OpContext& op) { return sliceBySize(op.input(0), op.values(1), op.values(2), op.constraints); }},
    {"STRIDED_SLICE", sliceWithStrides},
    {"DYNAMIC_UPDATE_SLICE", [](OpContext& op) { return updateSlice(op.shape(0), op.shape(1), op.constraints); }},

    {"PAD PADV2", padAxes},
    {"MIRROR_PAD", [](OpContext& op) { return padByPairs(op.shape(0), op.values(1), op.constraints); }},
    {"DILATE", dilate},
    {"TILE", [](OpContext& op) { return tile(op.input(0), op.values(1), op.constraints); }},
    {"BROADCAST_TO", [](OpContext& op) { return broadcastTo(op.input(0), op.values(1), op.constraints); }},
    {"REVERSE_V2",
     [](OpContext& op) {
       op.setOutput(0, op.shape(0));
       return reverse(op.input(0), op.constants(1));
     }},
    {"REVERSE_SEQUENCE",
     [](OpContext& op) {
       return reverseSequences(op.shape(0), op.shape(1), op.integer("batch_dim", 0), op.integer("seq_dim"),
                               op.constraints);
     }},
    {"MATRIX_DIAG", [](OpContext& op) { return matricesFrom(op.shape(0), {}, -1, -1, op.constraints); }},
    {"MATRIX_SET_DIAG", [](OpContext& op) { return op.shape(0).withRankAtLeast(2); }},

    {"SPACE_TO_DEPTH",
     [](OpContext& op) { return spaceToDepth(op.input(0), op.integer("block_size"), Channels::Last, op.constraints); }},
    {"DEPTH_TO_SPACE",
     [](OpContext& op) {
       return depthToSpace(op.input(0), op.integer("block_size"), Channels::Last, BlockOrder::DepthLast,
                           op.constraints);
     }},
    {"SPACE_TO_BATCH_ND",
     [](OpContext& op) { return spaceToBatch(op.shape(0), op.values(1), op.values(2), op.constraints); }},
    {"BATCH_TO_SPACE_ND",
     [](OpContext& op) { return batchToSpace(op.shape(0), op.values(1), op.values(2), op.constraints); }},

    {"SHAPE", Types{Named{"out_type", DType::Int32}}, ops::shapeOf},
    {"RANK", Types{DType::Int32}, ops::rankOf},
    {"BROADCAST_ARGS",
     [](OpContext& op) { return shapeOf(broadcast(op.values(0), op.values(1), op.constraints), op.outputType()); }},
    {"FILL", Types{Like{1}},
     [](OpContext& op) { return fill(shapeFromSizes(op.values(0), op.constraints), op.input(1)); }},
    {"RANGE",
     [](OpContext& op) {
       return range(op.input(0), op.input(1), op.input(2), BackwardRange::Refused, op.constraints);
     }},
    {"ONE_HOT", Types{Like{2}},
     [](OpContext& op) { return op.shape(0).withNewAxis(op.integer("axis", 0), op.scalar(1)); }},
};

}  // namespace

std::span<const OpEntry> movementOps() { return kOps; }

}  // namespace shapewright::tflite
