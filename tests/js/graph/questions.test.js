import assert from "node:assert/strict";
import { test } from "node:test";
import { Graph } from "shapewright";
import { floats, ints, node, onnxModel, scalar, typed, zeros } from "../support/onnx.js";

const halve = (input, output) => node("Conv", [input, "w"], output, { strides: [2, 2], pads: [1, 1, 1, 1] }, output);

/** Halves an image three times, and adds the last level back to the one before. */
const pyramid = onnxModel({
  inputs: { x: ["batch", 3, "h", "w_"] },
  initializers: { w: zeros([3, 3, 3, 3]), twice: floats(1, 1, 2, 2) },
  nodes: [
    halve("x", "a"),
    node("Relu", ["a"], "relu"),
    halve("relu", "b"),
    halve("b", "c"),
    node("Resize", ["c", "", "twice"], "up", {}, "up"),
    node("Add", ["b", "up"], "y", {}, "skip"),
  ],
  outputs: ["y"],
});

const textsOf = (graph) => graph.constraints.map(({ text }) => text);

function loads(bytes, options) {
  try {
    Graph.load(bytes, options).dispose();
    return true;
  } catch (error) {
    assert.equal(error.code, "SHAPE_MISMATCH");
    return false;
  }
}

test("constraints are a few lines in plain words, with exceptions kept", () => {
  assert.deepEqual(Graph.load(pyramid, { dims: { w_: 8 } }).constraints, [
    {
      node: "skip",
      text: "h must leave a remainder of 5, 6, 7 or 0 when divided by 8, or be at most 4",
      symbols: ["h"],
    },
  ]);
});

test("constraints tell of least sizes, broadcasts and constant targets", () => {
  const graph = Graph.load(
    onnxModel({
      inputs: { audio: ["batch", 1, "samples"], tokens: ["seq"], mask: ["total"], other: ["n"] },
      initializers: { w: zeros([1, 1, 400]), table: zeros([16000]), target: ints(1, 1, 1), axis: ints(2) },
      nodes: [
        node("Conv", ["audio", "w"], "frames"),
        node("ReduceMax", ["frames", "axis"], "peak"),
        node("Reshape", ["peak", "target"], "flat", {}, "head"),
        node("Add", ["tokens", "table"], "placed"),
        node("Add", ["mask", "other"], "both"),
      ],
      outputs: ["flat"],
    }),
  );
  assert.deepEqual(textsOf(graph), [
    'batch must be 1: the target of Reshape "head" is a constant',
    "samples must be at least 400",
    "seq must be 16000 or 1",
    "total must equal n, unless either is 1",
  ]);
  assert.deepEqual(graph.nearestSizes("seq", { seq: 9000 }), { below: 1, above: 16000 });
  assert.deepEqual(
    graph.check({ batch: 2, samples: 10, seq: 1 }).map(({ node }) => node),
    ["frames_node", "head"],
  );
});

test("a constraint that ties sizes together leaves out what both sides share", () => {
  const inputs = { a: ["n + past + seq"], b: ["n + total"] };
  const nodes = [
    node("Unsqueeze", ["a", "zero"], "x"),
    node("Unsqueeze", ["b", "zero"], "y"),
    node("Concat", ["x", "y"], "z", { axis: 0 }),
  ];
  const { constraints } = Graph.load(onnxModel({ inputs, initializers: { zero: ints(0) }, nodes }));
  assert.deepEqual(constraints, [
    { node: "z_node", text: "total must equal past + seq", symbols: ["total", "past", "seq"] },
  ]);
});

test("validSizes and check agree with inferring each size afresh", () => {
  const graph = Graph.load(pyramid);
  const sizes = Array.from({ length: 40 }, (_, i) => i + 1);
  const expected = sizes.filter((h) => loads(pyramid, { dims: { h, w_: 16 } }));
  assert.ok(expected.length > 10 && expected.length < 30);
  assert.deepEqual(graph.validSizes("h", { from: 1, to: 40, given: { w_: 16 } }), expected);
  assert.deepEqual(
    sizes.filter((h) => graph.check({ h, w_: 16 }).length === 0),
    expected,
  );
  assert.deepEqual(graph.validSizes("h", { to: 40, given: { w_: 9 } }), []);
});

