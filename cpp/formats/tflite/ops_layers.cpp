#include <utility>

#include "formats/tflite/ops.hpp"
#include "rules/broadcast.hpp"
#include "rules/generate.hpp"
#include "rules/image.hpp"
#include "rules/linear.hpp"
#include "rules/window.hpp"

namespace shapewright::tflite {
namespace {

/// `kernel` has a depth or not, then a height and a width.
Window windowOf(const OpContext& op, const Shape& kernel) {
  static constexpr const char* kStrides[] = {"stride_d", "stride_h", "stride_w"};
  static constexpr const char* kDilations[] = {"dilation_d_factor", "dilation_h_factor", "dilation_w_factor"};
  Window window{.kernel = kernel.dims(), .shortInput = Window::ShortInput::GivesEmpty};
  if (enumValue(op, "padding", {"SAME", "VALID"}) == 0) window.padding = Window::Padding::Same;
  for (std::size_t axis = 3 - kernel.rank(); axis < 3; ++axis) {
    window.strides.push_back(op.integer(kStrides[axis], 1));
    window.dilations.push_back(op.integer(kDilations[axis], 1));
  }
  return window;
}

Window poolWindow(const OpContext& op) {
  return windowOf(op, {op.integer("filter_height"), op.integer("filter_width")});
}

/// Returns the better known count.
Dim checkBias(const OpContext& op, std::size_t bias, Dim units) {
  return op.has(bias) ? op.constraints.requireEqual(op.shape(bias).size(), units, "the size of the bias") : units;
}

/// The filter is [out, height, width, in]. An input with a multiple of `in` channels is convolved in groups.
Shape conv2d(OpContext& op) {
  const Shape input = op.shape(0).withRank(4);
  const Shape filter = op.shape(1).withRank(4);
  op.constraints.requireMultiple(input[3], filter[3], "the channel count");
  const Dim channels = checkBias(op, 2, filter[0]);
  return convolve(input, Channels::Last, windowOf(op, filter.slice(1, 3)), Dim::unknown(), channels, op.constraints);
}

/// The filter is [1, height, width, out]. The kernel ignores `depth_multiplier`.
Shape depthwiseConv2d(OpContext& op) {
  const Shape input = op.shape(0).withRank(4);
  const Shape filter = op.shape(1).withRank(4);
  op.constraints.requireMultiple(filter[3], input[3], "the filter's channel count");
  const Dim channels = checkBias(op, 2, filter[3]);
  return convolve(input, Channels::Last, windowOf(op, filter.slice(1, 3)), Dim::unknown(), channels, op.constraints);
}

/// The filter, input 1, is [depth, height, width, in, out].
Shape convolve3d(const OpContext& op, const Shape& input) {
  const Shape filter = op.shape(1).withRank(5);
  return convolve(input.withRank(5), Channels::Last, windowOf(op, filter.slice(0, 3)), filter[3], filter[4],
                  op.constraints);
}

Shape conv3d(OpContext& op) {
  const Shape result = convolve3d(op, op.shape(0));
  return result.withDim(4, checkBias(op, 2, result[4]));
}

/// The inputs are the output's shape, the filter and the image.
Shape transposeConv3d(OpContext& op) {
  const Shape result = shapeFromSizes(op.values(0), op.constraints);
  const Shape input = merge(op.shape(2), convolve3d(op, result), "the input", op.constraints);
  return result.withDim(0, input[0]).withDim(4, checkBias(op, 3, op.shape(1)[3]));
}

/// The same in two dimensions, where the kernel takes the output's height and width on trust.
Shape transposeConv2d(OpContext& op) {
  const Shape filter = op.shape(1).withRank(4);
  const Shape input = op.shape(2).withRank(4);
  op.constraints.requireEqual(input[3], filter[3], "the channel count");
  const Shape expected{input[0], Dim::unknown(), Dim::unknown(), checkBias(op, 3, filter[0])};
  return merge(shapeFromSizes(op.values(0), op.constraints), expected, "the output shape", op.constraints);
}

Shape pool2d(OpContext& op) { return pool(op.shape(0).withRank(4), Channels::Last, poolWindow(op), op.constraints); }

/// Every axis has a window size, a stride and a dilation.
Shape reduceWindow(OpContext& op) {
  const Window window{.kernel = op.values(2),
                      .strides = op.constants(3),
                      .dilations = op.constants(4),
                      .shortInput = Window::ShortInput::GivesEmpty};
  return windowPositions(op.shape(0).dims(), window, op.constraints);
}

/// The weights are [units, features]. Unless the axes are kept, the input is cut into as many whole rows as it holds.
Shape fullyConnected(OpContext& op) {
  const Shape& input = op.shape(0);
  const Shape weights = op.shape(1).withRank(2);
  const Dim units = checkBias(op, 2, weights[0]);
  op.constraints.requireAtLeast(weights[1], 1, "the feature count of the weights");
  if (!op.flag("keep_num_dims")) return {floorDiv(input.size(), weights[1]), units};
  op.constraints.requireEqual(input.withRankAtLeast(1)[-1], weights[1], "the feature count");
  return input.withDim(-1, units);
}

Shape batchMatmul(OpContext& op) {
  return matmul(swapMatrixAxes(op.shape(0).withRankAtLeast(2), op.flag("adj_x")),
                swapMatrixAxes(op.shape(1).withRankAtLeast(2), op.flag("adj_y")), op.constraints);
}

/// The indices, and any scores, are padded to the limit. The last output counts those that are real.
void nonMaxSuppression(OpContext& op) {
  const std::size_t count = op.node.op.ends_with("V4") ? 1 : 2;
  op.setOutput(count, Shape::scalar());
  boxCount(op.shape(0), op.shape(1), op.constraints);
  for (std::size_t i = 0; i < count; ++i) op.setOutput(i, Shape{op.scalar(2)});
}

/// Box encodings, class scores and anchors give boxes, classes, scores and a count.
void detectionPostProcess(OpContext& op) {
  const Shape boxes = op.shape(0).withRank(3);
  op.constraints.requireEqual(boxes[0], 1, "the batch size");
  op.constraints.requireAtLeast(boxes[2], 4, "the length of a box encoding");
  merge(op.shape(1).withRank(3).slice(0, 2), boxes.slice(0, 2), "the scores", op.constraints);
  op.constraints.requireAtMost(boxes[1], op.shape(2).withRank(2)[0],
                               "the number of boxes, each of which needs an anchor,");

  const Dim detections = Dim(op.integer("max_detections")) * op.integer("max_classes_per_detection", 1);
  op.setOutput(0, Shape{1, detections, 4});
  op.setOutput(1, Shape{1, detections});
  op.setOutput(2, Shape{1, detections});
  op.setOutput(3, Shape{1});
}

/// MediaPipe works out SAME padding from the input's size, as for a forward convolution, and takes it off the result.
Shape transposeConvWithBias(OpContext& op) {
  const Shape input = op.shape(0).withRank(4);
  const Shape filter = op.shape(1).withRank(4);
  Window window = windowOf(op, filter.slice(1, 3));
  const bool isSame = std::exchange(window.padding, Window::Padding::Explicit) == Window::Padding::Same;
  Dims dims =
      deconvolve(input, Channels::Last, window, {}, filter[3], checkBias(op, 2, filter[0]), op.constraints).dims();
  for (std::size_t i = 0; isSame && i < 2; ++i) {
    const Dim padding = window.kernel[i] - floorMod(input.dims()[i + 1] - 1, window.strides[i]) - 1;
    dims[i + 1] = dims[i + 1] - max(padding, 0);
  }
  return dims;
}

/// MediaPipe's op has float indices, and scales by the window. TensorFlow Addons' op of this name undoes a pooling.
Shape maxUnpool(OpContext& op) {
  const Shape input = merge(op.shape(1), op.shape(0).withRank(4), "the indices", op.constraints);
  const Window window = poolWindow(op);
  if (op.input(1).dtype == DType::Int32)
    return deconvolve(input, Channels::Last, window, {}, input[3], input[3], op.constraints);
  return Shape{input[0], input[1] * window.kernel[0], input[2] * window.kernel[1], input[3]};
}

constexpr OpEntry kOps[] = {
    {"CONV_2D", conv2d},
    {"DEPTHWISE_CONV_2D", depthwiseConv2d},
    {"CONV_3D", conv3d},
    {"TRANSPOSE_CONV", Types{Like{2}}, transposeConv2d},
    {"CONV_3D_TRANSPOSE", Types{Like{2}}, transposeConv3d},
    {"AVERAGE_POOL_2D MAX_POOL_2D L2_POOL_2D", pool2d},
    {"REDUCE_WINDOW", reduceWindow},
    {"FULLY_CONNECTED", fullyConnected},
    {"BATCH_MATMUL", batchMatmul},
    {"RESIZE_BILINEAR RESIZE_NEAREST_NEIGHBOR",
     [](OpContext& op) { return resizeImage(op.shape(0), op.values(1), op.constraints); }},
    {"NON_MAX_SUPPRESSION_V4", Types{DType::Int32}, nonMaxSuppression},
    {"NON_MAX_SUPPRESSION_V5", Types{DType::Int32, DType::Float32, DType::Int32}, nonMaxSuppression},

    {"TFLite_Detection_PostProcess", Types{DType::Float32}, detectionPostProcess},
    {"Convolution2DTransposeBias", transposeConvWithBias},
    {"MaxPoolingWithArgmax2D",
     [](OpContext& op) {
       const Shape shape = pool2d(op);
       op.setOutput(0, shape);
       op.setOutput(1, shape);
     }},
    {"MaxUnpooling2D", maxUnpool},
};

}  // namespace

std::span<const OpEntry> layerOps() { return kOps; }

}  // namespace shapewright::tflite
