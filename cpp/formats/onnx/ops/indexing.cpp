#include "formats/onnx/ops/family.hpp"
#include "rules/gather.hpp"
#include "rules/generate.hpp"
#include "rules/movement.hpp"
#include "rules/reduce.hpp"
#include "rules/rewrite.hpp"
#include "rules/scatter.hpp"
#include "rules/segments.hpp"

namespace shapewright::onnx {
namespace {

using enum DType;

Tensor gatherElements(OpContext& op) {
  requireElementIndices(op.shape(0), op.input(1), op.integer("axis", 0), op.constraints);
  if (op.input(0).value && op.shape(0).rank() == 1) return gather(op.input(0), op.input(1), 0, 0, op.constraints);
  return {op.input(0).dtype, op.shape(1)};
}

Tensor gatherAtCoordinates(OpContext& op) {
  const Tensor& indices = op.input(1);
  const std::int64_t batchAxes = op.integer("batch_dims", 0);
  if (batchAxes == 0 && indices.shape[-1] == 1) {
    return gather(op.input(0), indices.reshaped(indices.shape.withoutAxis(-1)), 0, 0, op.constraints);
  }
  return {op.input(0).dtype, gatherNd(op.shape(0), indices, batchAxes, op.constraints)};
}

Shape scatterElements(OpContext& op) {
  requireElementIndices(op.shape(0), op.input(1), op.integer("axis", 0), op.constraints);
  requireShape(op, 2, op.shape(1), "the updates");
  return op.shape(0);
}

Tensor scatterAtCoordinates(OpContext& op) {
  Tensor result = scatterNd(op.input(0), op.input(1), op.input(2), op.constraints);
  if (op.string("reduction", "none") != "none") result.value.reset();
  return result;
}

Shape scatterIntoCache(OpContext& op) {
  const std::int64_t axis = op.integer("axis", -2);
  requireShape(op, 1, op.shape(0).withDim(axis, Dim::unknown()), "the update");
  return updateSlice(op.shape(0), op.shape(1), op.constraints);
}

Shape reverseSequence(OpContext& op) {
  return reverseSequences(op.shape(0), op.shape(1), op.integer("batch_axis", 1), op.integer("time_axis", 0),
                          op.constraints);
}

void largest(OpContext& op) {
  const Dim k = op.attribute("k") != nullptr ? op.integer("k") : op.scalar(1);
  setAllOutputs(op, topK(op.shape(0), op.integer("axis", -1), k, op.constraints));
}

Tensor nonZero(OpContext& op) {
  const Tensor& input = op.input(0);
  const bool isScalar = input.shape == Shape::scalar();
  return transpose(nonZeroCoordinates(isScalar ? input.reshaped({1}) : input, op.constraints), std::nullopt);
}

/// Input 0 and an axis of it; without the attribute, the input is flattened first.
std::pair<Shape, std::int64_t> axisOrFlattened(OpContext& op) {
  if (op.attribute("axis") != nullptr) return {op.shape(0), op.integer("axis")};
  return {Shape{op.shape(0).size()}, 0};
}

Shape compress(OpContext& op) {
  const auto [input, axis] = axisOrFlattened(op);
  // A condition that is longer than the axis is cut short.
  if (provenAtLeast(input[axis], op.shape(1).size()))
    return input.withDim(axis, countNonZero(op.input(1), op.constraints));
  return input.withDim(axis, op.constraints.dataDependent("selected", input[axis]));
}

template <std::size_t InverseOutput>
void unique(OpContext& op) {
  const auto [input, axis] = axisOrFlattened(op);
  const Dim count = uniqueCount(input[axis], op.constraints);
  setAllOutputs(op, {count});
  op.setOutput(0, input.withDim(axis, count));
  op.setOutput(InverseOutput, Shape{input[axis]});
}

Shape gatherBlockQuantized(OpContext& op) {
  Shape table = op.shape(0);
  // Narrow elements come packed into bytes unless their type says how narrow they are.
  if (op.input(0).dtype == UInt8) table = table.withDim(-1, table[-1] * floorDiv(8, op.integer("bits", 4)));
  return gather(Tensor(Unknown, table), op.input(1), op.integer("gather_axis", 0), 0, op.constraints).shape;
}

constexpr OpEntry kStandard[] = {
    {"Gather",
     [](OpContext& op) { return gather(op.input(0), op.input(1), op.integer("axis", 0), 0, op.constraints); }},
    {"GatherElements", gatherElements},
    {"GatherND", gatherAtCoordinates},
    {"Scatter ScatterElements", scatterElements},
    {"ScatterND", scatterAtCoordinates},
    {"TensorScatter", scatterIntoCache},
    {"ReverseSequence", reverseSequence},
    {"TopK", Types{Like{0}, Int64}, largest},
    {"NonZero", Types{Int64}, nonZero},
    {"Compress", compress},
    {"Unique", Types{Like{0}, Int64}, unique<2>},
};

constexpr OpEntry kMicrosoft[] = {
    {"GatherBlockQuantized", Types{Like{2}}, gatherBlockQuantized},
    {"GatherND", gatherAtCoordinates},
    {"TorchEmbedding", [](OpContext& op) { return op.shape(1).followedBy(op.shape(0).slice(1)); }},
    {"Unique", Types{Like{0}, Int64}, unique<1>},
};

}  // namespace

constinit const Family kIndexing{kStandard, kMicrosoft};

}  // namespace shapewright::onnx
