import { constant, float, input, int64, op, pack, shape, sizeOf, type, types, zeros } from "../support/tensorflow.js";
import { table } from "./table.js";

const x = () => input(["n", "t", 8]);
const image = () => input(["n", "h", "w", 3]);
const ids = (...dims) => input(dims, "int32");
const using = (tensor, build) => build(tensor);
/** Shows a value as a shape. */
const filled = (dims) => op.Fill(dims, float(0));

const cast = (tensor, dtype) => op.Cast(tensor, { DstT: type(dtype) });
const rounded = (factor) => cast(op.Round(op.Mul(cast(sizeOf(x(), 1), "float32"), float(factor))), "int32");

table("shapes as values", [
  ["int32", op.Shape(x()), "int32[3]"],
  ["int64", op.Shape(x(), { out_type: type("int64") }), "int64[3]"],
  ["no rank", op.Shape(input(null)), "int32[?]"],
  ["two tensors", op.ShapeN(x(), image(), { N: 2 }), "int32[3]", "int32[4]"],
  ["of Shape", filled(op.Shape(x())), "float32[n, t, 8]"],
  ["of Size and Rank", filled(pack(op.Size(x()), op.Rank(image()))), "float32[8 * n * t, 4]"],
  ["of a reversed shape", filled(op.ReverseV2(op.Shape(x()), [0])), "float32[8, t, n]"],
  ["of a gathered shape", filled(op.GatherV2(op.Shape(x()), [1, 1, 0], 0)), "float32[t, t, n]"],
  ["of a sliced shape", filled(op.ConcatV2(op.Slice(op.Shape(x()), [1], [-1]), [2], 0, { N: 2 })), "float32[t, 8, 2]"],
  ["of a product", filled(op.Prod(op.Shape(x()), [0], { keep_dims: true })), "float32[8 * n * t]"],
  ["of an unpacked shape", filled(pack(op.Unpack(op.Shape(x()), { num: 3 }).out(1))), "float32[t]"],
  [
    "of floor division",
    filled(pack(op.FloorDiv(sizeOf(x(), 1), 3), op.FloorMod(op.Neg(sizeOf(x(), 1)), 4))),
    "float32[floor(t / 3), (4 - (t % 4)) % 4]",
  ],
  [
    "of a scaled size",
    filled(
      pack(op.Cast(op.Mul(op.Cast(sizeOf(x(), 1), { DstT: type("float32") }), float(0.5)), { DstT: type("int32") })),
    ),
    "float32[floor(t / 2)]",
  ],
  [
    "of a choice",
    using(sizeOf(x(), 1), (t) => filled(pack(op.SelectV2(op.Greater(t, 10), 10, t)))),
    "float32[min(t, 10)]",
  ],
  [
    "of a rounded size",
    filled(pack(rounded(1.5), rounded(0.4))),
    "float32[2 * floor((3 * t + 2) / 4) - (t % 4 === 2), floor(0.4 * t + 0.5)]",
  ],
  [
    "of a size rounded by adding a half",
    filled(pack(cast(op.AddV2(op.Mul(cast(sizeOf(x(), 1), "float32"), float(0.4)), float(0.5)), "int32"))),
    "float32[floor(0.4 * t + 0.5)]",
  ],
  [
    "of a mean and a squared difference",
    filled(pack(op.Mean(op.Shape(x()), 0), op.SquaredDifference(sizeOf(x(), 0), 3))),
    "float32[floor((n + t + 8) / 3), (n - 3) ** 2]",
  ],
  ["of strides", filled(op.Cumprod(op.Shape(x()), 0, { exclusive: true, reverse: true })), "float32[8 * t, 8, 1]"],
  ["of offsets", filled(op.ConcatOffset(1, op.Shape(x()), op.Shape(x()), { N: 2 }).out(1)), "float32[0, t, 0]"],
  [
    "of shifted sizes",
    filled(op.RightShift(op.LeftShift(op.Shape(x()), 1), 2)),
    "float32[floor(n / 2), floor(t / 2), 4]",
  ],
  ["of BroadcastArgs", filled(op.BroadcastArgs(op.Shape(x()), [4, 1, 1, 1])), "float32[4, n, t, 8]"],
  ["of a permuted layout", filled(op.DataFormatVecPermute(op.Shape(image()))), "float32[n, 3, h, w]"],
  ["of unknown sizes", filled(ids(2)), "float32[?, ?]"],
  ["to a size", op.Range(1, sizeOf(x(), 1), 3), "int32[ceil((t - 1) / 3)]"],
  ["of floats", op.Range(float(0), float(1), float(0.25)), "float32[4]"],
  ["counts", op.LinSpace(float(0), float(1), sizeOf(x(), 1)), "float32[t]"],
]);

