import { constant, float, input, op, pack, sizeOf, type, zeros } from "../support/tensorflow.js";
import { table } from "./table.js";

const image = (dtype) => input(["n", "h", "w", 4], dtype);
const planar = () => input(["n", 4, "h", "w"]);
const volume = () => input(["n", "t", "h", "w", 4]);
const same = { strides: [1, 2, 3, 1], padding: "SAME" };
const valid = { strides: [1, 2, 1, 1], padding: "VALID" };
const unit = { strides: [1, 1, 1, 1], padding: "VALID" };
const kernel = () => zeros(3, 5, 4, 6);

table("convolutions", [
  ["SAME", op.Conv2D(image(), kernel(), same), "float32[n, ceil(h / 2), ceil(w / 3), 6]"],
  ["VALID", op.Conv2D(image(), kernel(), valid), "float32[n, ceil((h - 2) / 2), w - 4, 6]"],
  [
    "EXPLICIT",
    op.Conv2D(image(), kernel(), { ...unit, padding: "EXPLICIT", explicit_paddings: [0, 0, 1, 2, 0, 3, 0, 0] }),
    "float32[n, h + 1, w - 1, 6]",
  ],
  ["dilated", op.Conv2D(image(), kernel(), { ...unit, dilations: [1, 3, 2, 1] }), "float32[n, h - 6, w - 8, 6]"],
  [
    "NCHW",
    op.Conv2D(planar(), kernel(), { strides: [1, 1, 2, 1], padding: "SAME", data_format: "NCHW" }),
    "float32[n, 6, ceil(h / 2), w]",
  ],
  ["grouped", op.Conv2D(image(), zeros(1, 1, 2, 6), unit), "float32[n, h, w, 6]"],
  ["wrong channels", op.Conv2D(image(), zeros(1, 1, 3, 6), unit), /4.*3|3.*4/],
  ["wrong rank", op.Conv2D(input(["h", "w", 4]), kernel(), unit), /rank|axes|dimensions/],
  [
    "with a bias",
    op._FusedConv2D(image(), kernel(), zeros(6), { ...valid, num_args: 1, fused_ops: ["BiasAdd"] }),
    "float32[n, ceil((h - 2) / 2), w - 4, 6]",
  ],
  ["multiplies channels", op.DepthwiseConv2dNative(image(), zeros(3, 3, 4, 2), unit), "float32[n, h - 2, w - 2, 8]"],
  [
    "three axes",
    op.Conv3D(volume(), zeros(2, 3, 3, 4, 6), { strides: [1, 1, 2, 1, 1], padding: "VALID" }),
    "float32[n, t - 1, ceil((h - 2) / 2), w - 2, 6]",
  ],
  [
    "to given sizes",
    op.Conv2DBackpropInput(pack(sizeOf(image(), 0), 8, 12, 4), kernel(), input(["n", 4, 4, 6]), same),
    "float32[n, 8, 12, 4]",
  ],
  [
    "to given spatial sizes",
    op.Conv2DBackpropInput([8, 12], kernel(), input(["n", 4, 4, 6]), same),
    "float32[n, 8, 12, 4]",
  ],
  ["to sizes that do not fit", op.Conv2DBackpropInput([1, 9, 12, 4], kernel(), zeros(1, 4, 4, 6), same), /4.*5|5.*4/],
  ["by rates", op.Dilation2D(image(), zeros(3, 3, 4), { ...unit, rates: [1, 2, 1, 1] }), "float32[n, h - 4, w - 2, 4]"],
  [
    "flattens patches",
    op.ExtractImagePatches(image(), { ...valid, ksizes: [1, 2, 3, 1], rates: [1, 1, 2, 1] }),
    "float32[n, floor(h / 2), w - 4, 24]",
  ],
]);

