// Random uses of ops. A step takes the graph and a float tensor `{ name, shape }`, whose shape is the one it has at the
// sizes for which the graph is being grown. It returns the name of a float tensor, or nothing if it does not apply.
import { elementCount, floats, ints, scalar, tensor, zeros } from "../../support/onnx.js";

const END = 2n ** 63n - 1n;

const ranked = (low, high, step) => (g, x) =>
  x.shape.length >= low && x.shape.length <= high ? step(g, x, x.shape.length) : undefined;
const withAxes = (step) => ranked(1, 5, step);
const spatial = (step) => ranked(3, 4, (g, x, rank) => step(g, x, rank - 2));
const positive = (g, x) => g.add("Max", [g.formula(x), ints(1)]);
const nearly = (g, size) => (g.int(0, 9) === 0 ? size + 1 : size);

function windowAttributes(g, kernel) {
  const autoPad = g.pick(undefined, undefined, "VALID", "SAME_UPPER", "SAME_LOWER");
  // With SAME, onnxruntime has no kernels for dilations, or for windows that leave gaps.
  const isSame = autoPad?.startsWith("SAME");
  return {
    auto_pad: autoPad,
    strides: g.maybe(kernel.map((size) => g.int(1, isSame ? size : 3))),
    dilations: isSame ? undefined : g.maybe(kernel.map(() => g.int(1, 2))),
    pads: autoPad ? undefined : g.maybe([...kernel, ...kernel].map((size) => g.int(0, size - 1))),
  };
}

/** A tensor like `x`, but with a size changed by a slice, so that the two agree at some sizes only. */
function relative(g, x) {
  const axis = ints(g.axis(x.shape.length));
  return g.add("Slice", [x.name, ints(0), g.flip() ? ints(g.int(1, 9)) : g.sizeOf(x), axis]);
}

