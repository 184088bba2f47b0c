import { ints, scalar, tensor, zeros } from "../../support/onnx.js";
import { testOps } from "./table.js";

const TOKENS = "[b, s, 16]";
const hidden = zeros([16]);
const quantized = (type) => [type, scalar(1, "float32"), scalar(0, "uint8")];
const [, ...result] = quantized();
const cache = "[1, 2, 4, 8]";

const rows = [
  ["Gelu", [TOKENS], {}, TOKENS],
  ["QuickGelu", [TOKENS], {}, TOKENS],
  ["BiasGelu", [TOKENS, hidden], {}, TOKENS],
  ["FastGelu", [TOKENS, zeros([15])], {}, /16.*15|15.*16/],
  ["BiasSplitGelu", [TOKENS, hidden], { runs: false }, "[b, s, 8]"],
  ["SkipLayerNormalization", [TOKENS, TOKENS, hidden], {}, TOKENS],
  [
    "SkipSimplifiedLayerNormalization",
    [TOKENS, TOKENS, hidden],
    { runs: false },
    [TOKENS, "[b, s, 1]", "[b, s, 1]", TOKENS],
  ],
  [
    "EmbedLayerNormalization",
    ["int32[b, s]", "", "[9, 16]", "[9, 16]", "", hidden, hidden],
    {},
    [TOKENS, "int32[b]", TOKENS],
  ],
  ["Attention", [TOKENS, "[16, 48]", "[48]"], { num_heads: 2 }, TOKENS],
  ["Attention", [TOKENS, "[16, 40]", "[40]"], { num_heads: 2, qkv_hidden_sizes: [16, 16, 8] }, "[b, s, 8]"],
  ["Attention", [TOKENS, "[16, 48]", "[48]", "", "[2, b, 2, p, 8]"], { num_heads: 2 }, [TOKENS, "[2, b, 2, p + s, 8]"]],
  ["MultiHeadAttention", [TOKENS, "[b, n, 16]", "[b, n, 12]"], { num_heads: 2 }, "[b, s, 12]"],
  ["MultiHeadAttention", [TOKENS, "[b, 2, n, 8]", "[b, 2, n, 8]"], { num_heads: 2 }, TOKENS],
  ["MultiHeadAttention", ["[b, s, 2, 3, 8]"], { num_heads: 2, runs: false }, TOKENS],
  [
    "MultiHeadAttention",
    [TOKENS, TOKENS, TOKENS, "", "", "", "[b, 2, p, 8]", "[b, 2, p, 8]"],
    { num_heads: 2 },
    [TOKENS, "[b, 2, p + s, 8]", "[b, 2, p + s, 8]"],
  ],
  [
    "GroupQueryAttention",
    ["[1, 1, 64]", "", "", cache, cache, tensor("int32", [1], [4]), scalar(5, "int32")],
    { num_heads: 4, kv_num_heads: 2 },
    ["[1, 1, 32]", "[1, 2, 5, 8]", "[1, 2, 5, 8]"],
  ],
  [
    "GroupQueryAttention",
    ["[1, 1, 32]", "[1, 1, 16]", "[1, 1, 16]", cache, cache, tensor("int32", [1], [2]), scalar(3, "int32")],
    { num_heads: 4, kv_num_heads: 2 },
    ["[1, 1, 32]", cache, cache],
  ],
  ["RotaryEmbedding", [TOKENS, "int64[b, s]", "[9, 4]", "[9, 4]"], {}, TOKENS],
  [
    "MatMulNBits",
    [TOKENS, zeros([6, 1, 8], "uint8"), zeros([6])],
    { K: 16, N: 6, bits: 4, block_size: 16 },
    "[b, s, 6]",
  ],
  [
    "GatherBlockQuantized",
    [zeros([9, 8], "uint8"), "int64[b, s]", zeros([9, 1])],
    { bits: 4, block_size: 16, quantize_axis: 1 },
    TOKENS,
  ],
  ["FusedConv", ["[b, 4, n]", "[8, 4, 3]"], { activation: "Relu" }, "[b, 8, n - 2]"],
  ["NhwcMaxPool", ["uint8[b, h, w, 4]"], { kernel_shape: [3, 3], pads: [1, 1, 1, 1] }, "uint8[b, h, w, 4]"],
  ["FusedGemm", ["[n, 4]", "[3, 4]"], { transB: 1, activation: "Relu" }, "[n, 3]"],
  ["FusedMatMul", ["[b, 4, n]", "[b, m, 4]"], { transA: 1, transB: 1 }, "[b, n, m]"],
  ["FusedMatMul", ["[n, b, 4]", "[m, b, 4]"], { transBatchA: 1, transBatchB: 1, transB: 1 }, "[b, n, m]"],
  ["DynamicQuantizeMatMul", [TOKENS, ...quantized("uint8[16, 3]")], {}, "[b, s, 3]"],
  ["MatMulIntegerToFloat", ["uint8[n, 4]", "uint8[4, 3]", result[0], result[0]], {}, "[n, 3]"],
  ["QGemm", [...quantized("uint8[n, 4]"), ...quantized("uint8[4, 3]")], {}, "[n, 3]"],
  ["QGemm", [...quantized("uint8[n, 4]"), ...quantized("uint8[4, 3]"), "", ...result], {}, "uint8[n, 3]"],
  ["QLinearAdd", [...quantized("uint8[n, 1]"), ...quantized("uint8[m]"), ...result], {}, "uint8[n, m]"],
  ["QLinearSigmoid", [...quantized("uint8[n]"), ...result], {}, "uint8[n]"],
  ["QLinearConcat", [...result, ...quantized("uint8[n]"), ...quantized("uint8[m]")], { axis: 0 }, "uint8[m + n]"],
  ["QLinearWhere", ["bool[n, 1]", ...quantized("uint8[m]"), ...quantized("uint8[1]"), ...result], {}, "uint8[n, m]"],
  [
    "QLinearGlobalAveragePool",
    [...quantized("uint8[b, h, w, 4]"), ...result],
    { channels_last: 1 },
    "uint8[b, 1, 1, 4]",
  ],
  ["QLinearAveragePool", [...quantized("uint8[b, 4, n]"), ...result], { kernel_shape: [2] }, "uint8[b, 4, n - 1]"],
  [
    "QLinearConv",
    [...quantized("uint8[b, n, 4]"), ...quantized("uint8[8, 4, 3]"), ...result],
    { channels_last: 1 },
    "uint8[b, n - 2, 8]",
  ],
  ["CDist", ["[n, 4]", "[m, 4]"], { metric: "euclidean" }, "[n, m]"],
  ["ExpandDims", ["[n]", scalar(-1, "int32")], {}, "[n, 1]"],
  ["Pad", ["[n]", ints(1, 2)], {}, "[n + 3]"],
  ["CropAndResize", ["[b, 4, h, w]", "[n, 4]", "int32[n]", tensor("int32", [2], [2, 3])], {}, "[n, 4, 2, 3]"],
  ["UnfoldTensor", ["[b, n]"], { size: 3 }, "[b, n - 2, 3]"],
  ["Unique", ["[n]"], {}, ["[?]", "int64[n]", "int64[?]"]],
  ["MurmurHash3", ["int32[n]"], {}, "uint32[n]"],
];

testOps([
  ...rows.map(([op, ...rest]) => [`com.microsoft:${op}`, ...rest]),
  ["SimplifiedLayerNormalization", [TOKENS, hidden], {}, TOKENS],
]);