table("forwarding", [
  ["several", op.IdentityN(x(), ids("k"), { T: types("float32", "int32") }), "float32[n, t, 8]", "int32[k]"],
  ["refines", op.EnsureShape(op.Reshape(x(), ids(3)), { shape: shape([null, null, 8]) }), "float32[?, ?, 8]"],
  ["conflicts", op.EnsureShape(x(), { shape: shape([null, null, 9]) }), /8.*9|9.*8/],
  [
    "keeps its default",
    op.PlaceholderWithDefault(zeros(2, 3), { dtype: type("float32"), shape: shape([null, 3]) }),
    "float32[2, 3]",
  ],
  ["to a narrower type", op.Bitcast(x(), { type: type("uint8") }), "uint8[n, t, 8, 4]"],
  ["to a wider type", op.Bitcast(input(["n", 2]), { type: type("float64") }), "float64[n]"],
]);

table("layout", [
  ["stretches", op.Reshape(x(), [-1, 4]), "float32[2 * n * t, 4]"],
  ["to a computed target", using(x(), (a) => op.Reshape(a, pack(sizeOf(a, 0), -1))), "float32[n, 8 * t]"],
  ["of nothing", op.Reshape(input([3, 0, 4]), [0, -1]), "float32[0, 12]"],
  ["to a fed target", op.Reshape(x(), ids(2)), "float32[?, ?]"],
  ["wrong count", op.Reshape(input([3, 7]), [2, -1]), /\[3, 7\]/],
  ["permutes", op.Transpose(image(), [0, 3, 1, 2]), "float32[n, 3, h, w]"],
  ["by an inverse", op.Transpose(image(), op.InvertPermutation([0, 3, 1, 2])), "float32[n, w, 3, h]"],
  ["repeats an axis", op.Transpose(x(), [0, 1, 1]), /axis|permutation/],
  ["from the end", op.ExpandDims(x(), -1), "float32[n, t, 8, 1]"],
  ["named axes", op.Squeeze(input(["n", 1, 1]), { squeeze_dims: [-1] }), "float32[n, 1]"],
  ["all axes", op.Squeeze(input([1, 4, 1])), "float32[4]"],
  ["a wide axis", op.Squeeze(x(), { squeeze_dims: [2] }), /8/],
  ["axis last", op.ConcatV2(x(), input(["n", "k", 8]), -2, { N: 2 }), "float32[n, t + k, 8]"],
  ["axis first", op.Concat(2, x(), x(), { N: 2 }), "float32[n, t, 16]"],
  ["unequal sides", op.ConcatV2(x(), input(["n", "t", 9]), 0, { N: 2 }), /8.*9/],
  ["inner axis", op.Pack(x(), x(), { N: 2, axis: -2 }), "float32[n, t, 2, 8]"],
  ["inner axis", op.Unpack(input(["n", 2, "t"]), { num: 2, axis: 1 }), "float32[n, t]", "float32[n, t]"],
  ["wrong count", op.Unpack(x(), { num: 2, axis: 2 }), /8/],
  ["evenly", op.Split(-1, x(), { num_split: 2 }), "float32[n, t, 4]", "float32[n, t, 4]"],
  ["unevenly", op.Split(-1, x(), { num_split: 3 }), /8/],
  [
    "with -1",
    op.SplitV(x(), [2, -1, 1], 1, { num_split: 3 }),
    "float32[n, 2, 8]",
    "float32[n, t - 3, 8]",
    "float32[n, 1, 8]",
  ],
  ["by a size", op.Tile(x(), pack(1, 2, sizeOf(ids("k"), 0))), "float32[n, 2 * t, 8 * k]"],
  ["to a shape", op.BroadcastTo(zeros(8), op.Shape(x())), "float32[n, t, 8]"],
  [
    "both sides",
    op.Pad(x(), [
      [0, 0],
      [1, 2],
      [0, 3],
    ]),
    "float32[n, t + 3, 11]",
  ],
  [
    "to a fixed length",
    using(input(["t"]), (a) => op.PadV2(a, pack(pack(0, op.Sub(32, sizeOf(a, 0)))), float(1))),
    "float32[32]",
  ],
  [
    "reflects",
    op.MirrorPad(
      input(["h", "w"]),
      [
        [1, 1],
        [2, 2],
      ],
      { mode: "REFLECT" },
    ),
    "float32[h + 2, w + 4]",
  ],
  ["NHWC", op.DepthToSpace(input(["n", "h", "w", 8]), { block_size: 2 }), "float32[n, 2 * h, 2 * w, 2]"],
  ["NCHW", op.SpaceToDepth(input(["n", 3, 8, 4]), { block_size: 2, data_format: "NCHW" }), "float32[n, 12, 4, 2]"],
  ["pads", op.SpaceToBatchND(input(["n", 7, 3]), [2], [[1, 0]]), "float32[2 * n, 4, 3]"],
  [
    "crops",
    op.BatchToSpaceND(
      input([4, "h", "w", 3]),
      [2, 2],
      [
        [0, 1],
        [2, 0],
      ],
    ),
    "float32[1, 2 * h - 1, 2 * w - 2, 3]",
  ],
  [
    "square blocks",
    op.SpaceToBatch(
      input(["n", 4, 6, 3]),
      [
        [0, 0],
        [1, 1],
      ],
      { block_size: 2 },
    ),
    "float32[4 * n, 2, 4, 3]",
  ],
]);

