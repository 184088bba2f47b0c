#include "rules/linear.hpp"

#include "formats/onnx/ops/family.hpp"
#include "rules/reduce.hpp"

// Products of matrices, and reductions.
namespace shapewright::onnx {
namespace {

using enum DType;

template <std::size_t Right>
Shape matMul(OpContext& op) {
  return matmul(op.shape(0), op.shape(Right), op.constraints);
}

Shape generalProduct(OpContext& op, std::size_t right, std::size_t bias) {
  Shape result = matmul(swapMatrixAxes(op.shape(0).withRank(2), op.flag("transA")),
                        swapMatrixAxes(op.shape(right).withRank(2), op.flag("transB")), op.constraints);
  if (op.has(bias)) requireBroadcastsTo(op.shape(bias), result, "the bias", op.constraints);
  return result;
}
Shape gemm(OpContext& op) { return generalProduct(op, 1, 2); }

Shape fusedMatMul(OpContext& op) {
  const auto operand = [&](std::size_t input, const char* rowsComeFirst, const char* isTransposed) {
    const Shape& shape = op.shape(input);
    const Shape batched = op.flag(rowsComeFirst) ? shape.withoutAxis(0).withNewAxis(-2, shape[0]) : shape;
    return swapMatrixAxes(batched, op.flag(isTransposed));
  };
  const Shape left = operand(0, "transBatchA", "transA");
  return matmul(left, operand(1, "transBatchB", "transB"), op.constraints);
}

/// The weights are packed, and two attributes give their shape.
Shape packedMatMul(OpContext& op) {
  const Shape weights{op.integer("K"), op.integer("N")};
  return matmul(op.shape(0), swapMatrixAxes(weights, !op.flag("transB", true)), op.constraints);
}

Shape einsumOfInputs(OpContext& op) {
  std::vector<Shape> operands;
  for (const Tensor* input : op.inputs()) operands.push_back(input->shape);
  return einsum(op.string("equation"), operands, op.constraints);
}

Shape determinant(OpContext& op) {
  const Shape input = op.shape(0).withRankAtLeast(2);
  op.constraints.requireEqual(input[-1], input[-2], "the last axis of a square matrix");
  return input.slice(0, -2);
}

/// Absent for all axes.
std::optional<Dims> reducedAxes(OpContext& op, std::size_t input = 1) {
  std::optional<Dims> axes = attributeOrInput(op, "axes", input);
  if (axes && !axes->empty()) return axes;
  return op.flag("noop_with_empty_axes") ? std::optional(Dims()) : std::nullopt;
}

template <std::size_t Axes>
Shape reduceShape(OpContext& op) {
  return reduce(op.shape(0), reducedAxes(op, Axes), op.flag("keepdims", true));
}

Tensor reduceWith(OpContext& op, Binary operation) {
  return reduce(operation, op.input(0), reducedAxes(op), op.flag("keepdims", true), op.constraints);
}
template <Binary Operation>
Tensor reduceValue(OpContext& op) {
  return reduceWith(op, Operation);
}

Shape extremeIndex(OpContext& op) {
  const std::int64_t axis = op.integer("axis", 0);
  op.constraints.requireAtLeast(op.shape(0)[axis], 1, "the reduced axis");
  return reduce(op.shape(0), Dims{axis}, op.flag("keepdims", true));
}

void loss(OpContext& op) {
  const Shape labels = merge(op.shape(1), op.shape(0).withoutAxis(1), "the labels", op.constraints);
  op.setOutput(0, op.string("reduction") == "none" ? labels : Shape::scalar());
  op.setOutput(1, op.shape(0));
}

constexpr OpEntry kStandard[] = {
    {"MatMul", matMul<1>},
    {"MatMulInteger", Types{Int32}, matMul<1>},
    {"QLinearMatMul", Types{Like{7}}, matMul<3>},
    {"Gemm", gemm},
    {"Einsum", einsumOfInputs},
    {"Det", determinant},
    {"ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp ReduceMean ReduceSumSquare", reduceShape<1>},
    {"ReduceSum", reduceValue<Binary::Add>},
    {"ReduceProd", reduceValue<Binary::Multiply>},
    {"ReduceMin", reduceValue<Binary::Min>},
    {"ReduceMax", reduceValue<Binary::Max>},
    {"ArgMax ArgMin", Types{Int64}, extremeIndex},
    {"NegativeLogLikelihoodLoss SoftmaxCrossEntropyLoss", loss},
};

constexpr OpEntry kMicrosoft[] = {
    {"DynamicQuantizeMatMul GemmFastGelu", matMul<1>},
    {"MatMulIntegerToFloat", Types{Like{2}}, matMul<1>},
    {"MatMulInteger16", Types{Unknown},
     [](OpContext& op) {
       return Tensor(op.input(0).dtype == UInt16 && op.input(1).dtype == UInt16 ? UInt32 : Int32, matMul<1>(op));
     }},
    {"FusedMatMul FusedMatMulActivation TransposeMatMul", fusedMatMul},
    {"MatMulBnb4 MatMulNBits", packedMatMul},
    {"FusedGemm", gemm},
    {"GemmFloat8", Types{Named{"dtype", Float32}}, gemm},
    {"QGemm", Types{Unknown}, [](OpContext& op) { return Tensor(typeOr(op, 8, Float32), generalProduct(op, 3, 6)); }},
    {"CDist", [](OpContext& op) { return matmul(op.shape(0), swapMatrixAxes(op.shape(1), true), op.constraints); }},
    {"QLinearReduceMean", reduceShape<kAbsent>},
};

}  // namespace

constinit const Family kLinear{kStandard, kMicrosoft};

}  // namespace shapewright::onnx
