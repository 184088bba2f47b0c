import { float, input, op, sizeOf, type, zeros } from "../support/tensorflow.js";
import { table } from "./table.js";

const x = (dtype) => input(["n", "t", 8], dtype);
const ids = (...dims) => input(dims, "int32");

table("element by element", [
  ...["Abs", "Erf", "Relu6", "Rsqrt", "Softmax", "ZerosLike"].map((name) => [
    "keeps the shape",
    op[name](x()),
    "float32[n, t, 8]",
  ]),
  ...["AddV2", "Atan2", "Pow", "SquaredDifference"].map((name) => [
    "broadcasts",
    op[name](input(["t", 1]), x()),
    "float32[n, t, 8]",
  ]),
  ["does not broadcast", op.Mul(x(), zeros(3)), /8.*3|3.*8/],
  ["compares", op.Less(x(), float(0)), "bool[n, t, 8]"],
  ["tolerates other shapes", op.Equal(zeros(2), zeros(3), { incompatible_shape_error: false }), "bool[]"],
  ["tests", op.IsNan(x()), "bool[n, t, 8]"],
  ["converts", op.Cast(x(), { DstT: type("float16") }), "float16[n, t, 8]"],
  ["joins", op.Complex(x(), x()), "complex64[n, t, 8]"],
  ["measures", op.ComplexAbs(x("complex64")), "float32[n, t, 8]"],
  ["sums", op.AddN(x(), x(), x(), { N: 3 }), "float32[n, t, 8]"],
  ["picks rows", op.Select(input(["n"], "bool"), x(), x()), "float32[n, t, 8]"],
  ["broadcasts", op.SelectV2(input(["t", 1], "bool"), input(["n", 1, 1]), zeros(8)), "float32[n, t, 8]"],
  [
    "quantises",
    op.QuantizeV2(x(), float(0), float(1), { T: type("quint8") }),
    "quint8[n, t, 8]",
    "float32[]",
    "float32[]",
  ],
]);

table("reductions", [
  ["one axis", op.Sum(x(), 1), "float32[n, 8]"],
  ["keeps axes", op.Mean(x(), [0, -1], { keep_dims: true }), "float32[1, t, 1]"],
  ["no axes", op.Max(x(), []), "float32[n, t, 8]"],
  ["all axes", op.All(x("bool"), op.Range(0, op.Rank(x()), 1)), "bool[]"],
  ["missing axis", op.Min(x(), 3), /axis/],
  ["int64", op.ArgMax(x(), -1), "int64[n, t]"],
  ["int32", op.ArgMin(x(), 0, { output_type: type("int32") }), "int32[t, 8]"],
  ["by a size", op.TopKV2(x(), sizeOf(ids("k"), 0)), "float32[n, t, k]", "int32[n, t, k]"],
  ["too many", op.TopKV2(x(), 9), /9/],
  ["drops the last axis", op.NthElement(x(), 2), "float32[n, t]"],
  ["of rows", op.InTopKV2(input(["n", 9]), ids("n"), 2), "bool[n]"],
  ["sorted", op.SegmentSum(input(["t", 8]), ids("t")), "float32[?, 8]"],
  ["constant ids", op.SegmentMax(input([3, "k"]), [0, 0, 4]), "float32[5, k]"],
  ["a range of ids", op.SegmentSum(input(["t", 8]), op.Range(0, sizeOf(ids("t"), 0), 1)), "float32[t, 8]"],
  ["ids that may be none", op.SegmentSum(input(["t", 8]), op.Fill(op.Shape(ids("t")), 3)), "float32[4*min(t, 1), 8]"],
  ["counted", op.UnsortedSegmentSum(x(), ids("n", "t"), 4), "float32[4, 8]"],
  ["bins", op.Bincount(ids("t"), 6, zeros(0)), "float32[6]"],
  ["bins for each row", op.DenseBincount(ids("n", "t"), 6, zeros(0)), "float32[n, 6]"],
  ["bins", op.HistogramFixedWidth(x(), float([0, 1]), 5), "int32[5]"],
]);

table("linear algebra", [
  ["plain", op.MatMul(input(["n", 8]), zeros(8, 5)), "float32[n, 5]"],
  [
    "transposed",
    op.MatMul(input([8, "n"]), input(["t", 8]), { transpose_a: true, transpose_b: true }),
    "float32[n, t]",
  ],
  ["inner sizes differ", op.MatMul(input(["n", 8]), zeros(7, 5)), /8.*7/],
  ["adjoint", op.BatchMatMulV2(x(), input([1, "k", 8]), { adj_y: true }), "float32[n, t, k]"],
  [
    "with a bias",
    op._FusedMatMul(input(["n", 8]), zeros(8, 5), zeros(5), { num_args: 1, fused_ops: ["BiasAdd"] }),
    "float32[n, 5]",
  ],
  ["with an ellipsis", op.Einsum(x(), zeros(8, 2, 4), { N: 2, equation: "...c,cde->...de" }), "float32[n, t, 2, 4]"],
  ["batched", op.MatrixDeterminant(input(["n", 3, 3])), "float32[n]"],
  ["batched", op.MatrixSolve(input(["n", 3, 3]), input(["n", 3, "k"])), "float32[n, 3, k]"],
  ["reduced", op.Qr(input(["h", "w"])), "float32[h, min(h, w)]", "float32[min(h, w), w]"],
  ["full", op.Svd(input(["h", "w"]), { full_matrices: true }), "float32[min(h, w)]", "float32[h, h]", "float32[w, w]"],
  ["with vectors", op.SelfAdjointEigV2(input(["n", 3, 3])), "float32[n, 3]", "float32[n, 3, 3]"],
]);

table("signals", [
  ["keeps the shape", op.FFT(x("complex64")), "complex64[n, t, 8]"],
  ["halves", op.RFFT(x(), [16]), "complex64[n, t, 9]"],
  ["halves the last axis", op.RFFT2D(x(), [4, 8]), "complex64[n, 4, 5]"],
  ["restores", op.IRFFT(x("complex64"), [14]), "float32[n, t, 14]"],
  [
    "frames",
    op.AudioSpectrogram(input(["h", 2]), { window_size: 6, stride: 2 }),
    "float32[2, floor((h - 6) / 2) + 1, 5]",
  ],
  ["coefficients", op.Mfcc(input([1, "t", 257]), 16000, { dct_coefficient_count: 10 }), "float32[1, t, 10]"],
]);