test("an error names the node, both shapes, the input axis and the nearest sizes", () => {
  const message = /Add "skip".*\[1, 3, 5, 4\] and \[1, 3, 6, 4\].*axis 2 of input "x" \(18\).* 16 and 21\./;
  const fault = { code: "SHAPE_MISMATCH", node: "skip", message };
  assert.throws(() => Graph.load(pyramid, { inputs: { x: [1, 3, 18, 16] } }), fault);
  assert.throws(() => Graph.load(pyramid).with({ dims: { batch: 1, h: 18, w_: 16 } }), fault);
  assert.match(Graph.load(pyramid).check({ batch: 1, h: 18, w_: 16 })[0].message, message);
  const collected = Graph.load(pyramid, { inputs: { x: [1, 3, 18, 16] }, onConflict: "collect" });
  assert.match(collected.diagnostics[0].message, message);
  assert.equal(collected.getTensorNumDims("y"), -1);
});

test("a check says when part of the model is hidden from it", () => {
  const after = (first) =>
    Graph.load(
      onnxModel({
        inputs: { x: ["n"] },
        initializers: { to: ints(4) },
        nodes: [first, node("Reshape", ["m", "to"], "y")],
        outputs: ["y"],
      }),
    ).check({ n: 8 });
  for (const op of ["Mystery", "NonZero"]) {
    assert.deepEqual(
      after(node(op, ["x"], "m")).map(({ severity }) => severity),
      ["warning"],
      op,
    );
  }
});

test("a position table limits the length of a range that indexes it", () => {
  const model = onnxModel({
    inputs: { ids: typed("int64", ["seq"]) },
    initializers: { zero: scalar(0), one: scalar(1), table: zeros([1024, 2]) },
    nodes: [
      node("Size", ["ids"], "n"),
      node("Range", ["zero", "n", "one"], "at"),
      node("Gather", ["table", "at"], "y"),
    ],
    outputs: ["y"],
  });
  assert.deepEqual(textsOf(Graph.load(model)), ["seq must be at most 1024"]);
  assert.equal(loads(model, { dims: { seq: 1025 } }), false);
});

test("explain lists the nodes that change a dimension, for formulas and for numbers", () => {
  const dimsOf = (options) => {
    const { inputs, steps } = Graph.load(pyramid, options).explain("up", -2);
    assert.deepEqual(
      inputs.map(({ name, axis }) => [name, axis]),
      [["x", 2]],
    );
    assert.deepEqual(
      steps.map((step) => step.node),
      ["a", "b", "c", "up"],
    );
    return steps.map(({ dim }) => dim);
  };
  assert.deepEqual(dimsOf(), ["floor((h + 1)/2)", "floor((h + 3)/4)", "floor((h + 7)/8)", "2*floor((h + 7)/8)"]);
  assert.deepEqual(dimsOf({ inputs: { x: [1, 3, 16, 16] } }), [8, 4, 2, 4]);
});

test("with infers again under merged options, and leaves the first graph alone", () => {
  const first = Graph.load(pyramid, { inputs: { x: ["b", 3, "rows", "columns"] }, dims: { b: 2 } });
  const second = first.with({ dims: { rows: 32 } });
  second.identity("y", { name: "more" });
  assert.equal(String(second.getTensorShape("more")), "[2, 3, 8, 2*floor((columns + 7)/8)]");
  assert.deepEqual(first.symbols, ["rows", "columns"]);
  assert.throws(() => first.tensor("more"), { code: "NOT_FOUND" });
  first.dispose();
  assert.deepEqual(second.with({ inputs: { x: [1, 3, 8, 8] }, outputs: ["a"] }).outputs[0].shape.dims, [1, 3, 4, 4]);
});

test("a misspelt name lists the real ones", () => {
  const graph = Graph.load(pyramid);
  const notFound = (call, message) => assert.throws(call, { code: "NOT_FOUND", message });
  notFound(() => graph.check({ height: 1 }), /"batch", "h", "w_"/);
  notFound(() => graph.validSizes("H"), /"h"/);
  notFound(() => graph.with({ dims: { H: 1 } }), /"h"/);
  notFound(() => graph.with({ inputs: { X: [] } }), /"x"/);
  notFound(() => graph.with({ values: { X: 1 } }), /"x"/);
  notFound(() => graph.with({ outputs: ["Y"] }), /"y"/);
  notFound(() => graph.with({ dim: {} }), /dims/);
});
