// Convolutions, pools, normalisation, activations, recurrent cells and losses.

#include "dim/real.hpp"
#include "formats/tensorflow/ops/families.hpp"
#include "rules/broadcast.hpp"
#include "rules/concat.hpp"
#include "rules/window.hpp"

namespace shapewright::tensorflow {
namespace {

/// A window over every axis, as TensorFlow's attributes spell it: batch and channels have entries too.
Window wholeWindow(OpContext& op, Dims kernel, Ints strides, const char* dilations) {
  Window window{std::move(kernel), std::move(strides), op.ints(dilations)};
  window.shortInput = Window::ShortInput::GivesEmpty;
  const std::string_view padding = op.string("padding");
  if (padding == "SAME") {
    window.padding = Window::Padding::Same;
  } else if (padding == "EXPLICIT") {
    const Ints pairs = op.ints("explicit_paddings");
    for (std::size_t i = 0; i < pairs.size(); ++i)
      (i % 2 == 0 ? window.padsBefore : window.padsAfter).push_back(pairs[i]);
  } else if (padding != "VALID") {
    failMalformed("the padding is ", Quoted{padding}, ", not SAME, VALID or EXPLICIT");
  }
  return window;
}

/// The window of a filter whose leading axes are the spatial ones.
Window filterWindow(OpContext& op, const Shape& filter, std::size_t rank, const char* dilations = "dilations") {
  Window window =
      wholeWindow(op, filter.slice(0, static_cast<std::int64_t>(rank) - 2).dims(), op.ints("strides"), dilations);
  const std::size_t channelAxis = channelsOf(op) == Channels::First ? 1 : rank - 1;
  for (Ints* list : {&window.strides, &window.dilations, &window.padsBefore, &window.padsAfter}) {
    if (list->empty()) continue;
    if (list->size() != rank)
      failMalformed("the window has ", *list, ", but needs an entry for each of ", rank, " axes");
    list->eraseAt(channelAxis);
    list->eraseAt(0);
  }
  return window;
}

/// The filter's input channels may divide the image's: each group of them has its own share of the outputs.
Shape groupedConvolution(OpContext& op, const Shape& input, const Shape& weights, std::size_t rank) {
  const Shape image = input.withRank(rank);
  const Shape filter = weights.withRank(rank);
  const Channels channels = channelsOf(op);
  const Dim groups = op.constraints.requireMultiple(channelCount(image, channels), filter[-2], "the channel count");
  op.constraints.requireMultiple(filter[-1], groups, "the number of filters");
  return convolve(image, channels, filterWindow(op, filter, rank), Dim::unknown(), filter[-1], op.constraints);
}

template <std::size_t Rank>
Shape convolution(OpContext& op) {
  return groupedConvolution(op, op.shape(0), op.shape(1), Rank);
}

Shape depthwise(OpContext& op, const Shape& input) {
  const Shape filter = op.shape(1).withRank(4);
  return convolve(input.withRank(4), channelsOf(op), filterWindow(op, filter, 4), filter[2], filter[2] * filter[3],
                  op.constraints);
}

/// Input 0 gives the result's sizes, or only the spatial ones. Convolving that result must give input 2.
Shape transposedConvolution(OpContext& op, std::size_t rank, bool isDepthwise) {
  const Channels channels = channelsOf(op);
  const Shape gradient = op.shape(2).withRank(rank);
  Shape result = shapeInInput(op, 0);
  if (result.rank() == rank - 2)
    result = imageShape(gradient[0], result.dims(), op.shape(1).withRank(rank)[-2], channels);
  result = result.withDim(0, op.constraints.requireEqual(result[0], gradient[0], "the batch size"));
  const Shape convolved = isDepthwise ? depthwise(op, result) : groupedConvolution(op, result, op.shape(1), rank);
  merge(gradient, convolved, "the input", op.constraints);
  return result;
}

/// TF.js has this op of its own, with a scalar stride and dilation.
Shape convolution1d(OpContext& op) {
  const Shape filter = op.shape(1).withRank(3);
  Window window = wholeWindow(op, {filter[0]}, {op.integer("stride")}, "dilation");
  return convolve(op.shape(0).withRank(3), channelsOf(op), window, filter[1], filter[2], op.constraints);
}

Shape morphology(OpContext& op) {
  const Shape filter = op.shape(1).withRank(3);
  return convolve(op.shape(0).withRank(4), Channels::Last, filterWindow(op, filter, 4, "rates"), filter[2], filter[2],
                  op.constraints);
}

Shape slide(OpContext& op, const Ints& kernel, Ints strides) {
  const Window window = wholeWindow(op, toDims(kernel), std::move(strides), "rates");
  return windowPositions(op.shape(0).withRank(kernel.size()).dims(), window, op.constraints);
}

Shape pooled(OpContext& op) { return slide(op, op.ints("ksize"), op.ints("strides")); }

void fractionalPool(OpContext& op) {
  Dims sizes = op.shape(0).withRank(4).dims();
  DimPool& pool = op.constraints.pool();
  for (std::size_t axis = 0; const double ratio : op.reals("pooling_ratio")) {
    sizes[axis] = real::floor(real::divide(sizes[axis], real::constant(ratio, pool), real::Precision::Single, pool));
    ++axis;
  }
  op.setOutput(0, sizes);
  op.setOutput(1, Shape{sizes[1] + 1});
  op.setOutput(2, Shape{sizes[2] + 1});
}

Shape patches(OpContext& op) {
  const Ints kernel = op.ints("ksizes");
  const Shape positions = slide(op, kernel, op.ints("strides"));
  return positions.withDim(-1, positions[-1] * product(toDims(kernel)));
}

Shape withChannels(OpContext& op, std::size_t vectorInput) {
  const std::int64_t axis = channelsOf(op) == Channels::First ? 1 : -1;
  const Shape input = op.shape(0).withRankAtLeast(2);
  return input.withDim(
      axis, op.constraints.requireEqual(input[axis], op.shape(vectorInput).withRank(1)[0], "the channel count"));
}

/// The reserved outputs are as the CPU kernel makes them.
void batchNorm(OpContext& op) {
  const Shape result = withChannels(op, 1);
  op.setOutput(0, result);
  setShapesFrom(op, 1, op.shape(1).withRank(1));
  setShapesFrom(op, 5, Shape::scalar());
}

void crossEntropy(OpContext& op, const Shape& logits) {
  op.setOutput(0, Shape{logits.withRank(2)[0]});
  op.setOutput(1, logits.withRank(2));
}

/// One sparse tensor of labels for each path, and their probabilities.
void decodeCtc(OpContext& op) {
  const Shape logits = op.shape(0).withRank(3);
  const std::size_t paths = definedOutputs(op) / 3;
  for (std::size_t i = 0; i < paths; ++i) {
    const Dim labels = op.constraints.dataDependent("labels", logits[0] * logits[1]);
    op.setOutput(i, Shape{labels, 2});
    op.setOutput(paths + i, Shape{labels});
    op.setOutput(2 * paths + i,
                 Tensor::vector(DType::Int64, {logits[1], op.constraints.dataDependent("longest", logits[0])}));
  }
  op.setOutput(3 * paths, Tensor(op.input(0).dtype, {logits[1], static_cast<std::int64_t>(paths)}));
}

constexpr OpEntry kOps[] = {
    {"Conv1D", convolution1d},
    {"Conv2D _FusedConv2D", convolution<4>},
    {"Conv3D _FusedConv3D", convolution<5>},
    {"QuantizedConv2D", Types{Named{"out_type", DType::QInt32}, DType::Float32}, withScalars<convolution<4>>},
    {"FusedPadConv2D",
     [](OpContext& op) {
       return groupedConvolution(op, padByPairs(op.shape(0), op.values(1), op.constraints), op.shape(2), 4);
     }},
    {"DepthwiseConv2d DepthwiseConv2dNative FusedDepthwiseConv2dNative _FusedDepthwiseConv2dNative",
     [](OpContext& op) { return depthwise(op, op.shape(0)); }},
    {"Conv2DBackpropInput", Types{Like{1}}, [](OpContext& op) { return transposedConvolution(op, 4, false); }},
    {"Conv3DBackpropInputV2", Types{Like{1}}, [](OpContext& op) { return transposedConvolution(op, 5, false); }},
    {"DepthwiseConv2dNativeBackpropInput", Types{Like{1}},
     [](OpContext& op) { return transposedConvolution(op, 4, true); }},
    {"Conv2DBackpropFilter Conv3DBackpropFilterV2 DepthwiseConv2dNativeBackpropFilter", shapeIn<1>},
    {"Dilation2D", morphology},
    {"ExtractImagePatches ExtractVolumePatches", patches},

    {"MaxPool MaxPool3D AvgPool AvgPool3D", pooled},
    {"MaxPoolV2", [](OpContext& op) { return slide(op, op.constants(1), op.constants(2)); }},
    {"MaxPoolWithArgmax", Types{Like{0}, Named{"Targmax", DType::Int64}},
     [](OpContext& op) { setShapesFrom(op, 0, pooled(op)); }},
    {"QuantizedMaxPool QuantizedAvgPool", Types{Like{0}, DType::Float32}, withScalars<pooled>},
    {"FractionalMaxPool FractionalAvgPool", Types{Like{0}, DType::Int64}, fractionalPool},
    {"AvgPoolGrad AvgPool3DGrad", Types{Like{1}}, shapeIn<0>},

    {"Elu LeakyRelu Relu6 Selu Softplus Softsign Softmax LogSoftmax LRN BatchNormWithGlobalNormalization EluGrad "
     "LeakyReluGrad ReluGrad Relu6Grad SeluGrad SoftplusGrad MaxPoolGrad MaxPoolGradV2 MaxPoolGradWithArgmax",
     ops::sameShape},
    {"Relu", ops::unary<Unary::Relu>},
    {"Prelu", ops::broadcastAll},
    {"BiasAdd BiasAddV1", [](OpContext& op) { return withChannels(op, 1); }},
    {"BiasAddGrad", [](OpContext& op) { return Shape{op.shape(0)[channelsOf(op) == Channels::First ? 1 : -1]}; }},
    {"FusedBatchNorm FusedBatchNormV2 FusedBatchNormV3 _FusedBatchNormEx", Types{Like{0}, Like{1}}, batchNorm},

    {"FusedBatchNormGrad FusedBatchNormGradV2 FusedBatchNormGradV3", Types{Like{0}, Like{2}},
     [](OpContext& op) {
       op.setOutput(0, op.shape(1));
       op.setOutput(1, op.shape(2));
       op.setOutput(2, op.shape(2));
     }},

    {"LSTMBlockCell GRUBlockCell", [](OpContext& op) { setShapesFrom(op, 0, op.shape(1).withRank(2)); }},
    {"BlockLSTM BlockLSTMV2", Types{Like{1}},
     [](OpContext& op) { setShapesFrom(op, 0, op.shape(1).withRank(3).withDim(2, op.shape(2).withRank(2)[1])); }},

    {"L2Loss", ops::scalar},
    {"SoftmaxCrossEntropyWithLogits", [](OpContext& op) { crossEntropy(op, ops::broadcastAll(op)); }},
    {"SparseSoftmaxCrossEntropyWithLogits", [](OpContext& op) { crossEntropy(op, op.shape(0)); }},
    {"CTCLoss CTCLossV2",
     [](OpContext& op) {
       op.setOutput(0, Shape{op.shape(0).withRank(3)[1]});
       op.setOutput(1, op.shape(0));
     }},
    {"CTCGreedyDecoder CTCBeamSearchDecoder", Types{DType::Int64}, decodeCtc},
};

}  // namespace

Family networkOps() { return kOps; }

}  // namespace shapewright::tensorflow
