// Decoding, resizing and cropping images, and choosing among boxes.

#include "formats/tensorflow/ops/families.hpp"
#include "rules/image.hpp"

namespace shapewright::tensorflow {
namespace {

constexpr Types kFloat{DType::Float32};
constexpr Types kPixels{Named{"dtype", DType::UInt8}};

template <std::size_t SizeInput>
Shape resized(OpContext& op) {
  return resizeImage(op.shape(0), op.values(SizeInput), op.constraints);
}

/// An attribute that is not positive leaves the size to the file being decoded.
Dim askedSize(OpContext& op, const char* attribute, const char* stem) {
  const std::int64_t asked = op.integer(attribute, 0);
  return asked > 0 ? asked : op.constraints.dataDependent(stem);
}

Shape decodedImage(OpContext& op) {
  return {op.constraints.dataDependent("height"), op.constraints.dataDependent("width"),
          askedSize(op, "channels", "channels")};
}

/// The outputs are the indices, then perhaps the scores, then perhaps the count.
void suppress(OpContext& op) {
  const bool hasOverlaps = op.node.op.ends_with("Overlaps");
  const Dim boxes = hasOverlaps ? op.shape(1).withRank(1)[0] : boxCount(op.shape(0), op.shape(1), op.constraints);
  const Dim kept = op.constraints.dataDependent("boxes", min(boxes, op.scalar(2)));
  setShapesFrom(op, 0, {op.flag("pad_to_max_output_size") ? op.scalar(2) : kept});
  if (definedOutputs(op) > 1) op.setOutput(definedOutputs(op) - 1, Tensor::scalar(DType::Int32, kept));
}

void suppressEachClass(OpContext& op) {
  const Shape scores = op.shape(1).withRank(3);
  const Dim batch = op.constraints.requireEqual(scores[0], op.shape(0).withRank(4)[0], "the batch size");
  op.constraints.requireEqual(scores[1], op.shape(0)[1], "the number of scores");
  const Dim count = op.flag("pad_per_class") ? min(op.scalar(3), op.scalar(2) * scores[2]) : op.scalar(3);
  op.setOutput(0, Shape{batch, count, 4});
  setShapesFrom(op, 1, {batch, count});
  op.setOutput(3, Tensor(DType::Int32, {batch}));
}

constexpr OpEntry kOps[] = {
    {"ResizeBilinear ResizeBicubic ResizeArea ScaleAndTranslate ExtractGlimpse ExtractGlimpseV2", kFloat, resized<1>},
    {"ResizeNearestNeighbor", resized<1>},
    {"ImageProjectiveTransformV2 ImageProjectiveTransformV3", resized<2>},
    {"CropAndResize", kFloat, [](OpContext& op) { return resized<3>(op).withDim(0, op.shape(1).withRank(2)[0]); }},
    {"AdjustContrastv2 AdjustHue AdjustSaturation RGBToHSV HSVToRGB DrawBoundingBoxes DrawBoundingBoxesV2",
     ops::sameShape},

    {"NonMaxSuppression NonMaxSuppressionV2 NonMaxSuppressionV3 NonMaxSuppressionV4 NonMaxSuppressionWithOverlaps",
     Types{DType::Int32}, suppress},
    {"NonMaxSuppressionV5", Types{DType::Int32, Like{1}, DType::Int32}, suppress},
    {"CombinedNonMaxSuppression", kFloat, suppressEachClass},

    {"SampleDistortedBoundingBox SampleDistortedBoundingBoxV2 StatelessSampleDistortedBoundingBox",
     Types{Like{0}, Like{0}, DType::Float32},
     [](OpContext& op) {
       op.setOutput(0, Tensor::vector(op.outputType(), {Dim::unknown(), Dim::unknown(), 0}));
       op.setOutput(1, Tensor::vector(op.outputType(), {Dim::unknown(), Dim::unknown(), -1}));
       op.setOutput(2, Shape{1, 1, 4});
     }},

    {"DecodeJpeg DecodeAndCropJpeg DecodePng DecodeBmp", kPixels, decodedImage},
    {"DecodeGif", kPixels, [](OpContext& op) { return decodedImage(op).withDim(2, 3).withNewAxis(0, Dim::unknown()); }},
    // An animation has one more axis.
    {"DecodeImage", kPixels,
     [](OpContext& op) { return op.flag("expand_animations", true) ? Shape() : decodedImage(op); }},
    {"DecodeWav", Types{DType::Float32, DType::Int32}, withScalars<[](OpContext& op) {
       return Shape{askedSize(op, "desired_samples", "samples"), askedSize(op, "desired_channels", "channels")};
     }>},
    {"EncodeJpeg EncodeWav ReadFile", Types{DType::String}, ops::scalar},
    {"EncodePng", Types{DType::String}, [](OpContext& op) { return op.shape(0).slice(0, -3); }},
};

}  // namespace

Family imageOps() { return kOps; }

}  // namespace shapewright::tensorflow
