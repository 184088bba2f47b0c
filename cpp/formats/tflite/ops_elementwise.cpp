#include "base/float16.hpp"
#include "dim/real.hpp"
#include "formats/tflite/ops.hpp"
#include "rules/broadcast.hpp"
#include "rules/generate.hpp"
#include "rules/reduce.hpp"
#include "rules/rewrite.hpp"
#include "rules/spectral.hpp"
#include "wire/flatbuffer.hpp"

namespace shapewright::tflite {
namespace {

/// The converter turns `max(a - b, 0)` on sizes into a SUB with a fused RELU.
Tensor arithmeticOf(OpContext& op, Binary operation) {
  Tensor result = ops::foldInputs(op, operation);
  if (!result.value) return result;
  const std::size_t activation =
      enumValue(op, "fused_activation_function", {"NONE", "RELU", "RELU_N1_TO_1", "RELU6", "TANH", "SIGN_BIT"});
  if (activation == 1) return unary(Unary::Relu, result, op.constraints);
  if (activation > 1) result.value.reset();
  return result;
}
template <Binary Operation>
Tensor arithmetic(OpContext& op) {
  return arithmeticOf(op, Operation);
}

bool isScalar(const Shape& shape) { return shape.hasRank() && shape.rank() == 0; }

/// A scalar is passed through, whatever the axes.
std::optional<Dims> reducedAxes(const OpContext& op) { return isScalar(op.shape(0)) ? Dims() : op.values(1); }

Tensor reductionOf(OpContext& op, Binary operation) {
  return reduce(operation, op.input(0), reducedAxes(op), op.flag("keep_dims"), op.constraints);
}
template <Binary Operation>
Tensor reduction(OpContext& op) {
  return reductionOf(op, Operation);
}

/// Where every operand has one element, the kernel leaves the stored shape of one element as it is.
Tensor selectWith(OpContext& op, decltype(where) rule) {
  const Shape stored = storedShape(op, 0);
  for (const Shape& shape : {stored, op.shape(0), op.shape(1), op.shape(2)}) {
    if (shape.size() != 1) return rule(op.input(0), op.input(1), op.input(2), op.constraints);
  }
  return ops::where(op).reshaped(stored);
}

/// A float16 model stores even the factors that scale a size as float16.
Tensor dequantize(OpContext& op) {
  Tensor result(DType::Float32, op.shape(0));
  const auto* stored = dynamic_cast<const StoredConstant*>(op.model().tensors[op.node.inputs[0]].constant);
  const std::size_t count = result.followedSize().value_or(0);
  if (!stored || stored->dtype != DType::Float16 || count > 4 || stored->range.length != 2ULL * count) return result;
  const std::string_view bytes = stored->source->view(stored->range);
  Dims& value = result.value.emplace();
  for (std::size_t i = 0; i < count; ++i) {
    const auto bits = loadUnaligned<std::uint16_t>(&bytes[2 * i]);
    const bool isFinite = (bits >> 10 & 31) != 31;
    value.push_back(isFinite ? real::constant(decodeFloat16(bits), op.constraints.pool()) : Dim::unknown());
  }
  return result;
}

Tensor realPart(OpContext& op) {
  const DType complex = op.input(0).dtype;
  const DType part = complex == DType::Complex128 ? DType::Float64 : DType::Float32;
  return {complex == DType::Unknown ? complex : part, op.shape(0)};
}

Shape realFft2d(OpContext& op) {
  const Dims lengths = op.values(1);
  if (lengths.size() != 2) failMismatch("the FFT needs two lengths, not ", lengths);
  return op.shape(0).withRankAtLeast(2).withDim(-2, lengths[0]).withDim(-1, realSpectrumLength(lengths[1]));
}

void topValues(OpContext& op) {
  const Shape shape = topK(op.shape(0), -1, op.scalar(1), op.constraints);
  op.setOutput(0, shape);
  op.setOutput(1, shape);
}

constexpr OpEntry kOps[] = {
    {"COS CUMSUM ELU EXP FAKE_QUANT GELU HARD_SWISH L2_NORMALIZATION LEAKY_RELU LOCAL_RESPONSE_NORMALIZATION LOG "
     "LOG_SOFTMAX LOGISTIC RELU6 RELU_0_TO_1 RELU_N1_TO_1 RSQRT SIN SOFTMAX TANH DENSIFY",
     ops::sameShape},
    {"ABS", ops::unary<Unary::Abs>},
    {"CEIL", ops::unary<Unary::Ceil>},
    {"FLOOR", ops::unary<Unary::Floor>},
    {"LOGICAL_NOT", ops::unary<Unary::Not>},
    {"NEG", ops::unary<Unary::Negate>},
    {"RELU", ops::unary<Unary::Relu>},
    {"ROUND", ops::unary<Unary::RoundHalfEven>},
    {"SIGN", ops::unary<Unary::Sign>},
    {"SQRT", ops::unary<Unary::Sqrt>},
    {"SQUARE", ops::unary<Unary::Square>},
    {"ZEROS_LIKE", [](OpContext& op) { return fill(op.shape(0), Tensor::scalar(op.input(0).dtype, 0)); }},
    {"BUCKETIZE", Types{DType::Int32}, ops::sameShape},

    {"ADD", arithmetic<Binary::Add>},
    {"SUB", arithmetic<Binary::Subtract>},
    {"MUL", arithmetic<Binary::Multiply>},
    {"DIV", arithmetic<Binary::Divide>},
    {"FLOOR_DIV", ops::binary<Binary::FloorDivide>},
    {"FLOOR_MOD", ops::binary<Binary::FloorModulo>},
    {"POW", ops::binary<Binary::Power>},
    {"MINIMUM", ops::binary<Binary::Min>},
    {"MAXIMUM", ops::binary<Binary::Max>},
    {"EQUAL", Types{DType::Bool}, ops::binary<Binary::Equal>},
    {"NOT_EQUAL", Types{DType::Bool}, ops::binary<Binary::NotEqual>},
    {"LESS", Types{DType::Bool}, ops::binary<Binary::Less>},
    {"LESS_EQUAL", Types{DType::Bool}, ops::binary<Binary::LessEqual>},
    {"GREATER", Types{DType::Bool}, ops::binary<Binary::Greater>},
    {"GREATER_EQUAL", Types{DType::Bool}, ops::binary<Binary::GreaterEqual>},
    {"LOGICAL_AND", ops::binary<Binary::And>},
    {"LOGICAL_OR", ops::binary<Binary::Or>},
    {"BITWISE_XOR RIGHT_SHIFT SQUARED_DIFFERENCE", ops::broadcastAll},
    {"PRELU",
     [](OpContext& op) {
       requireBroadcastsTo(op.shape(1), op.shape(0), "the slope", op.constraints);
       return op.shape(0);
     }},
    {"ATAN2 STABLEHLO_ADD STABLEHLO_AND STABLEHLO_MAXIMUM STABLEHLO_MINIMUM STABLEHLO_MULTIPLY STABLEHLO_SHIFT_LEFT",
     ops::mergeAll},
    {"ADD_N",
     [](OpContext& op) {
       const Shape shape = ops::mergeAll(op);
       return ops::foldInputs(op, Binary::Add).reshaped(shape);
     }},
    {"SELECT", Types{Like{1}}, [](OpContext& op) { return selectWith(op, selectWithoutBroadcast); }},
    {"SELECT_V2", Types{Like{1}}, [](OpContext& op) { return selectWith(op, where); }},

    {"CAST", Types{Named{"out_data_type"}}, ops::cast},
    {"BITCAST", Types{Named{"out_data_type"}},
     [](OpContext& op) { return bitcast(op.input(0), op.outputType(), op.constraints); }},
    {"QUANTIZE", Types{DType::Unknown}, ops::sameShape},
    {"DEQUANTIZE", Types{DType::Float32}, dequantize},
    {"REAL IMAG COMPLEX_ABS", Types{DType::Unknown}, realPart},
    {"RFFT2D", Types{DType::Complex64}, realFft2d},

    {"MEAN", [](OpContext& op) { return reduce(op.shape(0), reducedAxes(op), op.flag("keep_dims")); }},
    {"SUM", reduction<Binary::Add>},
    {"REDUCE_PROD", reduction<Binary::Multiply>},
    {"REDUCE_MIN", reduction<Binary::Min>},
    {"REDUCE_MAX", reduction<Binary::Max>},
    {"REDUCE_ALL", reduction<Binary::And>},
    {"REDUCE_ANY", reduction<Binary::Or>},
    {"ARG_MAX ARG_MIN", Types{Named{"output_type", DType::Int64}},
     [](OpContext& op) { return reduce(op.shape(0), Dims{op.scalar(1)}, false); }},
    {"TOPK_V2", Types{Like{0}, DType::Int32}, topValues},

    {"RANDOM_UNIFORM RANDOM_STANDARD_NORMAL", Types{DType::Float32},
     [](OpContext& op) { return shapeFromSizes(op.values(0), op.constraints); }},
    {"MULTINOMIAL", Types{DType::Int64},
     [](OpContext& op) { return op.shape(0).withRank(2).withDim(1, op.scalar(1)); }},
};

}  // namespace

std::span<const OpEntry> elementwiseOps() { return kOps; }

}  // namespace shapewright::tflite
