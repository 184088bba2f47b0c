import assert from "node:assert/strict";
import { test } from "node:test";
import { Graph } from "shapewright";
import {
  call,
  fn,
  graphDef,
  input,
  metaGraphDef,
  op,
  savedModel,
  shape,
  toBinary,
  toText,
  type,
} from "../support/tensorflow.js";

const dimsOf = (graph, name) => graph.tensor(name).shape.dims;

function exported() {
  const floats = { dtype: type("float32") };
  const kernel = op.VarHandleOp({ ...floats, shape: shape([8, 5]) });
  const dense = fn(["float32", "resource"], ["float32"], (a, v) => op.MatMul(a, op.ReadVariableOp(v, floats)));
  const features = input(["batch", 8]).named("serving_default_features");
  const ids = input([3], "int32").named("count_ids");
  const restore = op.RestoreFromNowhere(input([], "string").named("saver_filename"));
  return metaGraphDef(
    {
      count: { inputs: { ids }, outputs: { total: op.Sum(ids, 0) } },
      serving_default: { inputs: { features }, outputs: { logits: call(dense, features, kernel).named("call") } },
    },
    restore,
  );
}

for (const [title, source, format] of [
  ["a binary SavedModel", toBinary(savedModel(exported()), "SavedModel"), "savedmodel"],
  ["a text SavedModel", toText(savedModel(exported()), "SavedModel"), "savedmodel"],
  ["a SavedModel with no schema version", toBinary({ metaGraphs: [exported()] }, "SavedModel"), "savedmodel"],
  ["a binary MetaGraphDef", toBinary(exported(), "MetaGraphDef"), "tensorflow"],
  ["a text MetaGraphDef", toText(exported(), "MetaGraphDef"), "tensorflow"],
  ["a MetaGraphDef with no info", toBinary({ ...exported(), metaInfoDef: null }, "MetaGraphDef"), "tensorflow"],
]) {
  test(`${title} serves its default signature, and nothing else`, () => {
    const graph = Graph.load(source);
    assert.equal(graph.format, format);
    assert.deepEqual(graph.diagnostics, []);
    assert.equal(graph.inputs.length, 1);
    for (const name of ["logits", "call", "call:0"]) assert.deepEqual(dimsOf(graph, name), ["features_0", 5]);
  });
}

const bytes = toBinary(savedModel(exported()), "SavedModel");

test("an input goes by its key or by its tensor's name", () => {
  for (const name of ["features", "serving_default_features", "serving_default_features:0"]) {
    assert.deepEqual(dimsOf(Graph.load(bytes, { inputs: { [name]: ["n", 8] } }), "logits"), ["n", 5]);
  }
});

test("another signature can be chosen, and a misspelt one lists the real ones", () => {
  assert.deepEqual(dimsOf(Graph.load(bytes, { signature: "count" }), "total"), []);
  assert.throws(() => Graph.load(bytes, { signature: "cuont" }), {
    code: "NOT_FOUND",
    message: /"count", "serving_default"/,
  });
  assert.throws(() => Graph.load(toBinary(graphDef(input([1]))), { signature: "count" }), { code: "NOT_FOUND" });
});

test("the graph tagged for serving is preferred", () => {
  const training = { metaInfoDef: { tags: ["train"] }, graphDef: graphDef(input([1])) };
  assert.deepEqual(dimsOf(Graph.load(toBinary(savedModel(training, exported()), "SavedModel")), "logits"), [
    "features_0",
    5,
  ]);
});

test("a key wins over an unrelated node of the same name", () => {
  const x = input([2, 3]);
  const hidden = op.Relu(x).named("output");
  const meta = metaGraphDef({ serving_default: { inputs: { x }, outputs: { output: op.Sum(hidden, 0) } } });
  const graph = Graph.load(toBinary(savedModel(meta), "SavedModel"));
  assert.deepEqual(dimsOf(graph, "output"), [3]);
  assert.deepEqual(dimsOf(graph, "output:0"), [2, 3]);
});

test("a signature may feed a tensor in the middle of the graph", () => {
  const pixels = op.DecodeJpeg(input([], "string"));
  const meta = metaGraphDef({ serving_default: { inputs: { pixels }, outputs: { y: op.Max(pixels, 2) } } });
  const graph = Graph.load(toBinary(savedModel(meta), "SavedModel"), { inputs: { pixels: ["h", "w", 3] } });
  assert.deepEqual(dimsOf(graph, "y"), ["h", "w"]);
});
