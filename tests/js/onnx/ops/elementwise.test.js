import { floats, ints, scalar, tensor, zeros } from "../../support/onnx.js";
import { testOps } from "./table.js";

const each = (ops, ...rest) => ops.split(/\s+/).map((op) => [op, ...rest]);

testOps([
  ...each(
    `Abs Acos Acosh Asin Asinh Atan Atanh Ceil Celu Clip Cos Cosh Elu Erf Exp Floor Gelu HardSigmoid HardSwish Hardmax
    Identity LeakyRelu Log LogSoftmax LpNormalization Mish Neg Reciprocal Relu Round Selu Shrink Sigmoid Sign Sin Sinh
    Softmax Softplus Softsign Sqrt Tan Tanh ThresholdedRelu Trilu`,
    ["[n, 3]"],
    {},
    "[n, 3]",
  ),
  ...each("Add Sub Mul Div Pow Min Max Sum", ["[n, 1, 3]", "[m, 1]"], {}, "[n, m, 3]"),
  ...each("Equal Less LessOrEqual Greater GreaterOrEqual", ["[n, 1]", "[m]"], {}, "bool[n, m]"),
  ...each("And Or Xor", ["bool[n, 1]", "bool[m]"], {}, "bool[n, m]"),
  ...each("BitwiseAnd BitwiseOr BitwiseXor Mod", ["int32[n, 1]", "int32[m]"], { fill: 1 }, "int32[n, m]"),
  ...each("IsNaN IsInf", ["[n]"], {}, "bool[n]"),
  ["Add", ["[n, 2]", "[4]"], {}, /\[n, 2\].*\[4\]/],
  ["Add", ["[2, 3, 4]", "[3]"], { opset: 6, broadcast: 1, axis: 1, runs: false }, "[2, 3, 4]"],
  ["Sum", ["[n, 1, 1]", "[m, 1]", "[3]"], {}, "[n, m, 3]"],
  ["Pow", ["[n]", "int64[]"], {}, "[n]"],
  ["PRelu", ["[b, 3, h, w]", zeros([3, 1, 1])], {}, "[b, 3, h, w]"],
  ["Where", ["bool[n, 1]", "int64[m]", scalar(0)], {}, "int64[n, m]"],
  ["Not", ["bool[n]"], {}, "bool[n]"],
  ["Cast", ["[n]"], { to: 6 }, "int32[n]"],
  ["CastLike", ["[n]", "float64[2]"], {}, "float64[n]"],
  ["BitCast", ["[n]"], { to: 6, opset: 26, runs: false }, "int32[n]"],
  ["Dropout", ["[n]"], {}, ["[n]", "bool[n]"]],
  ["Dropout", ["[n]"], { opset: 7 }, ["[n]", "[n]"]],
  ["CumSum", ["[n, 3]", scalar(1)], {}, "[n, 3]"],
  ["Softmax", ["[n, 3]"], { axis: 2 }, /axis/],

  ["QuantizeLinear", ["[n]", scalar(1, "float32")], {}, "uint8[n]"],
  ["QuantizeLinear", ["[n]", scalar(1, "float32"), scalar(0, "int8")], {}, "int8[n]"],
  ["QuantizeLinear", ["[n]", scalar(1, "float32")], { output_dtype: 22, runs: false }, "int4[n]"],
  ["DequantizeLinear", ["int8[n, 2]", floats(1, 1)], {}, "[n, 2]"],
  ["DequantizeLinear", ["int8[n, 3]", floats(1, 1)], {}, /3.*2|2.*3/],
  ["DequantizeLinear", ["int8[n]", tensor("float16", [], [0])], {}, "float16[n]"],
  ["DynamicQuantizeLinear", ["[n]"], {}, ["uint8[n]", "[]", "uint8[]"]],

  ["Constant", [], { value_ints: [1, 2, 3] }, "int64[3]"],
  ["Constant", [], { value_string: "a" }, "string[]"],
  ["ConstantOfShape", [ints(2, 0)], { value: tensor("int32", [1], [7]) }, "int32[2, 0]"],
  ["ConstantOfShape", ["int64[2]"], {}, "[?, ?]"],
  ["Range", [scalar(10), scalar(3), scalar(-2)], {}, "int64[4]"],
  ["Range", [0, 1, 0.3].map((value) => scalar(value, "float32")), {}, "[4]"],
  ["Range", [scalar(0), "int64[]", scalar(1)], {}, "int64[?]"],
  ["EyeLike", ["[n, m]"], { dtype: 7 }, "int64[n, m]"],
  ["RandomNormal", [], { shape: [2, 3], opset: 21 }, "[2, 3]"],
  ["RandomUniformLike", ["int32[n]"], { dtype: 11, opset: 21 }, "float64[n]"],
  ["Multinomial", ["[b, 4]"], { sample_size: 3, opset: 21 }, "int32[b, 3]"],
  ["OneHot", ["int64[n, 2]", scalar(9), floats(0, 1)], { axis: 1 }, "[n, 9, 2]"],
  ["OneHot", ["int64[n]", floats(3.5), ints(0, 1)], { runs: false }, "int64[n, 3]"],

  ["StringConcat", ["string[n, 1]", "string[m]"], {}, "string[n, m]"],
  ["RegexFullMatch", ["string[n]"], { pattern: "a" }, "bool[n]"],
  ["StringSplit", ["string[n]"], {}, ["string[n, ?]", "int64[n]"]],
  ["StringNormalizer", ["string[1, n]"], { stopwords: ["a"], runs: false }, "string[1, ?]"],
]);
