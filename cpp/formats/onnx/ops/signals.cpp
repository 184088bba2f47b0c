#include "formats/onnx/ops/family.hpp"
#include "rules/spectral.hpp"

// Recurrent layers and Fourier transforms.
namespace shapewright::onnx {
namespace {

using enum DType;

void recurrent(OpContext& op, std::int64_t featureAxisOfWeights) {
  const Shape input = op.shape(0).withRank(3);
  const bool isBatchFirst = op.flag("layout");
  const Dim length = input[isBatchFirst ? 1 : 0];
  const Dim batch = input[isBatchFirst ? 0 : 1];
  const Dim directions = op.string("direction") == "bidirectional" ? 2 : 1;
  const Dim hidden =
      op.attribute("hidden_size") != nullptr ? op.integer("hidden_size") : op.shape(2)[featureAxisOfWeights];
  op.constraints.requireEqual(input[2], op.shape(1)[featureAxisOfWeights], "the input size");
  const Shape state = isBatchFirst ? Shape{batch, directions, hidden} : Shape{directions, batch, hidden};
  requireShape(op, 4, {batch}, "the sequence lengths");
  requireShape(op, 5, state, "the initial state");
  requireShape(op, 6, state, "the initial cell");
  setAllOutputs(op, state);
  op.setOutput(0, state.withNewAxis(isBatchFirst ? 1 : 0, length));
}

Shape fourierTransform(OpContext& op) {
  const Shape input = op.shape(0).withRankAtLeast(2);
  const Dim named = op.node.version < 20 ? op.integer("axis", 1) : op.scalar(2, -2);
  const bool isOneSided = op.flag("onesided");
  const bool givesReal = isOneSided && op.flag("inverse");
  if (!named.isConstant()) return Shape(Dims(input.rank())).withDim(-1, givesReal ? 1 : 2);
  const std::int64_t axis = named.constant();
  if (input.resolve(axis) + 1 == input.rank()) failMismatch("axis ", axis, " holds the real and imaginary parts");
  const Dim length = op.scalar(1, givesReal ? realSignalLength(input[axis]) : input[axis]);
  return input.withDim(axis, isOneSided && !givesReal ? realSpectrumLength(length) : length)
      .withDim(-1, givesReal ? 1 : 2);
}

Shape shortTimeTransform(OpContext& op) {
  const Shape& signal = op.shape(0);
  const Dim frame = op.has(2) ? op.shape(2)[0] : op.scalar(3);
  op.constraints.requireAtLeast(signal[1], frame, "the length of the signal");
  const Dim frames = floorDiv(signal[1] - frame, op.scalar(1)) + 1;
  return {signal[0], frames, op.flag("onesided", true) ? realSpectrumLength(frame) : frame, 2};
}

constexpr Named kOutputType{"output_datatype", Float32};

constexpr OpEntry kStandard[] = {
    {"GRU LSTM RNN", [](OpContext& op) { recurrent(op, 2); }},
    {"DFT", fourierTransform},
    {"STFT", shortTimeTransform},
    {"BlackmanWindow HammingWindow HannWindow", Types{kOutputType}, [](OpContext& op) { return Shape{op.scalar(0)}; }},
    {"MelWeightMatrix", Types{kOutputType},
     [](OpContext& op) { return Shape{realSpectrumLength(op.scalar(1)), op.scalar(0)}; }},
};

constexpr OpEntry kMicrosoft[] = {
    {"DynamicQuantizeLSTM", [](OpContext& op) { recurrent(op, 1); }},
    {"Rfft",
     [](OpContext& op) { return op.shape(0).withDim(-1, realSpectrumLength(op.shape(0)[-1])).followedBy({2}); }},
    {"Irfft", [](OpContext& op) { return op.shape(0).slice(0, -2).followedBy({realSignalLength(op.shape(0)[-2])}); }},
};

}  // namespace

constinit const Family kSignals{kStandard, kMicrosoft};

}  // namespace shapewright::onnx
