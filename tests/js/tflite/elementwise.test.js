import { constant, ints, longs, scalar, typed, zeros } from "../support/tflite.js";
import { REFUSED, testOps } from "./op_case.js";

const none = undefined;
const each = (ops, ...rest) => ops.split(/\s+/).map((op) => [op, ...rest]);
const bools = (...shape) => typed("bool", shape);
const integers = (...shape) => typed("int32", shape);
const needsFile = { needsFile: true };

testOps([
  ...each(
    `ABS CEIL COS ELU EXP FAKE_QUANT FLOOR GELU HARD_SWISH L2_NORMALIZATION LEAKY_RELU LOCAL_RESPONSE_NORMALIZATION LOG
     LOG_SOFTMAX LOGISTIC NEG RELU RELU6 RELU_0_TO_1 RELU_N1_TO_1 ROUND RSQRT SIGN SIN SOFTMAX SQRT SQUARE TANH ZEROS_LIKE`,
    [["n", "h", "w", 3]],
    none,
    "[n, h, w, 3]",
  ),
  ...each(
    "ADD SUB MUL DIV POW MINIMUM MAXIMUM SQUARED_DIFFERENCE FLOOR_DIV FLOOR_MOD PRELU",
    [
      ["n", "k", "t"],
      ["k", 1],
    ],
    none,
    "[n, k, t]",
  ),
  ...each("EQUAL NOT_EQUAL LESS LESS_EQUAL GREATER GREATER_EQUAL", [["n", 1], ["t"]], none, "bool [n, t]"),
  ...each("LOGICAL_AND LOGICAL_OR", [bools("n", 1), bools("t")], none, "bool [n, t]"),
  ...each("BITWISE_XOR RIGHT_SHIFT", [integers("n", 1), integers("t")], none, "int32 [n, t]"),
  ["ADD", [["n", 3], [4]], none, REFUSED],
  ["ADD", [[0, 3], [1]], none, "[0, 3]"],
  ["ADD_N", [["n"], ["n"], ["n"]], none, "[n]"],
  ["ADD_N", [[3], [1]], none, REFUSED],
  ["ATAN2", [["n"], ["n"]], none, "[n]"],
  ["LOGICAL_NOT", [bools("n")], none, "bool [n]"],
  ["SELECT", [bools("n"), ["n", "t"], ["n", "t"]], none, "[n, t]"],
  ["SELECT", [bools(), ["n", "t"], ["n", "t"]], none, "[n, t]"],
  ["SELECT", [bools("t"), ["n", "t"], ["n", "t"]], none, REFUSED],
  ["SELECT_V2", [bools("n", 1, "t"), ["k", 1], []], none, "[n, k, t]"],
  ["CUMSUM", [["n", "t"], scalar(-1)], none, "[n, t]"],
  ["BUCKETIZE", [["n", "t"]], { boundaries: [0] }, "int32 [n, t]"],

  ["CAST", [["n"]], { out_data_type: "int64" }, "int64 [n]"],
  ["CAST", [["n"]], none, "bool [n]", needsFile],
  ["QUANTIZE", [["n"]], none, "int8 [n]", needsFile],
  ["DEQUANTIZE", [typed("float16", ["n"])], none, "[n]"],
  ["DENSIFY", [{ ...zeros([4, 3]), isSparse: true }], none, "[4, 3]"],
  ["BITCAST", [["n"]], none, "uint8 [n, 4]", needsFile],
  ["BITCAST", [typed("int16", ["n", 2])], none, "int32 [n]", needsFile],
  ["BITCAST", [["n"]], none, "int32 [n]", needsFile],
  ...each("REAL IMAG COMPLEX_ABS", [typed("complex128", ["n"])], none, "float64 [n]"),
  ["RFFT2D", [["n", "h", "w"], ints(8, 16)], none, "complex64 [n, 8, 9]"],

  ...each("MEAN SUM REDUCE_MAX REDUCE_MIN REDUCE_PROD", [["n", "h", "w", 3], ints(1, -2)], {}, "[n, 3]"),
  ...each("REDUCE_ANY REDUCE_ALL", [bools("n", "t"), scalar(0)], { keep_dims: true }, "bool [1, t]"),
  ["SUM", [["n", "t", 3], ints(1, 1, -2)], {}, "[n, 3]"],
  ["SUM", [["n", "t"], ints()], {}, "[n, t]"],
  ["SUM", [["n", "t", 3], constant("int32", [1, 2], [0, 2])], {}, "[t]"],
  ["SUM", [[], ints(0)], {}, "[]"],
  ["SUM", [["t", 1], integers(1)], { keep_dims: true }, "[?, 1]"],
  ["SUM", [["n", "t"], ints(2)], {}, REFUSED],
  ["ARG_MAX", [["n", "t", 3], ints(-1)], { output_type: "int64" }, "int64 [n, t]"],
  ["ARG_MIN", [["n", "t", 3], longs(0)], { output_type: "int32" }, "int32 [t, 3]"],
  ["TOPK_V2", [["n", "t"], scalar(4)], none, ["[n, 4]", "int32 [n, 4]"]],
  ["TOPK_V2", [["n", "t"], integers()], none, ["[n, ?]", "int32 [n, ?]"]],
  ["TOPK_V2", [["n", 3], scalar(4)], none, REFUSED],

  ...each("RANDOM_UNIFORM RANDOM_STANDARD_NORMAL", [ints(2, 5)], none, "[2, 5]"),
  ["MULTINOMIAL", [["n", "t"], scalar(4)], none, "int64 [n, 4]"],
]);
