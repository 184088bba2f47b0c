// Products, solutions and decompositions of matrices.

#include "formats/tensorflow/ops/families.hpp"
#include "rules/linear.hpp"

namespace shapewright::tensorflow {
namespace {

Shape matrixProduct(OpContext& op) {
  return matmul(swapMatrixAxes(op.shape(0).withRank(2), op.flag("transpose_a")),
                swapMatrixAxes(op.shape(1).withRank(2), op.flag("transpose_b")), op.constraints);
}

Shape batchProduct(OpContext& op) {
  return matmul(swapMatrixAxes(op.shape(0).withRankAtLeast(2), op.flag("adj_x")),
                swapMatrixAxes(op.shape(1).withRankAtLeast(2), op.flag("adj_y")), op.constraints);
}

Shape einsumOp(OpContext& op) {
  std::vector<Shape> operands;
  for (const Tensor* operand : op.inputs()) operands.push_back(operand->shape);
  return einsum(op.string("equation"), operands, op.constraints);
}

Shape squareMatrices(OpContext& op) {
  const Shape input = op.shape(0).withRankAtLeast(2);
  const Dim side = op.constraints.requireEqual(input[-1], input[-2], "the column count of a square matrix");
  return input.withDim(-1, side).withDim(-2, side);
}

Shape solution(OpContext& op) {
  return matmul(swapMatrixAxes(op.shape(0).withRankAtLeast(2), true), op.shape(1).withRankAtLeast(2), op.constraints);
}

void factorQr(OpContext& op) {
  const Shape input = op.shape(0).withRankAtLeast(2);
  const Dim inner = op.flag("full_matrices") ? input[-2] : min(input[-2], input[-1]);
  op.setOutput(0, input.withDim(-1, inner));
  op.setOutput(1, input.withDim(-2, inner));
}

/// Here and for eigenvalues, the kernel gives scalars in place of vectors that are not asked for.
void factorSvd(OpContext& op) {
  const Shape input = op.shape(0).withRankAtLeast(2);
  const Dim rank = min(input[-2], input[-1]);
  op.setOutput(0, input.withoutAxis(-1).withDim(-1, rank));
  for (const std::size_t output : {1U, 2U}) {
    const Dim side = input[output == 1 ? -2 : -1];
    const Shape vectors = input.withDim(-2, side).withDim(-1, op.flag("full_matrices") ? side : rank);
    op.setOutput(output, op.flag("compute_uv", true) ? vectors : Shape::scalar());
  }
}

void eigenvalues(OpContext& op) {
  const Shape input = squareMatrices(op);
  op.setOutput(0, input.withoutAxis(-1));
  op.setOutput(1, op.flag("compute_v", true) ? input : Shape::scalar());
}

constexpr OpEntry kOps[] = {
    {"MatMul _FusedMatMul", matrixProduct},
    {"SparseMatMul", Types{DType::Float32}, matrixProduct},
    {"QuantizedMatMul", Types{Named{"Toutput", DType::QInt32}, DType::Float32}, withScalars<matrixProduct>},
    {"BatchMatMul BatchMatMulV2 BatchMatMulV3", Types{Named{"Tout"}}, batchProduct},
    {"Einsum XlaEinsum", einsumOp},
    {"Cholesky MatrixInverse MatrixSquareRoot MatrixLogarithm", squareMatrices},
    {"MatrixDeterminant LogMatrixDeterminant",
     [](OpContext& op) { setShapesFrom(op, 0, squareMatrices(op).slice(0, -2)); }},
    {"MatrixSolve MatrixTriangularSolve MatrixSolveLs", solution},
    {"Lu", Types{Like{0}, Named{"output_idx_type", DType::Int32}},
     [](OpContext& op) {
       op.setOutput(0, squareMatrices(op));
       op.setOutput(1, op.shape(0).withoutAxis(-1));
     }},
    {"Qr", factorQr},
    {"Svd", factorSvd},
    {"SelfAdjointEigV2 Eig", Types{Named{"Tout"}}, eigenvalues},
};

}  // namespace

Family linearOps() { return kOps; }

}  // namespace shapewright::tensorflow
