// Ops that pick elements, or put them, by position.

#include "dim/bounds.hpp"
#include "formats/tensorflow/ops/families.hpp"
#include "rules/broadcast.hpp"
#include "rules/diagonal.hpp"
#include "rules/gather.hpp"
#include "rules/partition.hpp"
#include "rules/scatter.hpp"
#include "rules/segments.hpp"
#include "rules/sequence.hpp"
#include "rules/slice.hpp"

namespace shapewright::tensorflow {
namespace {

constexpr Types kItemsAndPositions{Like{0}, Named{"out_idx", DType::Int32}};

bool takesFirstColumn(const StridedSlice& spec) {
  return spec.strides == Dims{1, 1} && spec.begin[1] == 0 && spec.beginMask == 1 && (spec.endMask & 1) != 0 &&
         spec.shrinkMask == 2 && spec.ellipsisMask == 0 && spec.newAxisMask == 0;
}

Tensor stridedSliceOp(OpContext& op) {
  const StridedSlice spec = ops::stridedSliceOf(op);
  Tensor result = stridedSlice(op.input(0), spec, op.constraints);
  // The row numbers of a sparse tensor still tell how many rows it fills: see SparseFillEmptyRows.
  if (op.input(0).sequence && takesFirstColumn(spec)) {
    const Dim rows = op.input(0).sequence->length;
    result.largest = rows - 1;
    assumeBounds(result.shape.size() - rows, Bounds::size());
  }
  return result;
}

std::int64_t batchAxes(OpContext& op) { return op.integer("batch_dims", 0); }

Tensor variableIn(OpContext& op) { return itemAt(contentsOf(op.input(0)), 0); }

void unique(OpContext& op) {
  const Ints axes = op.has(1) ? op.constants(1) : Ints();
  const Shape input = axes.empty() ? op.shape(0).withRank(1) : op.shape(0);
  const std::int64_t axis = axes.empty() ? 0 : axes[0];
  const Dim count = uniqueCount(input[axis], op.constraints);
  op.setOutput(0, input.withDim(axis, count));
  op.setOutput(1, Shape{input[axis]});
  setShapesFrom(op, 2, {count});
}

void partition(OpContext& op) {
  const auto rank = static_cast<std::int64_t>(op.shape(1).rank());
  const Shape data = op.shape(0).withRankAtLeast(op.shape(1).rank());
  const Dim rows = merge(op.shape(1), data.slice(0, rank), "the partition numbers", op.constraints).size();
  for (std::size_t i = 0; i < definedOutputs(op); ++i) {
    op.setOutput(i, Shape{op.constraints.dataDependent("partition", rows)}.followedBy(data.slice(rank)));
  }
}

Band bandIn(OpContext& op, std::size_t input) {
  if (!op.has(input)) return {};
  const Ints ends = op.constants(input);
  return {ends.front(), ends.back()};
}

Shape diagPart(OpContext& op) {
  const auto half = static_cast<std::int64_t>(op.shape(0).rank() / 2);
  return merge(op.shape(0).slice(0, half), op.shape(0).slice(half), "the first half of the axes", op.constraints);
}

/// A node may ask for coordinates out of range to be passed over. They then set no limit.
Tensor coordinatesIn(OpContext& op, std::size_t input) {
  return op.string("bad_indices_policy", "") == "IGNORE" ? Tensor(op.input(input).dtype, op.shape(input))
                                                         : op.input(input);
}

constexpr OpEntry kOps[] = {
    {"Slice", [](OpContext& op) { return sliceBySize(op.input(0), op.values(1), op.values(2), op.constraints); }},
    {"StridedSlice", stridedSliceOp},
    {"StridedSliceGrad", Types{Like{4}}, shapeIn<0>},
    {"Gather", [](OpContext& op) { return gather(op.input(0), op.input(1), 0, 0, op.constraints); }},
    {"GatherV2",
     [](OpContext& op) { return gather(op.input(0), op.input(1), op.constant(2), batchAxes(op), op.constraints); }},
    {"GatherNd", [](OpContext& op) { return gatherNd(op.shape(0), coordinatesIn(op, 1), 0, op.constraints); }},
    {"ResourceGather", Types{Named{"dtype"}},
     [](OpContext& op) { return gather(variableIn(op), op.input(1), batchAxes(op), batchAxes(op), op.constraints); }},
    {"ResourceGatherNd", Types{Named{"dtype"}},
     [](OpContext& op) { return gatherNd(variableIn(op).shape, coordinatesIn(op, 1), 0, op.constraints); }},

    {"ScatterNd", Types{Like{1}},
     [](OpContext& op) {
       return scatterNd({op.outputType(), shapeInInput(op, 2)}, coordinatesIn(op, 0), op.input(1), op.constraints)
           .shape;
     }},
    {"TensorScatterUpdate",
     [](OpContext& op) { return scatterNd(op.input(0), coordinatesIn(op, 1), op.input(2), op.constraints); }},
    {"TensorScatterAdd TensorScatterSub TensorScatterMin TensorScatterMax ScatterNdNonAliasingAdd",
     [](OpContext& op) { return scatterNd(op.input(0), coordinatesIn(op, 1), op.input(2), op.constraints).shape; }},
    {"TensorStridedSliceUpdate InplaceUpdate InplaceAdd InplaceSub", ops::sameShape},
    {"OneHot", Types{Like{2}},
     [](OpContext& op) { return op.shape(0).withNewAxis(op.integer("axis", -1), op.scalar(1)); }},

    {"Where", Types{DType::Int64}, [](OpContext& op) { return nonZeroCoordinates(op.input(0), op.constraints); }},
    {"Unique UniqueV2 UniqueWithCounts UniqueWithCountsV2", kItemsAndPositions, unique},
    {"ListDiff", kItemsAndPositions,
     [](OpContext& op) { op.setOutputs(listDifference(op.input(0), op.input(1), op.constraints)); }},
    {"InvertPermutation", [](OpContext& op) { return invertPermutation(op.input(0)); }},
    {"DynamicPartition", partition},
    {"DynamicStitch ParallelDynamicStitch", Types{Named{"T"}},
     [](OpContext& op) {
       return stitch(op.inputs(0, op.inputCount() / 2), op.inputs(op.inputCount() / 2), op.constraints);
     }},
    {"LowerBound UpperBound", Types{Named{"out_type", DType::Int32}},
     [](OpContext& op) {
       const Shape values = op.shape(1).withRank(2);
       return values.withDim(0, op.constraints.requireEqual(values[0], op.shape(0).withRank(2)[0], "the row count"));
     }},
    {"UnravelIndex", [](OpContext& op) { return op.shape(1).withRank(1).followedBy(op.shape(0)); }},

    {"Diag", [](OpContext& op) { return op.shape(0).followedBy(op.shape(0)); }},
    {"DiagPart", diagPart},
    {"MatrixDiag MatrixDiagV2 MatrixDiagV3",
     [](OpContext& op) {
       return matricesFrom(op.shape(0), bandIn(op, 1), op.scalar(2, -1), op.scalar(3, -1), op.constraints);
     }},
    {"MatrixDiagPart MatrixDiagPartV2 MatrixDiagPartV3",
     [](OpContext& op) { return diagonalsOf(op.shape(0), bandIn(op, 1)); }},
    {"MatrixSetDiag MatrixSetDiagV2 MatrixSetDiagV3 MatrixBandPart",
     [](OpContext& op) { return op.shape(0).withRankAtLeast(2); }},
};

}  // namespace

Family indexingOps() { return kOps; }

}  // namespace shapewright::tensorflow