export const STEPS = {
  conv: spatial((g, x, count) => {
    const kernel = g.list(count, () => g.int(1, 4));
    const group = g.pick(1, x.shape[1]);
    const weight = zeros([group * g.int(1, 2), nearly(g, x.shape[1] / group), ...kernel]);
    return g.add("Conv", [x.name, weight], { group, ...windowAttributes(g, kernel) });
  }),
  convTranspose: spatial((g, x, count) => {
    const kernel = g.list(count, () => g.int(1, 4));
    const attributes = windowAttributes(g, kernel);
    const padding = g.maybe(attributes.strides?.map((stride) => g.int(0, stride - 1)));
    const weight = zeros([nearly(g, x.shape[1]), g.int(1, 2), ...kernel]);
    const group = g.pick(1, weight.shape[0]);
    return g.add("ConvTranspose", [x.name, weight], { ...attributes, group, output_padding: padding });
  }),
  pool: spatial((g, x, count) => {
    const kernel = g.list(count, () => g.int(1, 4));
    const attributes = { kernel_shape: kernel, ceil_mode: g.flip(), ...windowAttributes(g, kernel) };
    return g.add(g.pick("MaxPool", "AveragePool", "LpPool"), [x.name], attributes);
  }),
  globalPool: spatial((g, x) => g.add(g.pick("GlobalMaxPool", "GlobalAveragePool"), [x.name])),
  normalization: spatial((g, x) => {
    const channels = zeros([nearly(g, x.shape[1])]);
    return g.pick(
      () => g.add("InstanceNormalization", [x.name, channels, channels]),
      () => g.add("BatchNormalization", [x.name, channels, channels, channels, channels]),
      () => g.add("LayerNormalization", [x.name, zeros([nearly(g, x.shape.at(-1))])]),
    )();
  }),
  resizeByScales: ranked(4, 4, (g, x) => {
    const scale = () => g.pick(0.5, 0.7, 1, 1.1, 1.5, 2, 1 / 3, 5 / 7);
    return g.add("Resize", [x.name, "", floats(1, 1, scale(), scale())]);
  }),
  resizeToSizes: ranked(4, 4, (g, x) => {
    const sizes = g.vector(g.list(2, () => (g.flip() ? g.int(1, 9) : positive(g, x))));
    const policy = g.pick(undefined, undefined, "not_larger", "not_smaller");
    return g.add("Resize", [x.name, "", "", sizes], { axes: [2, 3], keep_aspect_ratio_policy: policy });
  }),
  blocks: ranked(4, 4, (g, x) => g.add(g.pick("DepthToSpace", "SpaceToDepth"), [x.name], { blocksize: 2 })),
  slice: withAxes((g, x, rank) => {
    const axes = g.axes(rank).slice(0, 2);
    const bound = () => (g.int(0, 3) ? g.pick(g.int(-9, 9), g.int(-3, 3), 0, END, -END) : g.formula(x));
    const [starts, ends] = g.list(2, () => g.vector(axes.map(bound)));
    return g.add("Slice", [x.name, starts, ends, ints(...axes), ints(...axes.map(() => g.pick(1, 1, 2, 3, -1, -2)))]);
  }),
  pad: withAxes((g, x, rank) => {
    const amount = () => (g.int(0, 3) ? g.int(-1, 3) : g.formula(x));
    const mode = g.pick("constant", "constant", "edge", "reflect");
    return g.add("Pad", [x.name, g.vector(g.list(2, amount)), "", ints(g.axis(rank))], { mode });
  }),
  reshape: withAxes((g, x, rank) => {
    const kept = g.list(g.int(0, rank - 1), (i) =>
      g.pick(
        () => 0,
        () => x.shape[i],
        () => g.sizeOf(x, i),
      )(),
    );
    const rest = g.pick([-1], [-1, g.int(1, 3)], [2, -1], [elementCount(x.shape.slice(kept.length))]);
    return g.add("Reshape", [x.name, g.vector([...kept, ...rest])], { allowzero: g.int(0, 5) ? 0 : 1 });
  }),
  reshapeByFormula: withAxes((g, x) => g.add("Reshape", [x.name, g.vector([positive(g, x), -1])])),
  flatten: withAxes((g, x, rank) => g.add("Flatten", [x.name], { axis: g.int(-rank, rank) })),
  transpose: withAxes((g, x, rank) => g.add("Transpose", [x.name], { perm: g.maybe(g.shuffled(rank)) })),
  squeeze: withAxes((g, x, rank) =>
    g.add("Squeeze", [x.name, ints(x.shape.includes(1) ? x.shape.indexOf(1) : g.axis(rank))]),
  ),
  unsqueeze: ranked(0, 4, (g, x, rank) => g.add("Unsqueeze", [x.name, ints(g.axis(rank + 1))])),
  reduce: withAxes((g, x, rank) =>
    g.add(g.pick("ReduceSum", "ReduceMax", "ReduceL2"), [x.name, g.maybe(ints(...g.axes(rank)))], {
      keepdims: g.flip(),
      noop_with_empty_axes: g.flip(),
    }),
  ),
  argMax: withAxes((g, x, rank) =>
    g.add("Cast", [g.add("ArgMax", [x.name], { axis: g.axis(rank), keepdims: g.flip() })], { to: 1 }),
  ),
  broadcast: withAxes((g, x, rank) => {
    const constant = zeros(x.shape.slice(g.int(0, rank)).map((size) => g.pick(1, 1, size)));
    return g.add(g.pick("Add", "Mul", "Max"), [x.name, g.flip() ? constant : relative(g, x)]);
  }),
  expand: ranked(1, 4, (g, x, rank) => {
    const sizes = x.shape.map((size, i) => (g.flip() ? g.pick(1, 1, size) : g.sizeOf(x, g.int(0, 4) ? i : undefined)));
    return g.add("Expand", [x.name, g.vector([2, ...sizes].slice(g.int(0, rank)))]);
  }),
  tile: withAxes((g, x, rank) => g.add("Tile", [x.name, ints(...g.list(rank, () => g.pick(1, 1, 2)))])),
  concat: withAxes((g, x, rank) => g.add("Concat", [x.name, relative(g, x), x.name], { axis: g.axis(rank) })),
  split: withAxes((g, x, rank) => {
    const axis = g.axis(rank);
    const count = g.int(2, 3);
    if (g.flip()) return g.pick(...g.addMany("Split", [x.name], { axis, num_outputs: count }, count));
    const first = g.int(1, 3);
    const second = g.flip() ? x.shape.at(axis) - first : g.add("Sub", [g.sizeOf(x, axis), ints(first)]);
    return g.pick(...g.addMany("Split", [x.name, g.vector([first, second])], { axis }, 2));
  }),
  gather: ranked(1, 4, (g, x, rank) => {
    const indices = g.pick(scalar(g.int(-4, 4)), ints(0, g.int(-4, 4)), tensor("int64", [2, 1], [g.int(0, 3), -1]));
    return g.add("Gather", [x.name, indices], { axis: g.axis(rank) });
  }),
  gatherRange: withAxes((g, x, rank) => {
    const range = g.add("Range", [scalar(0), g.add("Squeeze", [g.sizeOf(x)]), scalar(g.int(1, 2))]);
    return g.add("Gather", [x.name, range], { axis: g.axis(rank) });
  }),
  topK: withAxes((g, x, rank) => {
    const k = g.flip() ? ints(g.int(1, 4)) : g.formula(x);
    return g.addMany("TopK", [x.name, k], { axis: g.axis(rank) }, 2)[0];
  }),
  matMul: withAxes((g, x) => {
    const inner = nearly(g, x.shape.at(-1));
    const other = g.pick(zeros([inner]), zeros([inner, 3]), zeros([2, inner, 3]), x.name);
    return g.add("MatMul", [x.name, other]);
  }),
  gemm: ranked(2, 2, (g, x) => {
    const [transA, transB] = [g.flip(), g.flip()];
    const inner = nearly(g, x.shape[1 - transA]);
    const bias = g.pick(undefined, zeros([3]), zeros([x.shape[transA], 1]));
    return g.add("Gemm", [x.name, zeros(transB ? [3, inner] : [inner, 3]), bias], { transA, transB });
  }),
  einsum: ranked(2, 4, (g, x) => {
    const equation = g.pick("...ij,...kj->...ik", "...ij,...ij->...i", "i...,i...->...", "...ij,...jk");
    return g.add("Einsum", [x.name, x.name], { equation });
  }),
  range: withAxes((g, x) => {
    const bound = () => (g.flip() ? scalar(g.int(-3, 9)) : g.add("Squeeze", [g.formula(x)]));
    return g.add("Cast", [g.add("Range", [bound(), bound(), scalar(g.pick(1, 1, 2, 3, -1, -2))])], { to: 1 });
  }),
  constantOfShape: withAxes((g, x) => g.add("ConstantOfShape", [g.vector(g.list(g.int(1, 3), () => g.formula(x)))])),
  sequence: ranked(1, 4, (g, x, rank) => {
    const sequence = g.add("SplitToSequence", [x.name], { axis: g.axis(rank) });
    if (g.flip()) return g.add("SequenceAt", [sequence, scalar(g.int(-2, 2))]);
    return g.add("ConcatFromSequence", [sequence], { axis: g.axis(rank), new_axis: g.flip() });
  }),
};
