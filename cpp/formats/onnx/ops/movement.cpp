#include "rules/movement.hpp"

#include "formats/onnx/ops/family.hpp"
#include "rules/concat.hpp"
#include "rules/reshape.hpp"
#include "rules/slice.hpp"

namespace shapewright::onnx {
namespace {

/// Input 0 with `added` more axes, and no size known.
Tensor onlyRank(OpContext& op, std::int64_t added = 0) {
  return {op.input(0).dtype, Shape::ofRank(static_cast<std::int64_t>(op.shape(0).rank()) + added)};
}

Tensor reshapeTo(OpContext& op) {
  const Dims target = op.node.version < 5 && !op.has(1) ? toDims(op.ints("shape")) : op.values(1);
  return reshape(op.input(0), target, op.flag("allowzero") ? ZeroSize::Literal : ZeroSize::CopiesInput, op.constraints);
}

Tensor squeezeAxes(OpContext& op) {
  const Dims axes = attributeOrInput(op, "axes", 1).value_or(Dims());
  if (axes.empty()) return squeeze(op.input(0), std::nullopt, op.constraints);
  const std::optional<Ints> known = toInts(axes);
  return known ? squeeze(op.input(0), known, op.constraints) : onlyRank(op, -std::ssize(axes));
}

Tensor unsqueezeAxes(OpContext& op) {
  if (op.attribute("axes") != nullptr) return unsqueeze(op.input(0), op.ints("axes"));
  const Dims axes = op.values(1);
  const std::optional<Ints> known = toInts(axes);
  return known ? unsqueeze(op.input(0), *known) : onlyRank(op, std::ssize(axes));
}

void splitInput(OpContext& op) {
  const std::int64_t axis = op.integer("axis", 0);
  const Dims sizes = attributeOrInput(op, "split", 1).value_or(Dims());
  if (sizes.empty()) {
    const Remainder remainder = op.attribute("num_outputs") != nullptr ? Remainder::ShortensLast : Remainder::Refused;
    return op.setOutputs(splitEvenly(op.input(0), axis, op.outputCount(), remainder, op.constraints));
  }
  if (sizes.size() != op.outputCount())
    failMismatch("there are ", sizes.size(), " sizes for ", op.outputCount(), " outputs");
  for (const Dim size : sizes) op.constraints.requireAtLeast(size, 0, "the size of a piece");
  op.setOutputs(split(op.input(0), axis, sizes, op.constraints));
}

/// Whether the inputs from 1 on are short lists of known length, as sizes and axes are.
bool hasCountedLists(OpContext& op) {
  for (std::size_t input = 1; input < op.inputCount(); ++input) {
    if (op.has(input) && !op.input(input).followedSize()) return false;
  }
  return true;
}

Tensor sliceInput(OpContext& op) {
  if (!hasCountedLists(op)) return onlyRank(op);
  const bool hasInputs = op.attribute("starts") == nullptr;
  const Dims starts = hasInputs ? op.values(1) : toDims(op.ints("starts"));
  const Dims ends = hasInputs ? op.values(2) : toDims(op.ints("ends"));
  const Dims axes = attributeOrInput(op, "axes", 3).value_or(Dims());
  const Dims steps = op.optionalValues(4).value_or(Dims());
  const auto fits = [&](const Dims& list) { return list.empty() || list.size() == starts.size(); };
  if (ends.size() != starts.size() || !fits(axes) || !fits(steps)) {
    failMismatch("the starts ", starts, ", ends ", ends, ", axes ", axes, " and steps ", steps, " differ in length");
  }
  SmallVector<AxisSlice, 4> slices;
  for (std::size_t i = 0; i < starts.size(); ++i) {
    const Dim axis = axes.empty() ? static_cast<std::int64_t>(i) : axes[i];
    if (!axis.isConstant()) return onlyRank(op);
    slices.push_back({axis.constant(), starts[i], ends[i], steps.empty() ? 1 : steps[i]});
  }
  return slice(op.input(0), slices, BackwardStart::ClampsToFirst, op.constraints);
}

Tensor padInput(OpContext& op) {
  const Shape& input = op.shape(0);
  if (!hasCountedLists(op) || (op.has(3) && !toInts(op.values(3)))) return onlyRank(op);
  const bool hasInputs = op.attribute("pads") == nullptr;
  const Dims pads = hasInputs ? op.values(1) : toDims(op.ints("pads"));
  const Ints axes = axesOrAll(op.optionalConstants(3), input);
  if (pads.size() != 2 * axes.size())
    failMismatch("the pads ", pads, " must have two amounts for each of ", axes.size(), " axes");

  const std::string_view mode = op.string("mode", "constant");
  Dims before(input.rank(), 0);
  Dims after(input.rank(), 0);
  for (std::size_t i = 0; i < axes.size(); ++i) {
    const auto axis = static_cast<std::size_t>(axes[i]);
    before[axis] = pads[i];
    after[axis] = pads[i + axes.size()];
    const Dim widest = max(before[axis], after[axis]);
    if (mode == "constant" || provenAtLeast(0, widest)) continue;
    // What is left after any cropping must be enough to copy from.
    const Dim kept = input.dims()[axis] + min(before[axis], 0) + min(after[axis], 0);
    const Dim needed = select(isAtLeast(widest, 1), mode == "reflect" ? widest + 1 : 1, 0);
    op.constraints.requireAtLeast(kept, needed, {"the input", axis});
  }
  if (mode != "constant" || op.attribute("value") != nullptr)
    return {op.input(0).dtype, pad(input, before, after, op.constraints)};
  return padWithConstant(op.input(0), before, after, op.has(2) ? &op.input(2) : nullptr, op.constraints);
}

Tensor tileInput(OpContext& op) {
  return hasCountedLists(op) ? tile(op.input(0), op.values(1), op.constraints) : onlyRank(op);
}

Tensor concatQuantized(OpContext& op) {
  TensorRefs pieces;
  for (std::size_t input = 2; input < op.inputCount(); input += 3) pieces.push_back(&op.input(input));
  return {op.outputType(), concat(pieces, op.integer("axis"), op.constraints).shape};
}

constexpr OpEntry kStandard[] = {
    {"Reshape", reshapeTo},
    {"Flatten", [](OpContext& op) { return flatten(op.input(0), op.integer("axis", 1)); }},
    {"Squeeze", squeezeAxes},
    {"Unsqueeze", unsqueezeAxes},
    {"Transpose", [](OpContext& op) { return ops::transposed(op, op.optionalInts("perm")); }},
    {"Concat", [](OpContext& op) { return concat(op.inputs(), op.integer("axis"), op.constraints); }},
    {"Split", splitInput},
    {"DynamicSlice Slice", sliceInput},
    {"Pad", padInput},
    {"Expand", [](OpContext& op) { return expand(op.input(0), op.values(1), op.constraints); }},
    {"Tile", tileInput},
    {"DepthToSpace",
     [](OpContext& op) {
       const BlockOrder order = op.string("mode") == "CRD" ? BlockOrder::DepthFirst : BlockOrder::DepthLast;
       return depthToSpace(op.input(0), op.integer("blocksize"), Channels::First, order, op.constraints);
     }},
    {"SpaceToDepth",
     [](OpContext& op) { return spaceToDepth(op.input(0), op.integer("blocksize"), Channels::First, op.constraints); }},
};

constexpr OpEntry kMicrosoft[] = {
    {"ExpandDims", unsqueezeAxes},
    {"Pad", padInput},
    {"QLinearConcat", Types{Like{1}}, concatQuantized},
};

}  // namespace

constinit const Family kMovement{kStandard, kMicrosoft};

}  // namespace shapewright::onnx