const strided = (begin, end, strides, masks = {}) => op.StridedSlice(x(), begin, end, strides, masks);

table("slices", [
  ["to the end", op.Slice(x(), [0, 2, 1], [-1, -1, 4]), "float32[n, t - 2, 4]"],
  ["past the end", op.Slice(x(), [0, 0, 6], [-1, -1, 4]), /8/],
  ["clamps", strided([0, 2], [1, 10], [1, 1]), "float32[1, min(t, 10) - 2, 8]"],
  [
    "begin and end masks",
    strided([9, 9], [0, 0], [1, 2], { begin_mask: 3, end_mask: 3 }),
    "float32[n, ceil(t / 2), 8]",
  ],
  ["backwards", strided([0, -2], [0, 0], [1, -3], { begin_mask: 1, end_mask: 3 }), "float32[n, ceil((t - 1) / 3), 8]"],
  ["shrinks", strided([0, -1], [0, 0], [1, 1], { end_mask: 1, shrink_axis_mask: 2 }), "float32[n, 8]"],
  ["ellipsis", strided([0, 1], [0, 4], [1, 1], { ellipsis_mask: 1 }), "float32[n, t, 3]"],
  [
    "new axes",
    strided([0, 0, 0], [0, 0, 0], [1, 1, 1], { new_axis_mask: 5, ellipsis_mask: 2 }),
    "float32[1, n, t, 8, 1]",
  ],
  ["shrinks out of range", strided([0, 8], [0, 9], [1, 1], { ellipsis_mask: 1, shrink_axis_mask: 2 }), /8/],
]);

