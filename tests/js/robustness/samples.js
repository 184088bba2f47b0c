// Small valid models of every format, to damage. They also seed `npm run fuzz`.
import * as onnx from "../support/onnx.js";
import * as tf from "../support/tensorflow.js";
import * as lite from "../support/tflite.js";

function onnxSamples() {
  const { floats, ints, node, onnxModel, reference, scalar, subgraph, typed, zeros } = onnx;
  const network = onnxModel({
    inputs: { x: ["n", 3, "h", "w"] },
    initializers: {
      filter: zeros([2, 3, 2, 2]),
      scales: floats(1, 1, 2, 1.5),
      pads: ints(0, 0, 1, 1, 0, 0, 1, 1),
      zero: ints(0),
      two: ints(2),
      rest: ints(-1),
    },
    nodes: [
      node("Conv", ["x", "filter"], "a", { strides: [2, 2], pads: [1, 1, 1, 1] }),
      node("MaxPool", ["a"], "b", { kernel_shape: [2, 2], ceil_mode: 1 }),
      node("Resize", ["b", "", "scales"], "c"),
      node("Pad", ["c", "pads"], "d"),
      node("Shape", ["d"], "sizes"),
      node("Slice", ["sizes", "zero", "two"], "leading"),
      node("Concat", ["leading", "rest"], "target", { axis: 0 }),
      node("Reshape", ["d", "target"], "e"),
      node("Einsum", ["e", "e"], "f", { equation: "bik,bjk->bij" }),
      node("Split", ["f"], ["y", "z"], { axis: 1, num_outputs: 2 }),
    ],
  });
  const body = subgraph({
    inputs: ["i", "go", "state"],
    nodes: [
      node("If", ["flag"], "item", {
        then_branch: subgraph({ nodes: [node("Relu", ["x"], "kept")] }),
        else_branch: subgraph({ nodes: [node("Neg", ["x"], "negated")] }),
      }),
      node("local:Join", ["state", "item"], "next", { along: 0 }),
    ],
    outputs: ["go", "next", "item"],
  });
  const join = node("Concat", ["a", "b"], "c", { axis: reference("along") });
  const control = onnxModel({
    inputs: { x: ["n", 3], flag: typed("bool", []) },
    initializers: { trips: scalar(5) },
    nodes: [node("Loop", ["trips", "", "x"], ["y", "all"], { body })],
    functions: [{ op: "local:Join", inputs: ["a", "b"], outputs: ["c"], attributes: ["along"], nodes: [join] }],
  });
  return [network, control];
}

function tensorflowGraphs() {
  const { call, condV1, condV2, fn, graphDef, input, metaGraphDef, op, pack, savedModel, sizeOf, zeros } = tf;
  const image = input(["n", "h", "w", 3]);
  const features = op.Conv2D(image, zeros(2, 2, 3, 2), { strides: [1, 2, 2, 1], padding: "SAME" });
  const flat = op.Reshape(op.Transpose(features, [0, 3, 1, 2]), pack(sizeOf(image, 0), -1));
  const doubled = (a) => op.ConcatV2(a, a, 1, { N: 2 });
  const control = (loop, cond) => {
    const x = input(["n", 4]);
    const start = [0, cond(op.Greater(sizeOf(x, 0), 2), x, doubled, op.Abs)];
    const step = (i, state) => [op.AddV2(i, 1), op.Neg(state)];
    return loop(["int32", "float32"], start, (i) => op.Less(i, 3), step)[1];
  };
  const called = call(fn(["float32"], ["float32"], doubled), flat);
  return {
    graphs: [flat, control(tf.whileV1, condV1), control(tf.whileV2, condV2)].map((output) => graphDef(output)),
    saved: savedModel(metaGraphDef({ serving_default: { inputs: { image }, outputs: { called } } })),
  };
}

function tfliteSamples() {
  const { ints, node, pairs, scalar, tfliteModel, typed, zeros } = lite;
  const network = tfliteModel({
    inputs: { x: [-1, -1, 8, 3] },
    nodes: [
      node("CONV_2D", ["x", zeros([2, 2, 2, 3]), zeros([2])], "a", { padding: "SAME", stride_w: 2, stride_h: 2 }),
      node("PAD", ["a", pairs([0, 0], [1, 1], [1, 1], [0, 0])], "b"),
      node("STRIDED_SLICE", ["b", ints(0, 1), ints(0, -1), ints(1, 2)], "c", { end_mask: 1 }),
      node("RESHAPE", ["c", ints(-1, 12)], "d"),
      node("SPLIT", [scalar(1), "d"], ["y", "z"], { num_splits: 2 }),
    ],
    signatures: { serving_default: { inputs: { image: "x" }, outputs: { left: "y" } } },
  });
  const inputs = { i: typed("int32", []), state: [-1, 3] };
  const control = tfliteModel({
    inputs: { x: [-1, 3] },
    nodes: [node("WHILE", [scalar(0), "x"], inputs, { cond_subgraph_index: 1, body_subgraph_index: 2 })],
    subgraphs: [
      { inputs, nodes: [node("LESS", ["i", scalar(3)], { go: typed("bool", []) })] },
      {
        inputs,
        nodes: [
          node("ADD", ["i", scalar(1)], { j: typed("int32", []) }),
          node("CONCATENATION", ["state", zeros([1, 3])], "next", { axis: 0 }),
        ],
        outputs: ["j", "next"],
      },
    ],
  });
  return [network, control];
}

const { graphs, saved } = tensorflowGraphs();
const binary = (bytes) => ({ bytes: Buffer.from(bytes) });

/** Lists of `{ bytes, files? }`. */
export const SAMPLES = {
  onnx: onnxSamples().map(binary),
  tensorflow: [...graphs.map((graph) => tf.toBinary(graph)), tf.toBinary(saved, "SavedModel")].map(binary),
  text: graphs.map((graph) => binary(tf.toText(graph))),
  tfjs: graphs
    .map((graph) => tf.toTfjs(graph))
    .map(({ model, files }) => ({ ...binary(JSON.stringify(model)), files })),
  tflite: tfliteSamples().map(binary),
};

export const SHAPES = [
  "[batch, 3, floor((h + 1)/2), 2*w - 1]",
  "[min(n, 512), max(a, b, 1), broadcast(p, q), ceil(n/3) % 4]",
  '(if(n >= 2, n, 2*m), scale(h, 7, 10), "two words", ?)',
  "[(a + 1)*(b - 1), a**2 // b, (n == 1) + (n < m)]",
  "1x3xHxW",
];

/** Each is a pattern, a shape, and the size of the axis p. */
export const PATTERNS = [
  ["b (h p) w -> b h (p w)", [2, 6, 5], 3],
  ["... (p c) 1 -> c () ... p", [3, 2, 8, 1], 4],
];
