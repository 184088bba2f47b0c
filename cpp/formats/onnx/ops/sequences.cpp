#include "base/limits.hpp"
#include "formats/onnx/ops/family.hpp"
#include "rules/sequence.hpp"
#include "rules/slice.hpp"

// Sequences and optionals.
namespace shapewright::onnx {
namespace {

Tensor contain(OpContext& op, Sequence contents) {
  return holding(std::move(contents), Tensor(op.outputType(), Shape::unranked()));
}

Tensor containInputs(OpContext& op) { return contain(op, sequenceOf(op.has(0) ? op.arguments() : Tensors())); }

/// Requires a position to lie in the sequence that is input 0, or up to `beyond` places past its last item.
Dim position(OpContext& op, Dim where, Dim beyond = 0) {
  const Dim length = contentsOf(op.input(0)).length;
  op.constraints.requireAtLeast(length, max(where + 1 - beyond, -where), "the length of the sequence");
  return where;
}

Tensor insert(OpContext& op) {
  const Sequence& items = contentsOf(op.input(0));
  return contain(op, insertItem(items, op.has(2) ? position(op, op.scalar(2), 1) : items.length, op.input(1)));
}

Tensor concatenate(OpContext& op) {
  const Sequence& items = contentsOf(op.input(0));
  op.constraints.requireAtLeast(items.length, 1, "the length of the sequence");
  return (op.flag("new_axis") ? stackItems : concatItems)(items, op.integer("axis"), op.constraints);
}

Sequence splitIntoItems(OpContext& op) {
  const Tensor& input = op.input(0);
  const std::int64_t axis = op.integer("axis", 0);
  if (op.has(1) && op.shape(1).rank() > 0) {
    if (op.input(1).followedSize()) return sequenceOf(split(input, axis, op.values(1), op.constraints));
    return sequenceOf(op.shape(1).size(), Tensor(input.dtype, input.shape.withDim(axis, Dim::unknown())));
  }

  const Dim size = input.shape[axis];
  const Dim chunk = op.scalar(1, 1);
  op.constraints.requireAtLeast(chunk, 1, "the size of a piece");
  const Dim count = ceilDiv(size, chunk);
  const bool dropsAxis = !op.has(1) && !op.flag("keepdims", true);
  if (count.isConstant() && count.constant() > 0 && count.constant() <= std::int64_t{limits::kValueElements}) {
    const auto pieces = static_cast<std::size_t>(count.constant());
    if (dropsAxis) return sequenceOf(unstack(input, axis, pieces, op.constraints));
    Dims sizes(pieces, chunk);
    sizes.back() = size - chunk * (count - 1);
    return sequenceOf(split(input, axis, sizes, op.constraints));
  }
  const Dim each = provenEqual(count * chunk, size) ? chunk : Dim::unknown();
  return sequenceOf(count,
                    Tensor(input.dtype, dropsAxis ? input.shape.withoutAxis(axis) : input.shape.withDim(axis, each)));
}

/// From opset 18 a tensor or a sequence may stand for an optional that holds it.
bool isOptional(OpContext& op) {
  if (op.input(0).dtype == DType::Unknown) throwUndetermined();
  return op.input(0).dtype == DType::Optional;
}

Tensor hasElement(OpContext& op) {
  const Dim count = !op.has(0) ? 0 : isOptional(op) ? contentsOf(op.input(0)).length : 1;
  return Tensor::scalar(DType::Bool, isAtLeast(count, 1));
}

constexpr Types kSequence{DType::Sequence};
constexpr Types kItem{DType::Unknown};

constexpr OpEntry kStandard[] = {
    {"SequenceConstruct SequenceEmpty", kSequence, containInputs},
    {"SequenceInsert", kSequence, insert},
    {"SequenceErase", kSequence,
     [](OpContext& op) { return contain(op, eraseItem(contentsOf(op.input(0)), position(op, op.scalar(1, -1)))); }},
    {"SequenceAt", kItem, [](OpContext& op) { return itemAt(contentsOf(op.input(0)), position(op, op.scalar(1))); }},
    {"SequenceLength", Types{DType::Int64},
     [](OpContext& op) { return Tensor::scalar(DType::Int64, contentsOf(op.input(0)).length); }},
    {"SplitToSequence", kSequence, [](OpContext& op) { return contain(op, splitIntoItems(op)); }},
    {"ConcatFromSequence", kItem, concatenate},
    {"Optional", Types{DType::Optional}, containInputs},
    {"OptionalHasElement", Types{DType::Bool}, hasElement},
    {"OptionalGetElement", kItem,
     [](OpContext& op) { return isOptional(op) ? itemAt(contentsOf(op.input(0)), position(op, 0)) : op.input(0); }},
};

}  // namespace

constinit const Family kSequences{kStandard, {}};

}  // namespace shapewright::onnx
