import { floats, ints, scalar, zeros } from "../../support/onnx.js";
import { testOps } from "./table.js";

const IMAGE = "[b, 4, h, w]";
const [scale, zero] = [scalar(1, "float32"), scalar(0, "uint8")];
const channels = zeros([4]);
const recurrent = (gates, directions) => [zeros([directions, gates * 6, 4]), zeros([directions, gates * 6, 6])];

testOps([
  ["Conv", [IMAGE, "[8, 4, 3, 3]"], {}, "[b, 8, h - 2, w - 2]"],
  ["Conv", [IMAGE, "[8, 2, 3, 1]"], { group: 2, dilations: [2, 1], pads: [2, 0, 2, 1] }, "[b, 8, h, w + 1]"],
  ["Conv", ["[b, 4, n]", "[8, 4, 5]"], { strides: [2], auto_pad: "SAME_UPPER" }, "[b, 8, floor((n + 1)/2)]"],
  ["Conv", [IMAGE, "[8, 3, 3, 3]"], {}, /4.*3/],
  ["Conv", ["[1, 4, 2]", "[8, 4, 3]"], {}, /2/],
  ["ConvInteger", ["uint8[b, 4, n]", "uint8[8, 4, 3]"], {}, "int32[b, 8, n - 2]"],
  [
    "QLinearConv",
    ["uint8[b, 4, n]", scale, zero, "uint8[8, 4, 3]", scale, zero, scale, zero],
    {},
    "uint8[b, 8, n - 2]",
  ],
  ["DeformConv", ["[1, 4, 5, 5]", "[8, 4, 2, 2]", "[1, 8, 4, 4]"], {}, "[1, 8, 4, 4]"],
  ["ConvTranspose", [IMAGE, "[4, 3, 2, 2]"], { strides: [2, 2], group: 2 }, "[b, 6, 2*h, 2*w]"],
  ["ConvTranspose", ["[b, 4, n]", "[4, 3, 3]"], { strides: [2], pads: [1, 1], output_padding: [1] }, "[b, 3, 2*n]"],
  ["ConvTranspose", ["[b, 4, 5]", "[4, 3, 3]"], { strides: [2], output_shape: [10] }, "[b, 3, 10]"],
  ["CausalConvWithState", ["[b, 4, n]", "[4, 1, 3]"], { opset: 27, runs: false }, ["[b, 4, n]", "[b, 4, 2]"]],
  ["MaxPool", ["[b, 4, n]"], { kernel_shape: [3], pads: [1, 1] }, ["[b, 4, n]", "int64[b, 4, n]"]],
  ["MaxPool", ["[1, 1, 12]"], { kernel_shape: [1], strides: [2], ceil_mode: 1 }, "[1, 1, 6]"],
  ["AveragePool", ["[1, 1, 1]"], { kernel_shape: [2], strides: [2] }, "[1, 1, 1]"],
  ["LpPool", ["[b, 4, n]"], { kernel_shape: [2], dilations: [2] }, "[b, 4, n - 2]"],
  ["GlobalAveragePool", [IMAGE], {}, "[b, 4, 1, 1]"],
  ["MaxUnpool", [IMAGE, "int64[b, 4, h, w]"], { kernel_shape: [2, 2], strides: [2, 2] }, "[b, 4, 2*h, 2*w]"],
  ["MaxRoiPool", [IMAGE, "[n, 5]"], { pooled_shape: [2, 3], opset: 21 }, "[n, 4, 2, 3]"],
  ["RoiAlign", [IMAGE, "[n, 4]", "int64[n]"], { output_height: 2, output_width: 3, opset: 21 }, "[n, 4, 2, 3]"],
  ["GridSample", [IMAGE, "[b, n, m, 2]"], {}, "[b, 4, n, m]"],
  ["AffineGrid", ["[2, 2, 3]", ints(2, 4, 5, 6)], {}, "[2, 5, 6, 2]"],
  ["Col2Im", ["[b, 12, 16]", ints(5, 5), ints(2, 2)], {}, "[b, 3, 5, 5]"],
  ["NonMaxSuppression", ["[b, n, 4]", "[b, 2, n]", ints(3)], {}, "int64[?, 3]"],
  ["ImageDecoder", ["uint8[n]"], { pixel_format: "Grayscale", runs: false }, "uint8[?, ?, 1]"],

  ["BatchNormalization", [IMAGE, channels, channels, channels, channels], {}, IMAGE],
  ["BatchNormalization", [IMAGE, ...Array(4).fill(channels)], { training_mode: 1 }, [IMAGE, "[4]", "[4]"]],
  ["InstanceNormalization", [IMAGE, zeros([3]), zeros([3])], {}, /4.*3|3.*4/],
  ["GroupNormalization", [IMAGE, channels, channels], { num_groups: 2 }, IMAGE],
  ["LayerNormalization", ["[b, n, 4]", channels], {}, ["[b, n, 4]", "[b, n, 1]", "[b, n, 1]"]],
  ["RMSNormalization", ["[b, n, 4]", channels], {}, "[b, n, 4]"],
  ["LRN", [IMAGE], { size: 3 }, IMAGE],

  ["MatMul", ["[b, 1, n, 4]", "[3, 4, m]"], {}, "[b, 3, n, m]"],
  ["MatMul", ["[4]", "[b, 4, m]"], {}, "[b, m]"],
  ["MatMul", ["[n, 4]", "[5, m]"], {}, /\[n, 4\].*\[5, m\]/],
  ["MatMulInteger", ["uint8[n, 4]", "int8[4, 2]"], {}, "int32[n, 2]"],
  ["QLinearMatMul", ["uint8[n, 4]", scale, zero, "uint8[4, 2]", scale, zero, scale, zero], {}, "uint8[n, 2]"],
  ["Gemm", ["[4, n]", "[3, 4]", "[3]"], { transA: 1, transB: 1 }, "[n, 3]"],
  ["Einsum", ["[b, n, 4]", "[b, m, 4]"], { equation: "bik, bjk -> bij" }, "[b, n, m]"],
  ["Einsum", ["[b, n, 4]", "[4, m]"], { equation: "...ij,jk" }, "[b, n, m]"],
  ["Det", ["[b, 3, 3]"], {}, "[b]"],
  ["ReduceMean", [IMAGE], { axes: [2, 3], opset: 17 }, "[b, 4, 1, 1]"],
  ["ReduceMean", [IMAGE, ints(-1)], { keepdims: 0 }, "[b, 4, h]"],
  ["ReduceSum", [IMAGE], { keepdims: 0 }, "[]"],
  ["ReduceSum", [IMAGE, ints()], { noop_with_empty_axes: 1 }, IMAGE],
  ["ArgMax", ["[b, n]"], { axis: 1, keepdims: 0 }, "int64[b]"],
  ["NegativeLogLikelihoodLoss", ["[b, 4, n]", "int64[b, n]"], { reduction: "none" }, "[b, n]"],
  ["SoftmaxCrossEntropyLoss", ["[b, 4]", "int64[b]"], {}, ["[]", "[b, 4]"]],

  ["RNN", ["[n, b, 4]", ...recurrent(1, 1)], { hidden_size: 6 }, ["[n, 1, b, 6]", "[1, b, 6]"]],
  ["GRU", ["[b, n, 4]", ...recurrent(3, 1)], { layout: 1, runs: false }, ["[b, n, 1, 6]", "[b, 1, 6]"]],
  [
    "LSTM",
    ["[n, b, 4]", ...recurrent(4, 2)],
    { hidden_size: 6, direction: "bidirectional" },
    ["[n, 2, b, 6]", "[2, b, 6]", "[2, b, 6]"],
  ],
  ["LSTM", ["[n, 2, 4]", ...recurrent(4, 1), "", "", "[1, 3, 6]"], { hidden_size: 6 }, /3.*2|2.*3/],

  ["Attention", ["[b, 4, s, 8]", "[b, 2, n, 8]", "[b, 2, n, 6]"], {}, "[b, 4, s, 6]"],
  [
    "Attention",
    ["[b, s, 32]", "[b, s, 16]", "[b, s, 12]", "", "[b, 2, p, 8]", "[b, 2, p, 6]"],
    { q_num_heads: 4, kv_num_heads: 2 },
    ["[b, s, 24]", "[b, 2, p + s, 8]", "[b, 2, p + s, 6]", "[b, 4, s, p + s]"],
  ],
  [
    "LinearAttention",
    ["[b, s, 32]", "[b, s, 16]", "[b, s, 12]"],
    { q_num_heads: 4, kv_num_heads: 2, update_rule: "linear", opset: 27, runs: false },
    ["[b, s, 24]", "[b, 2, 8, 6]"],
  ],
  ["RotaryEmbedding", ["[b, 2, s, 8]", "[9, 4]", "[9, 4]", "int64[b, s]"], {}, "[b, 2, s, 8]"],

  ["DFT", ["[b, n, 1]"], { onesided: 1 }, "[b, floor(n/2) + 1, 2]"],
  ["DFT", ["[b, n, m, 2]", scalar(8)], { opset: 17 }, "[b, 8, m, 2]"],
  ["DFT", ["[b, n, 2]"], { onesided: 1, inverse: 1 }, "[b, 2*n - 2, 1]"],
  ["STFT", ["[b, w, 1]", scalar(2), floats(1, 1, 1, 1)], {}, "[b, floor(w/2) - 1, 3, 2]"],
  ["HannWindow", [scalar(9)], {}, "[9]"],
  ["MelWeightMatrix", [scalar(4), scalar(16), scalar(8000), scale, scalar(3000, "float32")], {}, "[9, 4]"],
]);
