// A sparse tensor is passed as its indices, values and dense shape; a ragged one as its row partitions and values.

#include "formats/tensorflow/ops/families.hpp"
#include "rules/concat.hpp"
#include "rules/generate.hpp"
#include "rules/linear.hpp"
#include "rules/reduce.hpp"
#include "rules/reshape.hpp"
#include "rules/segments.hpp"
#include "rules/sequence.hpp"

namespace shapewright::tensorflow {
namespace {

constexpr Types kSparse{DType::Int64, Like{1}, DType::Int64};
constexpr Named kSplits{"Tsplits", DType::Int64};

void reshapeSparse(OpContext& op) {
  op.setOutput(0, op.shape(0).withRank(2).withDim(1, op.shape(2).withRank(1)[0]));
  op.setOutput(1, op.shape(2));
  const Tensor dense(DType::Unknown, op.values(1));
  op.setOutput(1, shapeOf(reshape(dense, op.values(2), ZeroSize::Literal, op.constraints).shape, DType::Int64));
}

/// The new indices are in order and cover every row. They carry that count, as a sequence of so many rows, to
/// the slice that makes segment ids of them: an embedding lookup then has the batch size again.
void fillEmptyRows(OpContext& op) {
  const Shape indices = op.shape(0).withRank(2);
  const Dim rows = op.input(2).value ? op.values(2)[0] : Dim::unknown();
  const Dim entries = indices[0] + op.constraints.dataDependent("empty_rows", rows);
  op.setOutput(0, holding(sequenceOf(rows, std::nullopt), {DType::Int64, indices.withDim(0, entries)}));
  op.setOutput(1, Shape{entries});
  op.setOutput(2, Tensor(DType::Bool, {rows}));
  op.setOutput(3, Shape{indices[0]});
}

Shape sparseSegments(OpContext& op) {
  const Tensor& ids = op.input(2);
  op.constraints.requireEqual(ids.shape.withRank(1)[0], op.shape(1).withRank(1)[0], "the number of segment ids");
  if (op.has(3)) return op.shape(0).withDim(0, op.scalar(3));
  return op.shape(0).withDim(0, segmentCount(ids, op.constraints));
}

/// Sets the three outputs of a sparse tensor, which are `stride` apart.
void setSparse(OpContext& op, Dim entries, const Shape& dense, std::size_t first = 0, std::size_t stride = 1) {
  const Tensor sizes = shapeOf(dense, DType::Int64);
  op.setOutput(first, Shape{entries, sizes.shape[0]});
  op.setOutput(first + stride, Shape{entries});
  op.setOutput(first + 2 * stride, sizes);
}

Dim someEntries(OpContext& op, Dim most = Dim::unknown()) { return op.constraints.dataDependent("entries", most); }

void sliceSparse(OpContext& op) {
  Dims sizes = op.values(2);
  const Dims begin = op.values(3);
  const Dims most = op.values(4);
  for (std::size_t i = 0; i < sizes.size(); ++i) sizes[i] = max(min(sizes[i] - begin[i], most[i]), 0);
  setSparse(op, someEntries(op, op.shape(0)[0]), sizes);
}

void concatSparse(OpContext& op) {
  const std::size_t count = op.inputCount() / 3;
  Tensor whole(DType::Unknown, shapeInInput(op, 2 * count));
  Dim entries = op.shape(0)[0];
  for (std::size_t i = 1; i < count; ++i) {
    const Tensor next(DType::Unknown, shapeInInput(op, 2 * count + i));
    whole = concat({&whole, &next}, op.integer("concat_dim"), op.constraints);
    entries = entries + op.shape(i)[0];
  }
  setSparse(op, entries, whole.shape);
}

/// The first pieces take one more each, until the remainder is used up.
void splitSparse(OpContext& op) {
  const std::size_t count = definedOutputs(op) / 3;
  const Shape dense = shapeInInput(op, 3);
  const std::int64_t axis = op.constant(0);
  for (std::size_t i = 0; i < count; ++i) {
    op.setOutput(count + i, Tensor(op.input(2).dtype, {}));
    const Dim size = ceilDiv(dense[axis] - static_cast<std::int64_t>(i), static_cast<std::int64_t>(count));
    setSparse(op, someEntries(op), dense.withDim(axis, size), i, count);
  }
}

/// Each set is the last axis of a dense input.
void combineSets(OpContext& op) { setSparse(op, someEntries(op), op.shape(0).withDim(-1, Dim::unknown())); }

/// The rows are those of the first sparse feature, or else of the first dense one.
void crossFeatures(OpContext& op) {
  const std::size_t sparse = op.listLength("sparse_types");
  setSparse(op, someEntries(op), {sparse > 0 ? op.values(2 * sparse)[0] : op.shape(0)[0], Dim::unknown()});
}

/// A target size of -1, or a scalar target, takes the size that the rows need.
Shape raggedToDense(OpContext& op) {
  const std::span<const std::string_view> partitions = op.strings("row_partition_types");
  const bool isCounted = !partitions.empty() && partitions[0] == "FIRST_DIM_SIZE";
  Dims dims{isCounted ? op.scalar(3) : op.shape(3).withRank(1)[0] - 1};
  for (std::size_t i = isCounted ? 1 : 0; i < partitions.size(); ++i)
    dims.push_back(op.constraints.dataDependent("longest"));
  dims.append(op.shape(1).slice(1).dims());
  if (op.shape(0).rank() == 0) return dims;
  const Dims target = op.values(0);
  for (std::size_t i = 0; i < dims.size(); ++i) dims[i] = select(isAtLeast(target[i], 0), target[i], dims[i]);
  return dims;
}

void raggedRange(OpContext& op) {
  const Shape rows = ops::broadcastAll(op);
  op.setOutput(0, Shape{(rows.rank() == 0 ? 1 : rows[0]) + 1});
  op.setOutput(1, Shape{op.constraints.dataDependent("values")});
}

/// Each axis of the indices after the first adds a uniform partition, before those of the gathered rows.
void raggedGather(OpContext& op) {
  const std::size_t valuesInput = op.inputCount() - 2;
  const Dims indices = op.shape(valuesInput + 1).dims();
  const std::size_t partitions = definedOutputs(op) - 1;
  Dim rows = 1;
  for (std::size_t i = 0; i < partitions; ++i) {
    rows = i < indices.size() ? rows * indices[i] : op.constraints.dataDependent("rows");
    op.setOutput(i, Shape{rows + 1});
  }
  const Tensor& values = op.input(valuesInput);
  op.setOutput(partitions, Tensor(values.dtype, values.shape.withDim(0, op.constraints.dataDependent("values"))));
}

void raggedToSparse(OpContext& op) {
  const Tensor& values = op.input(op.inputCount() - 1);
  const auto raggedAxes = static_cast<std::int64_t>(op.inputCount()) - 1;
  const Shape dense = Shape{op.shape(0)[0] - 1}.followedBy(Shape::ofRank(raggedAxes)).followedBy(values.shape.slice(1));
  op.setOutput(0, Shape{values.shape.size(), static_cast<std::int64_t>(dense.rank())});
  op.setOutput(1, Tensor(values.dtype, {values.shape.size()}));
  op.setOutput(2, shapeOf(dense, DType::Int64));
}

constexpr OpEntry kOps[] = {
    {"SparseToDense", Types{Like{2}},
     [](OpContext& op) { return sparseToDense(op.shape(0), op.values(1), op.shape(2), op.constraints); }},
    {"SparseReshape", Types{DType::Int64}, reshapeSparse},
    {"SparseFillEmptyRows", kSparse, fillEmptyRows},
    {"SparseSegmentSum SparseSegmentMean SparseSegmentSqrtN SparseSegmentSumWithNumSegments "
     "SparseSegmentMeanWithNumSegments SparseSegmentSqrtNWithNumSegments",
     sparseSegments},
    {"SparseReorder", kSparse, [](OpContext& op) { setSparse(op, op.shape(0)[0], shapeInInput(op, 2)); }},
    {"SparseSlice", kSparse, sliceSparse},
    {"SparseAdd", kSparse, [](OpContext& op) { setSparse(op, someEntries(op), shapeInInput(op, 2)); }},
    {"SparseSparseMaximum SparseSparseMinimum", kSparse,
     [](OpContext& op) {
       const Dim entries = someEntries(op);
       op.setOutput(0, op.shape(0).withDim(0, entries));
       op.setOutput(1, Shape{entries});
     }},
    {"SparseConcat", Types{DType::Int64, Named{"T"}, DType::Int64}, concatSparse},
    {"SparseSplit", Types{DType::Int64}, splitSparse},
    {"SparseCross SparseCrossHashed", Types{DType::Int64, Named{"out_type", DType::Int64}, DType::Int64},
     crossFeatures},
    {"DenseToDenseSetOperation DenseToSparseSetOperation", Types{DType::Int64, Like{0}, DType::Int64}, combineSets},
    {"SparseSoftmax SparseDenseCwiseAdd SparseDenseCwiseMul SparseDenseCwiseDiv", Types{Like{1}}, shapeLike<1>},
    {"SparseTensorDenseAdd", Types{Like{1}}, shapeLike<3>},
    {"SparseTensorDenseMatMul", Types{Like{1}},
     [](OpContext& op) {
       return matmul(swapMatrixAxes(shapeInInput(op, 2).withRank(2), op.flag("adjoint_a")),
                     swapMatrixAxes(op.shape(3).withRank(2), op.flag("adjoint_b")), op.constraints);
     }},
    {"SparseReduceSum SparseReduceMax", Types{Like{1}},
     [](OpContext& op) { return reduce(shapeInInput(op, 2), op.values(3), op.flag("keep_dims")); }},
    {"SparseBincount", Types{Like{4}},
     [](OpContext& op) { return shapeInInput(op, 2).slice(0, -1).followedBy({op.scalar(3)}); }},

    {"RaggedTensorToTensor", Types{Like{1}}, raggedToDense},
    {"RaggedTensorToSparse", Types{DType::Int64}, raggedToSparse},
    {"RaggedRange", Types{kSplits, Like{0}}, raggedRange},
    {"RaggedTensorToVariant", Types{DType::Variant},
     [](OpContext& op) {
       return !op.flag("batched_input") ? Shape::scalar() : Shape{op.shape(0)[0] - (op.has(1) ? 1 : 0)};
     }},
    {"RaggedTensorFromVariant", Types{kSplits},
     [](OpContext& op) {
       setShapesFrom(op, 0, Shape::ofRank(1));
       if (op.shape(0).hasRank() && op.shape(0).rank() > 0) op.setOutput(0, Shape{op.shape(0)[0] + 1});
       op.setOutput(definedOutputs(op) - 1, Tensor(op.type("Tvalues"), {}));
     }},
    {"RaggedGather", raggedGather},
    {"RaggedBincount", Types{Like{3}}, [](OpContext& op) { return Shape{op.shape(0)[0] - 1, op.scalar(2)}; }},
};

}  // namespace

Family sparseOps() { return kOps; }

}  // namespace shapewright::tensorflow
