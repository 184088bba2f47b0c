#include "formats/tflite/ops.hpp"

#include "formats/tflite/schema.hpp"

namespace shapewright::tflite {
namespace {

Shape storedShapeOf(const Model& model, TensorId id) {
  const Declaration* declared = id == kAbsent ? nullptr : model.tensors[id].declared;
  if (!declared || !declared->shape) return Shape::unranked();
  Dims dims;
  for (const DeclaredDim& dim : *declared->shape) dims.push_back(dim.size < 0 ? Dim::unknown() : dim.size);
  return dims;
}

enum class Match { None, StillDynamic, Exact };

/// A dynamic size is stored as 1, and is also as stored while it is not a number.
Match matchOf(const OpContext& op, TensorId id) {
  const Tensor& input = op.tensorAt(id);
  if (!input.shape.hasRank()) return Match::None;
  const Shape stored = storedShapeOf(op.model(), id);
  if (input.shape.rank() != (stored.hasRank() ? stored.rank() : 0)) return Match::None;

  Match match = Match::Exact;
  for (std::size_t i = 0; i < input.shape.rank(); ++i) {
    const Dim actual = input.shape.dims()[i];
    const bool isDynamic = stored.dims()[i].isUnknown();
    if (actual == (isDynamic ? 1 : stored.dims()[i])) continue;
    if (!isDynamic || actual.isConstant()) return Match::None;
    match = Match::StillDynamic;
  }
  return match;
}

}  // namespace

const OpTable& opTable() {
  static const OpTable table({.dialect = "tflite", .typeFromCode = dtypeFromCode, .onUnknownOp = useStoredShapes},
                             {elementwiseOps(), layerOps(), recurrentOps(), movementOps(), lookupOps(), controlOps()});
  return table;
}

std::size_t enumValue(const OpContext& op, const char* attribute, std::initializer_list<const char*> names) {
  const Attribute* given = op.attribute(attribute);
  const bool isName = given && std::holds_alternative<std::span<const std::string_view>>(given->value);
  std::int64_t position = 0;
  for (const char* name : names) {
    if (isName ? op.string(attribute) == name : op.integer(attribute, 0) == position)
      return static_cast<std::size_t>(position);
    ++position;
  }
  failMalformed("the option ", attribute, " must be one of ", names);
}

Shape storedShape(const OpContext& op, std::size_t output) {
  return storedShapeOf(op.model(), output < op.outputCount() ? op.node.outputs[output] : kAbsent);
}

void useStoredShapes(OpContext& op) {
  Match match = Match::Exact;
  bool mayReadSizes = false;
  for (const TensorId id : op.node.inputs) {
    if (id == kAbsent || op.model().tensors[id].constant) continue;
    match = std::min(match, matchOf(op, id));
    mayReadSizes = mayReadSizes || isInteger(op.tensorAt(id).dtype) || op.tensorAt(id).value;
  }
  // An input may keep its shape while the sizes that it holds change.
  for (const TensorId id : mayReadSizes ? op.model().main().inputs : std::span<const TensorId>()) {
    match = std::min(match, matchOf(op, id));
  }
  for (std::size_t i = 0; i < op.outputCount() && match != Match::None; ++i) {
    // Some writers mark only the inputs as dynamic.
    const Shape stored = storedShape(op, i);
    if (match == Match::Exact || !stored.isStatic()) op.setOutput(i, stored);
  }
}

}  // namespace shapewright::tflite
