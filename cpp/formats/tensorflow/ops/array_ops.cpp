// Ops that make tensors, tell their shapes, or move their elements.

#include "formats/tensorflow/ops/families.hpp"
#include "rules/broadcast.hpp"
#include "rules/concat.hpp"
#include "rules/generate.hpp"
#include "rules/image.hpp"
#include "rules/reshape.hpp"
#include "rules/rewrite.hpp"
#include "rules/slice.hpp"

namespace shapewright::tensorflow {
namespace {

constexpr Types kDeclared{Named{"dtype"}};
constexpr Types kDeclaredOrFloat{Named{"dtype", DType::Float32}};
constexpr Types kSizes{Named{"out_type", DType::Int32}};

Tensor filledWith(OpContext& op, const Shape& shape, Dim element) {
  return fill(shape, Tensor::scalar(op.outputType(), element));
}

/// The margins of input 1, a row for each axis. TensorFlow never crops.
std::pair<Dims, Dims> margins(OpContext& op) {
  std::pair<Dims, Dims> sides;
  const Dims pairs = op.values(1);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    op.constraints.requireAtLeast(pairs[i], 0, {"the padding", i / 2});
    (i % 2 == 0 ? sides.first : sides.second).push_back(pairs[i]);
  }
  return sides;
}

Tensor constantPad(OpContext& op) {
  const auto [before, after] = margins(op);
  return padWithConstant(op.input(0), before, after, op.has(2) ? &op.input(2) : nullptr, op.constraints);
}

Shape mirrorPad(OpContext& op) {
  const auto [before, after] = margins(op);
  Shape padded = pad(op.shape(0), before, after, op.constraints);
  const Dim border = op.string("mode") == "REFLECT" ? 1 : 0;
  for (std::size_t i = 0; i < before.size(); ++i) {
    const Dim size = op.shape(0)[static_cast<std::int64_t>(i)];
    op.constraints.requireAtLeast(size, max(before[i], after[i]) + border, {"a mirrored input", i});
  }
  return padded;
}

Tensor transposeOp(OpContext& op) {
  const Dims axes = op.values(1);
  if (const auto permutation = toInts(axes)) return ops::transposed(op, permutation);
  return {op.outputType(), Shape::ofRank(std::ssize(axes))};
}

Tensor squeezeOp(OpContext& op) {
  const Ints axes = op.ints("squeeze_dims");
  return squeeze(op.input(0), axes.empty() ? std::nullopt : std::optional(axes), op.constraints);
}

Tensor permuteFormat(OpContext& op) {
  const std::string_view from = op.string("src_format", "NHWC");
  const std::string_view to = op.string("dst_format", "NCHW");
  if (op.shape(0) != Shape{std::ssize(from)} || to.size() != from.size()) return {op.outputType(), op.shape(0)};
  const Dims sizes = op.values(0);
  Dims permuted;
  for (const char axis : to) permuted.push_back(sizes[from.find(axis)]);
  return Tensor::vector(op.outputType(), permuted);
}

/// Where each of the inputs' shapes starts in their concatenation.
void concatOffsets(OpContext& op) {
  Shape offset = Dims(op.values(1).size(), 0);
  const std::int64_t axis = op.constant(0);
  for (std::size_t i = 1; i < op.inputCount(); ++i) {
    op.setOutput(i - 1, shapeOf(offset, op.outputType()));
    offset = offset.withDim(axis, offset[axis] + Shape(op.values(i))[axis]);
  }
}

Dims squareBlock(OpContext& op) { return Dims(2, op.integer("block_size")); }

constexpr OpEntry kOps[] = {
    {"Const HostConst", kDeclared, [](OpContext& op) { return op.tensorAttribute("value"); }},
    {"Placeholder PlaceholderV2 ImmutableConst", kDeclared, [](OpContext& op) { return op.shapeAttribute("shape"); }},
    {"_Arg", Types{Named{"T"}}, [](OpContext& op) { return op.shapeAttribute("_output_shapes"); }},
    {"Identity RefIdentity Snapshot StopGradient PreventGradient DeepCopy GuaranteeConst CheckNumerics "
     "CheckNumericsV2 Print DebugIdentity DebugIdentityV2 PlaceholderWithDefault",
     ops::identity},
    {"IdentityN", Types{DType::Unknown}, [](OpContext& op) { op.setOutputs(op.arguments()); }},
    {"EnsureShape",
     [](OpContext& op) {
       return op.input(0).reshaped(merge(op.shape(0), op.shapeAttribute("shape"), "the input", op.constraints));
     }},
    {"Bitcast", Types{Named{"type"}},
     [](OpContext& op) { return bitcast(op.input(0), op.outputType(), op.constraints); }},

    {"Shape", kSizes, ops::shapeOf},
    {"Size", kSizes, ops::sizeOf},
    {"Rank", Types{DType::Int32}, ops::rankOf},
    {"ShapeN", kSizes,
     [](OpContext& op) {
       for (std::size_t i = 0; i < op.inputCount(); ++i) op.setOutput(i, shapeOf(op.shape(i), op.outputType()));
     }},
    {"BroadcastArgs",
     [](OpContext& op) { return shapeOf(broadcast(op.values(0), op.values(1), op.constraints), op.outputType()); }},
    {"BroadcastGradientArgs", [](OpContext& op) { setShapesFrom(op, 0, Shape::ofRank(1)); }},
    {"ConcatOffset", Types{Like{1}}, concatOffsets},
    {"DataFormatVecPermute", permuteFormat},

    {"Fill", Types{Like{1}}, [](OpContext& op) { return fill(shapeInInput(op, 0), op.input(1)); }},
    {"Zeros", Types{Named{"T"}}, [](OpContext& op) { return filledWith(op, shapeInInput(op, 0), 0); }},
    {"Ones", Types{Named{"T"}}, [](OpContext& op) { return filledWith(op, shapeInInput(op, 0), 1); }},
    {"ZerosLike", [](OpContext& op) { return filledWith(op, op.shape(0), 0); }},
    {"OnesLike", [](OpContext& op) { return filledWith(op, op.shape(0), 1); }},
    {"Range",
     [](OpContext& op) {
       return range(op.input(0), op.input(1), op.input(2), BackwardRange::Refused, op.constraints);
     }},
    {"LinSpace", [](OpContext& op) { return Shape{op.scalar(2)}; }},

    {"Empty RandomUniform RandomStandardNormal TruncatedNormal ParameterizedTruncatedNormal StatelessRandomUniform "
     "StatelessRandomNormal StatelessTruncatedNormal StatelessRandomUniformV2 StatelessRandomNormalV2 "
     "StatelessTruncatedNormalV2 StatelessRandomUniformInt StatelessRandomUniformIntV2 StatelessRandomPoisson "
     "StatelessRandomGammaV2 StatelessRandomGammaV3",
     kDeclaredOrFloat, shapeIn<0>},
    {"StatelessRandomUniformFullInt StatelessRandomUniformFullIntV2", Types{Named{"dtype", DType::UInt64}}, shapeIn<0>},
    {"RandomUniformInt", Types{Like{1}}, shapeIn<0>},
    {"RandomGamma", Types{Like{1}}, [](OpContext& op) { return shapeInInput(op, 0).followedBy(op.shape(1)); }},
    {"RandomPoissonV2", Types{Named{"dtype", DType::Int64}},
     [](OpContext& op) { return shapeInInput(op, 0).followedBy(op.shape(1)); }},
    {"Multinomial StatelessMultinomial", Types{Named{"output_dtype", DType::Int64}},
     [](OpContext& op) { return op.shape(0).withRank(2).withDim(1, op.scalar(1)); }},
    {"StatelessRandomGetKeyCounter StatelessRandomGetKeyCounterAlg", Types{DType::UInt64, DType::UInt64, DType::Int32},
     [](OpContext& op) {
       op.setOutput(0, Shape{1});
       op.setOutput(1, Shape{2});
       setShapesFrom(op, 2, Shape::scalar());
     }},
    {"RngReadAndSkip", Types{DType::Int64}, [](OpContext&) { return Shape{3}; }},
    {"StatelessRandomGetAlg", Types{DType::Int32}, ops::scalar},

    {"Reshape", [](OpContext& op) { return reshape(op.input(0), op.values(1), ZeroSize::Skipped, op.constraints); }},
    {"QuantizedReshape", Types{Like{0}, DType::Float32},
     withScalars<[](OpContext& op) { return reshape(op.input(0), op.values(1), ZeroSize::Skipped, op.constraints); }>},
    {"ExpandDims", [](OpContext& op) { return unsqueeze(op.input(0), {op.constant(1)}); }},
    {"Squeeze", squeezeOp},
    {"Transpose", transposeOp},
    {"ConjugateTranspose", [](OpContext& op) { return transpose({op.outputType(), op.shape(0)}, op.constants(1)); }},
    {"ReverseV2",
     [](OpContext& op) {
       const auto axes = op.input(1).value ? toInts(op.values(1)) : std::nullopt;
       return axes ? reverse(op.input(0), *axes) : Tensor(op.outputType(), op.shape(0));
     }},
    {"Reverse Roll RandomShuffle StatelessShuffle DataFormatDimMap", ops::sameShape},
    {"ReverseSequence",
     [](OpContext& op) {
       return reverseSequences(op.shape(0), op.shape(1), op.integer("batch_dim", 0), op.integer("seq_dim"),
                               op.constraints);
     }},
    {"Tile", [](OpContext& op) { return tile(op.input(0), op.values(1), op.constraints); }},
    {"BroadcastTo", [](OpContext& op) { return broadcastTo(op.input(0), op.values(1), op.constraints); }},
    {"Pad PadV2", constantPad},
    {"MirrorPad", mirrorPad},

    {"Concat", Types{Like{1}}, [](OpContext& op) { return concat(op.inputs(1), op.constant(0), op.constraints); }},
    {"ConcatV2",
     [](OpContext& op) {
       const std::size_t last = op.inputCount() - 1;
       return concat(op.inputs(0, last), op.constant(last), op.constraints);
     }},
    {"QuantizedConcat", Types{Like{1}, DType::Float32}, withScalars<[](OpContext& op) {
       return concat(op.inputs(1, 1 + op.inputCount() / 3), op.constant(0), op.constraints);
     }>},
    {"Pack", [](OpContext& op) { return stack(op.inputs(), op.integer("axis", 0), op.constraints); }},
    {"Unpack",
     [](OpContext& op) {
       op.setOutputs(unstack(op.input(0), op.integer("axis", 0), definedOutputs(op), op.constraints));
     }},
    {"Split", Types{Like{1}},
     [](OpContext& op) {
       op.setOutputs(splitEvenly(op.input(1), op.constant(0), definedOutputs(op), Remainder::Refused, op.constraints));
     }},
    {"SplitV", [](OpContext& op) { op.setOutputs(split(op.input(0), op.constant(2), op.values(1), op.constraints)); }},

    {"DepthToSpace",
     [](OpContext& op) {
       return depthToSpace(op.input(0), op.integer("block_size"), channelsOf(op), BlockOrder::DepthLast,
                           op.constraints);
     }},
    {"SpaceToDepth",
     [](OpContext& op) { return spaceToDepth(op.input(0), op.integer("block_size"), channelsOf(op), op.constraints); }},
    {"SpaceToBatchND",
     [](OpContext& op) { return spaceToBatch(op.shape(0), op.values(1), op.values(2), op.constraints); }},
    {"BatchToSpaceND",
     [](OpContext& op) { return batchToSpace(op.shape(0), op.values(1), op.values(2), op.constraints); }},
    {"SpaceToBatch",
     [](OpContext& op) { return spaceToBatch(op.shape(0), squareBlock(op), op.values(1), op.constraints); }},
    {"BatchToSpace",
     [](OpContext& op) { return batchToSpace(op.shape(0), squareBlock(op), op.values(1), op.constraints); }},
};

}  // namespace

Family arrayOps() { return kOps; }

}  // namespace shapewright::tensorflow