table("indexing", [
  ["rows", op.Gather(zeros(10, 4), ids("n", "t")), "float32[n, t, 4]"],
  ["inner axis", op.GatherV2(x(), ids("k", 2), -2), "float32[n, k, 2, 8]"],
  ["batch_dims", op.GatherV2(x(), ids("n", "k"), 2, { batch_dims: 1 }), "float32[n, t, k]"],
  ["negative batch_dims", op.GatherV2(x(), ids("n", "k"), 1, { batch_dims: -1 }), "float32[n, k, 8]"],
  ["slices", op.GatherNd(x(), ids("k", 2)), "float32[k, 8]"],
  ["out of range", op.GatherNd(zeros(2, 3), [[1, 3]]), /at least 4, but is 3/],
  ["out of range, ignored", op.GatherNd(zeros(2, 3), [[1, 3]], { bad_indices_policy: "IGNORE" }), "float32[1]"],
  ["into a shape", op.ScatterNd(ids("k", 1), input(["k", 8]), pack(sizeOf(x(), 1), 8)), "float32[t, 8]"],
  ["in place", op.TensorScatterUpdate(x(), ids("k", 2), input(["k", 8])), "float32[n, t, 8]"],
  ["last axis", op.OneHot(ids("n", "t"), 5, float(1), float(0)), "float32[n, t, 5]"],
  ["first axis", op.OneHot(ids("n"), sizeOf(x(), 1), 1, 0, { axis: 0 }), "int32[t, n]"],
  ["counts", op.Where(input(["n", "t"], "bool")), "int64[?, 2]"],
  [
    "padded back",
    using(op.Where(input([9], "bool")), (found) => op.Pad(found, pack(pack(0, op.Sub(9, sizeOf(found, 0))), [0, 0]))),
    "int64[9, 1]",
  ],
  ["with counts", op.UniqueWithCounts(ids("t"), { out_idx: type("int64") }), "int32[?]", "int64[t]", "int64[?]"],
  ["along an axis", op.UniqueV2(ids("t", 3), int64([0])), "int32[?, 3]", "int32[t]"],
  ["of data", op.ListDiff(ids("t"), ids("k")), "int32[?]", "int32[?]"],
  ["of constants", op.ListDiff([0, 1, 2, 3], [1]), "int32[3]", "int32[3]"],
  ["rows", op.DynamicPartition(input(["t", 8]), ids("t"), { num_partitions: 2 }), "float32[?, 8]", "float32[?, 8]"],
  ["constant indices", op.DynamicStitch([0, 2], 1, input([2, "k"]), input(["k"]), { N: 2 }), "float32[3, k]"],
  ["of a stitched shape", filled(op.DynamicStitch([0, 1, 2], [1], op.Shape(x()), [1], { N: 2 })), "float32[n, 1, 8]"],
  ["searches rows", op.UpperBound(input(["n", "t"]), input(["n", "k"])), "int32[n, k]"],
  ["of a list", op.UnravelIndex(ids("k"), [4, 5]), "int32[2, k]"],
]);

table("diagonals", [
  ["of a vector", op.Diag(input(["t"])), "float32[t, t]"],
  ["of a matrix", op.DiagPart(input(["t", "t"])), "float32[t]"],
  ["batched", op.MatrixDiag(input(["n", "t"])), "float32[n, t, t]"],
  ["offset", op.MatrixDiagV3(input(["n", "t"]), 1, -1, -1, float(0)), "float32[n, t + 1, t + 1]"],
  ["main", op.MatrixDiagPartV3(input(["n", "h", "w"]), 0, float(0)), "float32[n, min(h, w)]"],
  ["band", op.MatrixDiagPartV3(input(["n", "h", "w"]), [-1, 1], float(0)), "float32[n, 3, min(h, w)]"],
]);

table("random numbers", [
  ["of a shape", op.RandomUniform(op.Shape(x()), { dtype: type("float32") }), "float32[n, t, 8]"],
  ["integers", op.RandomUniformInt([2, 3], int64(0), int64(9)), "int64[2, 3]"],
  ["stateless", op.StatelessRandomNormal([4], int64([1, 2])), "float32[4]"],
  ["for each alpha", op.RandomGamma([4], input(["k"])), "float32[4, k]"],
  ["samples", op.Multinomial(input(["n", 5]), 3), "int64[n, 3]"],
  ["key and counter", op.StatelessRandomGetKeyCounter(constant("int32", [1, 2])), "uint64[1]", "uint64[2]"],
]);
