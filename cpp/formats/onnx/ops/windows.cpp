#include "formats/onnx/ops/family.hpp"
#include "rules/window.hpp"

namespace shapewright::onnx {
namespace {

using enum DType;

Channels channelsOf(OpContext& op) {
  return op.node.op.starts_with("Nhwc") || op.flag("channels_last") ? Channels::Last : Channels::First;
}

void setPads(Window& window, std::span<const std::int64_t> pads) {
  if (!pads.empty() && pads.size() != 2 * window.kernel.size()) {
    failMismatch("the pads ", pads, " must have two amounts for each axis of the kernel ", window.kernel);
  }
  window.padsBefore = pads.first(pads.size() / 2);
  window.padsAfter = pads.last(pads.size() / 2);
}

Window windowOf(OpContext& op, Dims kernel) {
  Window window{.kernel = std::move(kernel), .strides = op.ints("strides"), .dilations = op.ints("dilations")};
  const std::string_view padding = op.string("auto_pad");
  if (padding.starts_with("SAME")) {
    window.padding = Window::Padding::Same;
  } else if (padding != "VALID") {
    setPads(window, op.ints("pads"));
  }
  return window;
}

std::int64_t entryOr(const Ints& list, std::size_t index, std::int64_t fallback) {
  return index < list.size() ? list[index] : fallback;
}

/// The weights, with as much of their shape as the attributes and the input tell.
Shape weightsOf(OpContext& op, std::size_t input) {
  const Shape& weights = op.shape(input);
  if (weights.hasRank()) return weights.withRankAtLeast(3);
  const Ints kernel = op.ints("kernel_shape");
  return kernel.empty() ? weights.withRank(op.shape(0).rank()) : Shape::ofRank(2).followedBy(toDims(kernel));
}

std::int64_t groupsOf(OpContext& op, const Shape& weights) {
  const std::int64_t groups = op.integer("group", 1);
  op.constraints.requireAtLeast(groups, 1, "the number of groups");
  op.constraints.requireMultiple(weights[0], groups, {"the weights", 0});
  return groups;
}

Shape convolution(OpContext& op, std::size_t weightsInput, std::size_t biasInput) {
  const Shape weights = weightsOf(op, weightsInput);
  const Channels channels = channelsOf(op);
  const Channels weightLayout = op.node.op == "NhwcConv" ? Channels::Last : Channels::First;
  const Window window = windowOf(op, spatialDims(weights, weightLayout));
  const Dim inputChannels = channelCount(weights, weightLayout) * groupsOf(op, weights);
  requireShape(op, biasInput, {weights[0]}, "the bias");
  return convolve(op.shape(0), channels, window, inputChannels, weights[0], op.constraints);
}
template <std::size_t Weights, std::size_t Bias>
Shape conv(OpContext& op) {
  return convolution(op, Weights, Bias);
}

Shape convTranspose(OpContext& op) {
  const Shape weights = weightsOf(op, 1);
  const Dim depth = weights[1] * groupsOf(op, weights);
  Window window = windowOf(op, spatialDims(weights, Channels::First));
  if (op.node.op == "ConvTransposeWithDynamicPads" && op.has(2)) setPads(window, op.constants(2));
  const Ints extra = op.ints("output_padding");
  const Ints wanted = op.ints("output_shape");
  const bool isSame = window.padding == Window::Padding::Same;
  window.padding = Window::Padding::Explicit;
  if (!wanted.empty()) setPads(window, {});
  const Shape full = deconvolve(op.shape(0), Channels::First, window, extra, weights[0], depth, op.constraints);

  Dims sizes = spatialDims(full, Channels::First);
  if (!wanted.empty() && wanted.size() != sizes.size() && wanted.size() != full.rank()) {
    failMismatch("the output_shape ", wanted, " does not suit the kernel ", window.kernel);
  }
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    // SAME only ever crops, so a kernel that is shorter than its stride leaves the output short.
    if (isSame) sizes[i] = min(sizes[i], op.shape(0)[static_cast<std::int64_t>(i) + 2] * entryOr(window.strides, i, 1));
    if (!wanted.empty()) sizes[i] = wanted[wanted.size() - sizes.size() + i];
  }
  return imageShape(full[0], sizes, depth, Channels::First);
}

void causalConv(OpContext& op) {
  const Shape& input = op.shape(0);
  op.constraints.requireEqual(input[1], op.shape(1)[0], "the channel count");
  op.setOutput(0, input);
  const Shape state = input.withDim(-1, op.shape(1)[-1] - 1);
  requireShape(op, 3, state, "the past state");
  op.setOutput(1, state);
}

Dims kernelOf(OpContext& op) {
  if (op.listLength("kernel_shape") == 0) failMalformed("the attribute \"kernel_shape\" is missing");
  return toDims(op.ints("kernel_shape"));
}

void pooling(OpContext& op) {
  Window window = windowOf(op, kernelOf(op));
  window.roundsUp = op.flag("ceil_mode");
  window.shortInput = Window::ShortInput::GivesOne;
  const Channels channels = channelsOf(op);
  Shape input = op.shape(0).withRank(window.kernel.size() + 2);
  if (window.padding == Window::Padding::Same && !window.dilations.empty()) {
    // onnxruntime pads as if the kernel were not dilated.
    Dims padded = spatialDims(input, channels);
    for (std::size_t i = 0; i < padded.size(); ++i) {
      const std::int64_t stride = entryOr(window.strides, i, 1);
      padded[i] = (ceilDiv(padded[i], stride) - 1) * stride + window.kernel[i];
    }
    input = imageShape(input[0], padded, channelCount(input, channels), channels);
    window.padding = Window::Padding::Explicit;
  }
  setAllOutputs(op, pool(input, channels, window, op.constraints));
}

Shape globalPooling(OpContext& op) { return globalPool(op.shape(0).withRankAtLeast(3), channelsOf(op)); }

Shape maxUnpool(OpContext& op) {
  requireShape(op, 1, op.shape(0), "the indices");
  if (op.has(2)) return op.values(2);
  const Window window = windowOf(op, kernelOf(op));
  return deconvolve(op.shape(0), Channels::First, window, {}, Dim::unknown(), op.shape(0)[1], op.constraints);
}

Shape columnsToImage(OpContext& op) {
  const Shape columns = op.shape(0).withRank(3);
  const Dims image = op.values(1);
  const Window window = windowOf(op, op.values(2));
  op.constraints.requireEqual(columns[2], product(windowPositions(image, window, op.constraints)),
                              "the number of blocks");
  const Dim depth = op.constraints.requireMultiple(columns[1], product(window.kernel), {"the input", 1});
  return imageShape(columns[0], image, depth, Channels::First);
}

Shape unfold(OpContext& op) {
  const std::int64_t axis = op.integer("dim", -1);
  const Window window{.kernel = {op.integer("size")}, .strides = {op.integer("step", 1)}};
  const Dim count = windowPositions({op.shape(0)[axis]}, window, op.constraints)[0];
  return op.shape(0).withDim(axis, count).followedBy(window.kernel);
}

constexpr OpEntry kStandard[] = {
    {"Conv", conv<1, 2>},
    {"ConvInteger", Types{Int32}, conv<1, kAbsent>},
    {"DeformConv", conv<1, 3>},
    {"QLinearConv", Types{Like{7}}, conv<3, 8>},
    {"ConvTranspose", convTranspose},
    {"CausalConvWithState", causalConv},
    {"AveragePool LpPool MaxPool", Types{Like{0}, Int64}, pooling},
    {"GlobalAveragePool GlobalLpPool GlobalMaxPool", globalPooling},
    {"MaxUnpool", maxUnpool},
    {"Col2Im", columnsToImage},
};

constexpr OpEntry kMicrosoft[] = {
    {"FusedConv NhwcConv NhwcFusedConv", conv<1, 2>},
    {"QLinearConv", Types{Like{7}}, conv<3, 8>},
    {"ConvTransposeWithDynamicPads", convTranspose},
    {"CausalConvWithState", causalConv},
    {"MaxpoolWithMask NhwcMaxPool QLinearAveragePool", pooling},
    {"QLinearGlobalAveragePool", globalPooling},
    {"UnfoldTensor", unfold},
};

/// Channels are padded to whole blocks of 8 or 16, as the processor decides.
Shape toBlockedLayout(OpContext& op) {
  const Shape& input = op.shape(0);
  const Channels channels = channelsOf(op);
  const Dim depth = channelCount(input, channels);
  const Dim padded = ceilDiv(depth, 16) * 16;
  const bool isSure = provenEqual(padded, ceilDiv(depth, 8) * 8);
  return imageShape(input[0], spatialDims(input, channels), isSure ? padded : Dim::unknown(), Channels::First);
}

// What onnxruntime saves at its highest optimisation level. The weights' channels are padded too.
constexpr OpEntry kBlocked[] = {
    {"Conv",
     [](OpContext& op) {
       const Shape weights = weightsOf(op, 1);
       const Window window = windowOf(op, spatialDims(weights, Channels::First));
       return convolve(op.shape(0), Channels::First, window, Dim::unknown(), weights[0], op.constraints);
     }},
    {"AveragePool MaxPool", pooling},
    {"GlobalAveragePool GlobalMaxPool", globalPooling},
    {"ReorderInput", toBlockedLayout},
    {"ReorderOutput",
     [](OpContext& op) {
       return imageShape(op.shape(0)[0], spatialDims(op.shape(0), Channels::First), op.integer("channels"),
                         channelsOf(op));
     }},
    {"Upsample",
     [](OpContext& op) {
       Dims dims = op.shape(0).dims();
       const Ints scales = op.ints("scales");
       for (std::size_t i = 0; i < dims.size(); ++i) dims[i] = dims[i] * entryOr(scales, i, 1);
       return Shape(dims);
     }},
};

}  // namespace

constinit const Family kWindows{kStandard, kMicrosoft};
constinit const Entries kBlockedLayout = kBlocked;

}  // namespace shapewright::onnx