table("pooling", [
  ["SAME", op.MaxPool(image(), { ...same, ksize: [1, 3, 3, 1] }), "float32[n, ceil(h / 2), ceil(w / 3), 4]"],
  [
    "over channels",
    op.MaxPool(image(), { ksize: [1, 1, 1, 2], strides: [1, 1, 1, 2], padding: "VALID" }),
    "float32[n, h, w, 2]",
  ],
  [
    "NCHW",
    op.AvgPool(planar(), { ksize: [1, 1, 2, 2], strides: [1, 1, 2, 2], padding: "VALID", data_format: "NCHW" }),
    "float32[n, 4, floor(h / 2), floor(w / 2)]",
  ],
  [
    "window as tensors",
    op.MaxPoolV2(image(), [1, 3, 3, 1], [1, 2, 2, 1], { padding: "VALID" }),
    "float32[n, floor((h - 1) / 2), floor((w - 1) / 2), 4]",
  ],
  [
    "with indices",
    op.MaxPoolWithArgmax(image(), { ...unit, ksize: [1, 2, 2, 1] }),
    "float32[n, h - 1, w - 1, 4]",
    "int64[n, h - 1, w - 1, 4]",
  ],
  [
    "three axes",
    op.AvgPool3D(volume(), { ksize: [1, 2, 2, 2, 1], strides: [1, 2, 2, 2, 1], padding: "SAME" }),
    "float32[n, ceil(t / 2), ceil(h / 2), ceil(w / 2), 4]",
  ],
]);

const statistics = () => [zeros(4), zeros(4), zeros(4), zeros(4)];

table("layers", [
  ["NHWC", op.BiasAdd(image(), zeros(4)), "float32[n, h, w, 4]"],
  ["NCHW", op.BiasAdd(planar(), zeros(4), { data_format: "NCHW" }), "float32[n, 4, h, w]"],
  ["wrong length", op.BiasAdd(image(), zeros(3)), /4.*3|3.*4/],
  [
    "statistics",
    op.FusedBatchNormV3(image(), ...statistics(), { is_training: false }),
    "float32[n, h, w, 4]",
    "float32[4]",
    "float32[4]",
  ],
  [
    "loss and gradient",
    op.SoftmaxCrossEntropyWithLogits(input(["n", 5]), input(["n", 5])),
    "float32[n]",
    "float32[n, 5]",
  ],
  ["sums", op.L2Loss(image()), "float32[]"],
  [
    "steps",
    op.BlockLSTM(
      constant("int64", 1),
      input(["t", "n", 3]),
      input(["n", 2]),
      input(["n", 2]),
      zeros(5, 8),
      zeros(2),
      zeros(2),
      zeros(2),
      zeros(8),
    ),
    "float32[t, n, 2]",
    "float32[t, n, 2]",
  ],
  [
    "decodes",
    op.CTCGreedyDecoder(input(["t", "n", 5]), input(["n"], "int32")),
    "int64[?, 2]",
    "int64[?]",
    "int64[2]",
    "float32[n, 1]",
  ],
]);

const boxes = () => [input(["t", 4]), input(["t"]), 10, float(0.5), float(0)];

table("images", [
  ["gives floats", op.ResizeBilinear(image("uint8"), [8, 6]), "float32[n, 8, 6, 4]"],
  [
    "keeps the dtype",
    op.ResizeNearestNeighbor(image("uint8"), op.Mul(op.Slice(op.Shape(image()), [1], [2]), 2)),
    "uint8[n, 2 * h, 2 * w, 4]",
  ],
  ["for each box", op.CropAndResize(image(), input(["k", 4]), input(["k"], "int32"), [7, 5]), "float32[k, 7, 5, 4]"],
  [
    "to a size",
    op.ImageProjectiveTransformV3(image(), zeros(1, 8), [7, 5], float(0), { interpolation: "NEAREST" }),
    "float32[n, 7, 5, 4]",
  ],
  ["selects", op.NonMaxSuppressionV3(...boxes()), "int32[?]"],
  ["pads", op.NonMaxSuppressionV4(...boxes(), { pad_to_max_output_size: true }), "int32[10]", "int32[]"],
  ["with scores", op.NonMaxSuppressionV5(...boxes(), float(0)), "int32[?]", "float32[?]", "int32[]"],
  [
    "for each class",
    op.CombinedNonMaxSuppression(input(["n", "t", 1, 4]), input(["n", "t", 3]), 2, 10, float(0.5), float(0), {
      pad_per_class: true,
    }),
    "float32[n, 6, 4]",
    "float32[n, 6]",
    "float32[n, 6]",
    "int32[n]",
  ],
  ["three channels", op.DecodeJpeg(input([], "string"), { channels: 3 }), "uint8[?, ?, 3]"],
  ["channels as stored", op.DecodePng(input([], "string"), { dtype: type("uint16") }), "uint16[?, ?, ?]"],
]);
