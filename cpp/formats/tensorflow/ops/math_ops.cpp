// Elementwise ops, reductions and Fourier transforms.

#include <bit>

#include "formats/tensorflow/ops/families.hpp"
#include "rules/broadcast.hpp"
#include "rules/cumulative.hpp"
#include "rules/reduce.hpp"
#include "rules/rewrite.hpp"
#include "rules/segments.hpp"
#include "rules/spectral.hpp"

namespace shapewright::tensorflow {
namespace {

constexpr Types kBool{DType::Bool};

/// Python's `==` asks for a scalar in place of an error when the shapes do not broadcast.
Tensor compare(OpContext& op, Binary operation) {
  if (op.flag("incompatible_shape_error", true) || op.shape(0) == Shape::scalar() || op.shape(1) == Shape::scalar()) {
    return ops::foldInputs(op, operation);
  }
  Dim fits = 1;
  const auto shared = static_cast<std::int64_t>(std::min(op.shape(0).rank(), op.shape(1).rank()));
  for (std::int64_t axis = -shared; axis < 0; ++axis) {
    const Dim a = op.shape(0)[axis];
    const Dim b = op.shape(1)[axis];
    fits = logicalAnd(fits, logicalOr(isEqual(a, b), logicalOr(isEqual(a, 1), isEqual(b, 1))));
  }
  return constantOf(fits) != 0 ? ops::foldInputs(op, operation) : Tensor(DType::Bool, Shape::scalar());
}

/// What a shift by nearly the whole width does is not followed.
Tensor shift(OpContext& op, Binary operation) {
  constexpr std::int64_t kLongestShift = 30;
  const Dim bits = op.shape(1) == Shape::scalar() && elementBytes(op.outputType()) >= 4 ? op.scalar(1) : Dim::unknown();
  if (!bits.isConstant() || bits.constant() < 0 || bits.constant() > kLongestShift) {
    return {op.outputType(), ops::broadcastAll(op)};
  }
  return binary(operation, op.input(0), Tensor::scalar(op.outputType(), std::int64_t{1} << bits.constant()),
                op.constraints);
}

Tensor clip(OpContext& op) {
  const Tensor capped = binary(Binary::Min, op.input(0), op.input(2), op.constraints);
  return binary(Binary::Max, capped, op.input(1), op.constraints);
}

Tensor addAll(OpContext& op) {
  Shape shape = ops::mergeAll(op);
  return op.input(0).value ? ops::foldInputs(op, Binary::Add) : Tensor(op.outputType(), std::move(shape));
}

Shape reduced(OpContext& op) { return reduce(op.shape(0), op.values(1), op.flag("keep_dims")); }

Tensor folded(OpContext& op, Binary operation) {
  return reduce(operation, op.input(0), op.values(1), op.flag("keep_dims"), op.constraints);
}
template <Binary Operation>
Tensor fold(OpContext& op) {
  return folded(op, Operation);
}

Tensor mean(OpContext& op) {
  if (!op.input(0).value || !isInteger(op.outputType())) return {op.outputType(), reduced(op)};
  const Tensor total = folded(op, Binary::Add);
  const Tensor count = Tensor::scalar(total.dtype, floorDiv(op.shape(0).size(), total.shape.size()));
  return binary(Binary::Divide, total, count, op.constraints);
}

Tensor running(OpContext& op, Binary operation) {
  return accumulate(operation, op.input(0), op.scalar(1), op.flag("exclusive"), op.flag("reverse"), op.constraints);
}

Shape argExtreme(OpContext& op) {
  op.constraints.requireAtLeast(op.shape(0)[op.constant(1)], 1, "the length of the searched axis");
  return op.shape(0).withoutAxis(op.constant(1));
}

void topKOp(OpContext& op) {
  const Shape shape = topK(op.shape(0), -1, op.has(1) ? op.scalar(1) : op.integer("k"), op.constraints);
  op.setOutput(0, shape);
  op.setOutput(1, shape);
}

Tensor unsorted(OpContext& op, Binary operation) {
  return unsortedSegments(operation, op.input(0), op.input(1), op.scalar(2), op.constraints);
}

/// Input 1 gives the lengths of the innermost axes of the signal.
Shape withSignalLengths(OpContext& op) {
  const Dims lengths = op.values(1);
  return op.shape(0).withRankAtLeast(lengths.size()).slice(0, -std::ssize(lengths)).followedBy(lengths);
}

Shape realTransform(OpContext& op) {
  const Shape signal = withSignalLengths(op);
  return signal.withDim(-1, min(signal[-1], realSpectrumLength(signal[-1])));
}

Shape spectrogram(OpContext& op) {
  const Shape audio = op.shape(0).withRank(2);
  const std::int64_t window = op.integer("window_size");
  op.constraints.requireAtLeast(window, 2, "the window size");
  const auto length = static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(window)));
  return {audio[1], max(0, floorDiv(audio[0] - window, op.integer("stride")) + 1), realSpectrumLength(length)};
}

