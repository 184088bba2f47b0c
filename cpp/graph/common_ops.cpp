#include "graph/common_ops.hpp"

#include "rules/broadcast.hpp"
#include "rules/generate.hpp"
#include "rules/movement.hpp"

namespace shapewright::ops {

Tensor identity(OpContext& op) {
  op.mapping.kind = AxisMapping::Kind::Same;
  return op.input(0);
}

Shape sameShape(OpContext& op) {
  op.mapping.kind = AxisMapping::Kind::Same;
  return op.shape(0);
}

Shape broadcastAll(OpContext& op) {
  Shape shape = op.shape(0);
  for (const Tensor* input : op.inputs(1)) shape = broadcast(shape, input->shape, op.constraints);
  return shape;
}

Shape mergeAll(OpContext& op) {
  Shape shape = op.shape(0);
  for (const Tensor* input : op.inputs(1)) shape = merge(input->shape, shape, "each input", op.constraints);
  return shape;
}

Shape scalar(OpContext&) { return Shape::scalar(); }

Tensor transposed(OpContext& op, const std::optional<Ints>& permutation) {
  Tensor result = transpose(op.input(0), permutation);
  op.mapping =
      permutation ? AxisMapping{AxisMapping::Kind::Permuted, *permutation} : AxisMapping{AxisMapping::Kind::Reversed};
  return result;
}

Tensor foldInputs(OpContext& op, Binary operation) {
  const bool mayBeAlone = operation == Binary::Add || operation == Binary::Min || operation == Binary::Max;
  if (mayBeAlone && op.inputCount() == 1) return op.input(0);
  Tensor result = shapewright::binary(operation, op.input(0), op.input(1), op.constraints);
  for (const Tensor* input : op.inputs(2)) result = shapewright::binary(operation, result, *input, op.constraints);
  return result;
}

Tensor applyToInput(OpContext& op, Unary operation) {
  op.mapping.kind = AxisMapping::Kind::Same;
  return shapewright::unary(operation, op.input(0), op.constraints);
}

Tensor cast(OpContext& op) {
  op.mapping.kind = AxisMapping::Kind::Same;
  return shapewright::cast(op.input(0), op.outputType(), op.constraints);
}

Tensor shapeOf(OpContext& op) { return shapewright::shapeOf(op.shape(0), op.outputType()); }

Tensor sizeOf(OpContext& op) { return Tensor::scalar(op.outputType(), op.shape(0).size()); }

Tensor rankOf(OpContext& op) {
  const Shape& shape = op.shape(0);
  return Tensor::scalar(op.outputType(), shape.hasRank() ? static_cast<std::int64_t>(shape.rank()) : Dim::unknown());
}

Tensor where(OpContext& op) { return shapewright::where(op.input(0), op.input(1), op.input(2), op.constraints); }

StridedSlice stridedSliceOf(const OpContext& op) {
  return {op.values(1),
          op.values(2),
          op.values(3),
          op.integer("begin_mask", 0),
          op.integer("end_mask", 0),
          op.integer("ellipsis_mask", 0),
          op.integer("new_axis_mask", 0),
          op.integer("shrink_axis_mask", 0)};
}

constexpr OpEntry kCall{"(call)", Types{DType::Unknown},
                        [](OpContext& op) { op.setOutputs(op.call(op.subgraph(kCalleeAttribute), op.arguments())); }};

}  // namespace shapewright::ops
