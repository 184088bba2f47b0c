// TensorLists and TensorArrays. A list's handle carries its contents. An array is changed in place, so its contents
// travel on its flow scalar instead; its handle carries only what never changes, and nothing if the array can grow.

#include "formats/tensorflow/ops/families.hpp"
#include "rules/broadcast.hpp"
#include "rules/generate.hpp"
#include "rules/indices.hpp"
#include "rules/sequence.hpp"

namespace shapewright::tensorflow {
namespace {

constexpr Types kList{DType::Variant};
constexpr Types kListItem{Named{"element_dtype"}, DType::Int64};
constexpr Types kFlow{DType::Float32};
constexpr Types kArrayItem{Named{"dtype"}, DType::Int64};

Tensor carrying(OpContext& op, Sequence contents, std::size_t output = 0) {
  return holding(std::move(contents), {op.outputType(output), Shape::scalar()});
}

/// An `element_shape` input: -1 is an unknown size, and a scalar an unknown rank.
Shape hintIn(OpContext& op, std::size_t input) {
  const Tensor& hint = op.input(input);
  if (!hint.followedSize() || hint.shape.rank() == 0) return Shape::unranked();
  Dims dims = hint.integers();
  for (Dim& dim : dims) dim = provenAtLeast(dim, 0) ? dim : Dim::unknown();
  return dims;
}

/// Items that were never written read as zeros of the hinted shape. A hint that leaves sizes open describes none yet.
Sequence unwritten(Dim length, const Shape& hint) {
  const bool isComplete = hint.hasRank() && !hint.dims().contains(Dim::unknown());
  return sequenceOf(length, isComplete ? std::optional(Tensor(DType::Unknown, hint)) : std::nullopt);
}

Shape itemShape(OpContext& op, const Sequence& contents, const Shape& hint) {
  return contents.element ? merge(contents.element->shape, hint, "each item", op.constraints) : hint;
}

/// Only shapes are kept of items, so that a list stays the same from one trip of a loop to the next.
Sequence withItems(const Sequence& contents, Dim length, const Shape& item) {
  const Tensor added(DType::Unknown, item);
  return sequenceOf(length, contents.element ? join(*contents.element, added) : added);
}

Shape rowOf(const Shape& rows) { return rows.withRankAtLeast(1).slice(1); }

/// The pieces that input `lengths` cuts the rows of `whole` into.
Sequence piecesOf(OpContext& op, const Shape& whole, std::size_t lengths) {
  const Tensor& sizes = op.input(lengths);
  Dim common = sizes.value && !sizes.value->empty() ? sizes.value->front() : Dim::unknown();
  for (const Dim size : sizes.value.value_or(Dims())) common = provenEqual(size, common) ? common : Dim::unknown();
  return withItems({}, sizes.shape.withRank(1)[0], whole.withDim(0, common));
}

void joinRows(OpContext& op, const Sequence& contents, const Shape& hint) {
  op.setOutput(1, Shape{contents.length});
  const Shape item = itemShape(op, contents, hint);
  op.setOutput(0, item.withDim(0, contents.length * item[0]));
}

const Sequence& listIn(OpContext& op) { return contentsOf(op.input(0)); }

Shape listItem(OpContext& op, std::size_t hintInput) { return itemShape(op, listIn(op), hintIn(op, hintInput)); }

Tensor setItem(OpContext& op) {
  const Dim length = listIn(op).length;
  const bool grows = op.flag("resize_if_index_out_of_bounds");
  return carrying(op, withItems(listIn(op), grows ? max(length, op.scalar(1) + 1) : length, op.shape(2)));
}

void popBack(OpContext& op) {
  op.constraints.requireAtLeast(listIn(op).length, 1, "the length of the list");
  op.setOutput(0, carrying(op, sequenceOf(listIn(op).length - 1, listIn(op).element)));
  op.setOutput(1, listItem(op, 1));
}

Shape stackList(OpContext& op) {
  const std::int64_t promised = op.integer("num_elements", -1);
  const Dim length = listIn(op).length;
  return listItem(op, 1).withNewAxis(
      0, promised < 0 ? length : op.constraints.requireEqual(length, promised, "the length of the list"));
}

void makeArray(OpContext& op) {
  const Shape hint = op.shapeAttribute("element_shape");
  const Tensor handle(op.outputType(), {2});
  op.setOutput(0, op.flag("dynamic_size") ? handle : holding(withItems({}, op.scalar(0), hint), handle));
  op.setOutput(1, carrying(op, unwritten(op.scalar(0), hint), 1));
}

/// The flow is the last input of every op that reads or writes an array.
Sequence arrayIn(OpContext& op) {
  Sequence contents = contentsOf(op.input(op.inputCount() - 1));
  if (op.input(0).sequence) contents.length = op.input(0).sequence->length;
  return contents;
}

Shape arrayItem(OpContext& op) {
  const Shape declared = itemShape(op, contentsOf(op.input(0)), op.shapeAttribute("element_shape"));
  return itemShape(op, arrayIn(op), declared);
}

/// `extent` is the length that the written positions need.
Tensor writeArray(OpContext& op, Dim extent, const Shape& item) {
  const Sequence contents = arrayIn(op);
  return carrying(op, withItems(contents, op.input(0).sequence ? contents.length : max(contents.length, extent), item));
}

constexpr OpEntry kOps[] = {
    {"EmptyTensorList", kList, [](OpContext& op) { return carrying(op, unwritten(0, hintIn(op, 0))); }},
    {"TensorListReserve", kList, [](OpContext& op) { return carrying(op, unwritten(op.scalar(1), hintIn(op, 0))); }},
    {"TensorListFromTensor", kList,
     [](OpContext& op) { return carrying(op, withItems({}, op.shape(0)[0], rowOf(op.shape(0)))); }},
    {"TensorListScatter TensorListScatterV2", kList,
     [](OpContext& op) {
       return carrying(op, withItems({}, max(op.scalar(3, -1), extentOf(op.input(1))), rowOf(op.shape(0))));
     }},
    {"TensorListScatterIntoExistingList", kList,
     [](OpContext& op) {
       return carrying(op, withItems(listIn(op), max(listIn(op).length, extentOf(op.input(2))), rowOf(op.shape(1))));
     }},
    {"TensorListSplit", kList, [](OpContext& op) { return carrying(op, piecesOf(op, op.shape(0), 2)); }},
    {"TensorListSetItem", kList, setItem},
    {"TensorListPushBack", kList,
     [](OpContext& op) { return carrying(op, withItems(listIn(op), listIn(op).length + 1, op.shape(1))); }},
    {"TensorListPopBack", Types{DType::Variant, Named{"element_dtype"}}, popBack},
    {"TensorListResize", kList,
     [](OpContext& op) { return carrying(op, sequenceOf(op.scalar(1), listIn(op).element)); }},
    {"TensorListPushBackBatch TensorListConcatLists", kList, ops::sameShape},
    {"TensorListLength", Types{DType::Int32},
     [](OpContext& op) { return Tensor::scalar(DType::Int32, listIn(op).length); }},
    // It gives the list's hint, which may say less than its items do.
    {"TensorListElementShape", Types{Named{"shape_type"}}, [](OpContext&) { return Shape::unranked(); }},
    {"TensorListGetItem", kListItem, [](OpContext& op) { return listItem(op, 2); }},
    {"TensorListGather", kListItem, [](OpContext& op) { return op.shape(1).withRank(1).followedBy(listItem(op, 2)); }},
    {"TensorListStack", kListItem, stackList},
    {"TensorListConcat TensorListConcatV2", kListItem,
     [](OpContext& op) { joinRows(op, listIn(op), Shape::unranked()); }},

    {"TensorArrayV3", Types{DType::Resource, DType::Float32}, makeArray},
    {"TensorArray TensorArrayV2", Types{DType::String}, makeArray},
    {"TensorArrayWrite TensorArrayWriteV2 TensorArrayWriteV3", kFlow,
     [](OpContext& op) { return writeArray(op, op.scalar(1) + 1, op.shape(2)); }},
    {"TensorArrayScatter TensorArrayScatterV2 TensorArrayScatterV3", kFlow,
     [](OpContext& op) { return writeArray(op, extentOf(op.input(1)), rowOf(op.shape(2))); }},
    {"TensorArrayUnpack", kFlow, [](OpContext& op) { return writeArray(op, op.shape(1)[0], rowOf(op.shape(1))); }},
    {"TensorArraySplit TensorArraySplitV2 TensorArraySplitV3", kFlow,
     [](OpContext& op) {
       const Sequence pieces = piecesOf(op, op.shape(1), 2);
       return writeArray(op, pieces.length, pieces.element->shape);
     }},
    {"TensorArraySize TensorArraySizeV2 TensorArraySizeV3", Types{DType::Int32},
     [](OpContext& op) { return Tensor::scalar(DType::Int32, arrayIn(op).length); }},
    {"TensorArrayRead TensorArrayReadV2 TensorArrayReadV3", kArrayItem, arrayItem},
    {"TensorArrayGather TensorArrayGatherV2 TensorArrayGatherV3", kArrayItem,
     [](OpContext& op) { return op.shape(1).withRank(1).followedBy(arrayItem(op)); }},
    {"TensorArrayPack", kArrayItem, [](OpContext& op) { return arrayItem(op).withNewAxis(0, arrayIn(op).length); }},
    {"TensorArrayConcat TensorArrayConcatV2 TensorArrayConcatV3", kArrayItem,
     [](OpContext& op) {
       joinRows(op, arrayIn(op), op.shapeAttribute("element_shape_except0").withNewAxis(0, Dim::unknown()));
     }},
};

}  // namespace

Family listOps() { return kOps; }

}  // namespace shapewright::tensorflow
