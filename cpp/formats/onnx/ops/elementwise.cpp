#include "rules/elementwise.hpp"

#include "formats/onnx/ops/family.hpp"
#include "rules/cumulative.hpp"

namespace shapewright::onnx {
namespace {

using enum DType;
using ops::binary;
using ops::unary;

Tensor clip(OpContext& op) {
  Tensor result = op.input(0);
  if (!result.value) return {result.dtype, result.shape};
  if (op.has(1)) result = shapewright::binary(Binary::Max, result, op.input(1), op.constraints);
  if (op.has(2)) result = shapewright::binary(Binary::Min, result, op.input(2), op.constraints);
  return result.reshaped(op.shape(0));
}

Shape alongAxis(OpContext& op) {
  if (op.shape(0).hasRank()) op.shape(0).resolve(op.integer("axis", -1));
  return op.shape(0);
}

Tensor cumulative(OpContext& op) {
  const Binary operation = op.node.op == "CumSum" ? Binary::Add : Binary::Multiply;
  return accumulate(operation, op.input(0), op.scalar(1), op.flag("exclusive"), op.flag("reverse"), op.constraints);
}

void dropout(OpContext& op) { setAllOutputs(op, op.shape(0)); }

/// The scales of a quantised tensor are one for all, one for each position along an axis, or one for each block.
Tensor quantized(OpContext& op, DType fallback) {
  const Shape& input = op.shape(0);
  const Shape& scales = op.shape(1);
  const std::int64_t block = op.integer("block_size", 0);
  if (scales.hasRank() && scales.rank() > 0 && !provenEqual(scales.size(), 1)) {
    const std::int64_t axis = op.integer("axis", 1);
    if (block > 0) requireShape(op, 1, input.withDim(axis, ceilDiv(input[axis], block)), "the scales");
    if (block == 0) op.constraints.requireEqualOrOne(scales.size(), input[axis], "the number of scales");
  }
  const DType named = op.integer("output_dtype", 0) != 0 ? op.type("output_dtype") : fallback;
  return {named, input};
}
Tensor quantize(OpContext& op) { return quantized(op, typeOr(op, 2, UInt8)); }
Tensor dequantize(OpContext& op) { return quantized(op, op.input(1).dtype); }

template <std::size_t Other>
Shape broadcastWith(OpContext& op) {
  return broadcast(op.shape(0), op.shape(Other), op.constraints);
}

Shape withBias(OpContext& op) {
  requireShape(op, 1, {op.shape(0)[-1]}, "the bias");
  return op.shape(0);
}

constexpr OpEntry kStandard[] = {
    {"Acos Acosh Affine Asin Asinh Atan Atanh BitwiseNot Celu Clip Cos Cosh Elu Erf Exp Gelu "
     "HardSigmoid "
     "HardSwish ImageScaler LeakyRelu Log Mish ParametricSoftplus Scale ScaledTanh Selu Shrink Sigmoid Sin Sinh "
     "Softplus "
     "Softsign Swish Tan Tanh ThresholdedRelu",
     ops::sameShape},
    {"Identity MemcpyFromHost MemcpyToHost", ops::identity},
    {"Hardmax LogSoftmax LpNormalization Softmax", alongAxis},
    {"CumProd CumSum", cumulative},
    {"Trilu", [](OpContext& op) { return op.shape(0).withRankAtLeast(2); }},
    {"IsInf IsNaN", Types{Bool}, ops::sameShape},
    {"Abs", unary<Unary::Abs>},
    {"Ceil", unary<Unary::Ceil>},
    {"Floor", unary<Unary::Floor>},
    {"Neg", unary<Unary::Negate>},
    {"Not", unary<Unary::Not>},
    {"Reciprocal", unary<Unary::Reciprocal>},
    {"Relu", unary<Unary::Relu>},
    {"Round", unary<Unary::RoundHalfEven>},
    {"Sign", unary<Unary::Sign>},
    {"Sqrt", unary<Unary::Sqrt>},
    {"Clip", Since{11}, clip},

    // Before opset 7 the second operand is stretched to the first.
    {"Add Div Mul Pow PRelu Sub", ops::sameShape},
    {"And Equal Greater Less Or Xor", Types{Bool}, ops::sameShape},
    {"Add", Since{7}, binary<Binary::Add>},
    {"Sub", Since{7}, binary<Binary::Subtract>},
    {"Mul", Since{7}, binary<Binary::Multiply>},
    {"Div", Since{7}, binary<Binary::Divide>},
    {"Pow", Since{7}, binary<Binary::Power>},
    {"PRelu", Since{7}, ops::broadcastAll},
    {"Sum", binary<Binary::Add>},
    {"Max", binary<Binary::Max>},
    {"Min", binary<Binary::Min>},
    {"Mod",
     [](OpContext& op) { return ops::foldInputs(op, op.flag("fmod") ? Binary::TruncModulo : Binary::FloorModulo); }},
    {"BitShift BitwiseAnd BitwiseOr BitwiseXor Mean", ops::broadcastAll},
    {"And", Since{7}, Types{Bool}, binary<Binary::And>},
    {"Or", Since{7}, Types{Bool}, binary<Binary::Or>},
    {"Xor", Since{7}, Types{Bool}, binary<Binary::Xor>},
    {"Equal", Since{7}, Types{Bool}, binary<Binary::Equal>},
    {"Greater", Since{7}, Types{Bool}, binary<Binary::Greater>},
    {"Less", Since{7}, Types{Bool}, binary<Binary::Less>},
    {"GreaterOrEqual", Types{Bool}, binary<Binary::GreaterEqual>},
    {"LessOrEqual", Types{Bool}, binary<Binary::LessEqual>},
    {"Where", Types{Like{1}}, ops::where},

    {"Cast", Types{Named{"to"}}, ops::cast},
    {"CastLike", Types{Like{1}}, ops::cast},
    {"BitCast", Types{Named{"to"}}, ops::sameShape},
    {"Dropout", dropout},
    {"Dropout", Since{10}, Types{Like{0}, Bool}, dropout},
    {"QuantizeLinear", Types{Unknown}, quantize},
    {"DequantizeLinear", Types{Unknown}, dequantize},
    {"DynamicQuantizeLinear", Types{UInt8, Float32, UInt8},
     [](OpContext& op) {
       setAllOutputs(op, Shape::scalar());
       op.setOutput(0, op.shape(0));
     }},
};

constexpr OpEntry kMicrosoft[] = {
    {"BiasSoftmax Gelu Inverse MoE QLinearLeakyRelu QLinearSigmoid QLinearSoftmax QMoE QOrderedGelu QuickGelu Trilu",
     ops::sameShape},
    {"BiasAdd BiasGelu FastGelu", withBias},
    {"BiasSplitGelu",
     [](OpContext& op) {
       return op.shape(0).withDim(-1, op.constraints.requireMultiple(withBias(op)[-1], 2, "the hidden size"));
     }},
    {"BiasDropout", Types{Like{0}, Bool}, dropout},
    {"ComplexMul ComplexMulConj", ops::broadcastAll},
    {"IsAllFinite", Types{Bool}, ops::scalar},
    {"MulInteger", Types{Int32}, broadcastWith<2>},
    {"QLinearAdd QLinearMul", broadcastWith<3>},
    {"QLinearWhere", Types{Like{1}},
     [](OpContext& op) { return broadcast(broadcastWith<1>(op), op.shape(4), op.constraints); }},
    {"QuantizeLinear", Types{Unknown}, quantize},
    {"DequantizeLinear", Types{Unknown}, dequantize},
    {"QuantizeWithOrder", Types{Int8}, ops::sameShape},
    {"DequantizeWithOrder", Types{Named{"to"}}, ops::sameShape},
    {"NGramRepeatBlock", Types{Like{1}}, [](OpContext& op) { return op.shape(1); }},
};

}  // namespace

constinit const Family kElementwise{kStandard, kMicrosoft};

}  // namespace shapewright::onnx
