#include "formats/onnx/ops/family.hpp"

namespace shapewright::onnx {
namespace {

using enum DType;

void requireOnePerChannel(OpContext& op, Dim channels) {
  for (std::size_t input = 1; input < op.inputCount(); ++input) {
    if (op.has(input)) op.constraints.requireEqual(channels, op.shape(input).size(), "the channel count");
  }
}

void batchNorm(OpContext& op) {
  const Shape& input = op.shape(0);
  const bool isVector = input.hasRank() && input.rank() == 1;
  requireOnePerChannel(op, isVector ? 1 : op.flag("spatial", true) ? input[1] : input.slice(1).size());
  setAllOutputs(op, op.shape(3));
  op.setOutput(0, input);
}

Shape instanceNorm(OpContext& op) {
  requireOnePerChannel(op, op.shape(0)[1]);
  return op.shape(0).withRankAtLeast(3);
}

Shape groupNorm(OpContext& op) {
  const std::int64_t groups = op.integer("num_groups");
  op.constraints.requireMultiple(op.shape(0)[1], groups, "the channel count");
  requireOnePerChannel(op, op.node.version < 21 ? groups : op.shape(0)[1]);
  return op.shape(0);
}

/// Output 0 is like the input. The others are statistics, with 1 for each axis from `axis` on.
void setNormalized(OpContext& op, std::int64_t axis) {
  const Shape& input = op.shape(0);
  op.setOutput(0, input);
  if (op.outputCount() == 1) return;
  Dims statistics = input.dims();
  for (std::size_t i = input.resolve(axis); i < statistics.size(); ++i) statistics[i] = 1;
  for (std::size_t output = 1; output < op.outputCount(); ++output) op.setOutput(output, statistics);
}

void layerNorm(OpContext& op) {
  requireBroadcastsTo(op.shape(1), op.shape(0), "the scale", op.constraints);
  if (op.has(2)) requireBroadcastsTo(op.shape(2), op.shape(0), "the bias", op.constraints);
  setNormalized(op, op.integer("axis", -1));
}

void skipLayerNorm(OpContext& op) {
  const Shape& input = op.shape(0);
  requireBroadcastsTo(op.shape(1), input, "the skip input", op.constraints);
  requireShape(op, 2, {input[-1]}, "the scale");
  setNormalized(op, -1);
  op.setOutput(3, Tensor(op.input(0).dtype, input));
}

void embedLayerNorm(OpContext& op) {
  const Shape ids = op.shape(0).withRank(2);
  requireShape(op, 1, ids, "the segment ids");
  requireShape(op, 7, ids, "the mask");
  const bool hasPositionIds = op.node.op == "EmbedLayerNormalization" && op.has(8);
  if (!hasPositionIds) op.constraints.requireAtMost(ids[1], op.shape(3)[0], "the sequence length");
  setAllOutputs(op, ids.followedBy({op.shape(2)[1]}));
  op.setOutput(1, Shape{ids[0]});
}

constexpr Named kStashType{"stash_type", Float32};

constexpr OpEntry kStandard[] = {
    {"BatchNormalization", Types{Like{0}, Like{3}}, batchNorm},
    {"InstanceNormalization", instanceNorm},
    {"GroupNormalization", groupNorm},
    {"LayerNormalization", Types{Like{0}, kStashType}, layerNorm},
    {"RMSNormalization SimplifiedLayerNormalization", Types{Like{1}, kStashType}, layerNorm},
    {"LRN MeanVarianceNormalization", ops::sameShape},
};

constexpr OpEntry kMicrosoft[] = {
    {"SkipLayerNormalization SkipSimplifiedLayerNormalization", Types{Like{0}, Float32}, skipLayerNorm},
    {"EmbedLayerNormalization", Types{Like{2}, Int32, Like{2}}, embedLayerNorm},
    {"QEmbedLayerNormalization", Types{Like{8}, Int32}, embedLayerNorm},
    {"GroupNorm QOrderedLayerNormalization SkipGroupNorm", [](OpContext& op) { setAllOutputs(op, op.shape(0)); }},
};

}  // namespace

constinit const Family kNormalization{kStandard, kMicrosoft};

}  // namespace shapewright::onnx