constexpr OpEntry kOps[] = {
    {"Acos Acosh Asin Asinh Atan Atanh BesselI0 BesselI0e BesselI1 BesselI1e Conj Cos Cosh Digamma Erf Erfc Erfinv Exp "
     "Expm1 Invert Lgamma Log Log1p Ndtri Rsqrt Sigmoid Sin Sinh Tan Tanh CumulativeLogsumexp Cross "
     "FFT FFT2D FFT3D IFFT IFFT2D IFFT3D SigmoidGrad TanhGrad SqrtGrad RsqrtGrad ReciprocalGrad",
     ops::sameShape},
    {"Abs", ops::unary<Unary::Abs>},
    {"Ceil", ops::unary<Unary::Ceil>},
    {"Floor", ops::unary<Unary::Floor>},
    {"LogicalNot", ops::unary<Unary::Not>},
    {"Neg", ops::unary<Unary::Negate>},
    {"Reciprocal Inv", ops::unary<Unary::Reciprocal>},
    {"Round Rint", ops::unary<Unary::RoundHalfEven>},
    {"Sign", ops::unary<Unary::Sign>},
    {"Sqrt", ops::unary<Unary::Sqrt>},
    {"Square", ops::unary<Unary::Square>},
    {"IsFinite IsInf IsNan", kBool, ops::sameShape},
    {"Angle ComplexAbs Imag Real", Types{Named{"Tout", DType::Float32}}, ops::sameShape},
    {"Bucketize", Types{DType::Int32}, ops::sameShape},
    {"PopulationCount", Types{DType::UInt8}, ops::sameShape},
    {"Cast", Types{Named{"DstT"}}, ops::cast},

    {"Atan2 Betainc BitwiseAnd BitwiseOr BitwiseXor DivNoNan Igamma Igammac MulNoNan NextAfter Polygamma "
     "Xdivy Xlog1py Xlogy Zeta",
     ops::broadcastAll},
    {"Add AddV2", ops::binary<Binary::Add>},
    {"Sub", ops::binary<Binary::Subtract>},
    {"Mul", ops::binary<Binary::Multiply>},
    {"Div RealDiv", ops::binary<Binary::Divide>},
    {"TruncateDiv",
     [](OpContext& op) {
       return isInteger(op.outputType()) ? ops::foldInputs(op, Binary::Divide)
                                         : Tensor(op.outputType(), ops::broadcastAll(op));
     }},
    {"FloorDiv", ops::binary<Binary::FloorDivide>},
    {"FloorMod", ops::binary<Binary::FloorModulo>},
    {"Mod TruncateMod", ops::binary<Binary::TruncModulo>},
    {"LeftShift", [](OpContext& op) { return shift(op, Binary::Multiply); }},
    {"RightShift", [](OpContext& op) { return shift(op, Binary::FloorDivide); }},
    {"SquaredDifference",
     [](OpContext& op) { return unary(Unary::Square, ops::foldInputs(op, Binary::Subtract), op.constraints); }},
    {"Pow", ops::binary<Binary::Power>},
    {"Minimum", ops::binary<Binary::Min>},
    {"Maximum", ops::binary<Binary::Max>},
    {"Equal", kBool, [](OpContext& op) { return compare(op, Binary::Equal); }},
    {"NotEqual", kBool, [](OpContext& op) { return compare(op, Binary::NotEqual); }},
    {"Less", kBool, ops::binary<Binary::Less>},
    {"LessEqual", kBool, ops::binary<Binary::LessEqual>},
    {"Greater", kBool, ops::binary<Binary::Greater>},
    {"GreaterEqual", kBool, ops::binary<Binary::GreaterEqual>},
    {"LogicalAnd", kBool, ops::binary<Binary::And>},
    {"LogicalOr", kBool, ops::binary<Binary::Or>},
    {"ApproximateEqual", kBool, ops::mergeAll},
    {"Complex", Types{Named{"Tout", DType::Complex64}}, ops::broadcastAll},
    {"AddN AccumulateNV2", addAll},
    {"ClipByValue", clip},
    {"Select", Types{Like{1}},
     [](OpContext& op) { return selectWithoutBroadcast(op.input(0), op.input(1), op.input(2), op.constraints); }},
    {"SelectV2", Types{Like{1}}, ops::where},

    {"Sum", fold<Binary::Add>},
    {"Prod", fold<Binary::Multiply>},
    {"Min", fold<Binary::Min>},
    {"Max", fold<Binary::Max>},
    {"All", fold<Binary::And>},
    {"Any", fold<Binary::Or>},
    {"Cumsum", [](OpContext& op) { return running(op, Binary::Add); }},
    {"Cumprod", [](OpContext& op) { return running(op, Binary::Multiply); }},
    {"Mean", mean},
    {"EuclideanNorm ReduceJoin", reduced},
    {"ArgMax ArgMin", Types{Named{"output_type", DType::Int64}}, argExtreme},
    {"TopK TopKV2", Types{Like{0}, Named{"index_type", DType::Int32}}, topKOp},
    {"NthElement", [](OpContext& op) { return op.shape(0).withoutAxis(-1); }},
    {"InTopK InTopKV2", kBool, shapeLike<1>},
    {"SegmentSum SegmentProd SegmentMin SegmentMax SegmentMean",
     [](OpContext& op) { return sortedSegments(op.shape(0), op.input(1), op.constraints); }},
    {"SegmentSumV2 SegmentProdV2 SegmentMinV2 SegmentMaxV2",
     [](OpContext& op) { return op.shape(0).withDim(0, op.scalar(2)); }},
    {"UnsortedSegmentSum", [](OpContext& op) { return unsorted(op, Binary::Add); }},
    {"UnsortedSegmentProd", [](OpContext& op) { return unsorted(op, Binary::Multiply); }},
    {"UnsortedSegmentMin UnsortedSegmentMax UnsortedSegmentJoin",
     [](OpContext& op) { return unsorted(op, Binary::Max).shape; }},
    {"Bincount", Types{Like{2}}, [](OpContext& op) { return Shape{op.scalar(1)}; }},
    {"DenseBincount", Types{Like{2}},
     [](OpContext& op) { return op.shape(0).slice(0, -1).followedBy({op.scalar(1)}); }},
    {"HistogramFixedWidth", Types{Named{"dtype", DType::Int32}}, [](OpContext& op) { return Shape{op.scalar(2)}; }},

    {"RFFT RFFT2D RFFT3D", Types{Named{"Tcomplex", DType::Complex64}}, realTransform},
    {"IRFFT IRFFT2D IRFFT3D", Types{Named{"Treal", DType::Float32}}, withSignalLengths},
    {"AudioSpectrogram", spectrogram},
    {"Mfcc", [](OpContext& op) { return op.shape(0).withRank(3).withDim(2, op.integer("dct_coefficient_count", 13)); }},

    {"FakeQuantWithMinMaxArgs FakeQuantWithMinMaxVars FakeQuantWithMinMaxVarsPerChannel QuantizeAndDequantize "
     "QuantizeAndDequantizeV2 QuantizeAndDequantizeV3 QuantizeAndDequantizeV4",
     ops::sameShape},
    {"Dequantize", Types{Named{"dtype", DType::Float32}}, ops::sameShape},
    {"QuantizeV2", Types{Named{"T"}, DType::Float32},
     [](OpContext& op) {
       op.setOutput(0, op.shape(0));
       setShapesFrom(op, 1, op.integer("axis", -1) == -1 ? Shape::scalar() : op.shape(1));
     }},
    {"Requantize QuantizeDownAndShrinkRange QuantizedBiasAdd", kQuantised, withScalars<ops::sameShape>},
    {"QuantizedRelu QuantizedRelu6", Types{Named{"out_type", DType::QUInt8}, DType::Float32},
     withScalars<ops::sameShape>},
    {"QuantizedAdd QuantizedMul", Types{Named{"Toutput", DType::QInt32}, DType::Float32},
     withScalars<[](OpContext& op) { return broadcast(op.shape(0), op.shape(1), op.constraints); }>},
    {"RequantizationRange", Types{DType::Float32}, withScalars<ops::scalar>},
};

}  // namespace

Family mathOps() { return kOps; }

}  // namespace shapewright::tensorflow
