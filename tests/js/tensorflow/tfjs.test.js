import assert from "node:assert/strict";
import { test } from "node:test";
import { Graph } from "shapewright";
import { call, constant, float, fn, graphDef, input, int64, op, toTfjs, type, zeros } from "../support/tensorflow.js";

const dimsOf = (graph, name) => graph.tensor(name).shape.dims;
const load = ({ model, files }) => Graph.load(JSON.stringify(model), { files });
const regrouped = (target = [-1, 2, 3]) =>
  op.Reshape(op.MatMul(input(["n", 4]).named("x"), zeros(4, 6)).named("dense"), target).named("y");

test("small constants are read from the shards, wherever those are cut", () => {
  for (const shardBytes of [1, 7, 100, 4096]) {
    const graph = load(toTfjs(graphDef(regrouped()), { shardBytes }));
    assert.equal(graph.format, "tfjs");
    assert.deepEqual(dimsOf(graph, "y"), ["x_0", 2, 3]);
  }
});

test("strings before a constant are measured", () => {
  const words = [constant("string", ["a", "héllo", ""]), constant("string", "b")];
  const converted = toTfjs(graphDef(regrouped(), words[0], op.Fill([5], 0).named("z"), words[1]), { shardBytes: 9 });
  assert.deepEqual([dimsOf(load(converted), "y"), dimsOf(load(converted), "z")], [["x_0", 2, 3], [5]]);
  const reversed = graphDef(regrouped(), ...words);
  reversed.node.reverse();
  assert.deepEqual(dimsOf(load(toTfjs(reversed, { shardBytes: 9 })), "y"), ["x_0", 2, 3]);
});

test("an int64 constant keeps its dtype, though it is stored in 32 bits", () => {
  const graph = load(toTfjs(graphDef(regrouped(int64([-1, 3]).named("target")))));
  assert.deepEqual([graph.tensor("target").dtype, dimsOf(graph, "y")], ["int64", ["2*x_0", 3]]);
});

test("a function's constants may be in the shards too", () => {
  const { model, files } = toTfjs(
    graphDef(
      call(
        fn(["float32"], ["float32"], (a) => op.Reshape(a, constant("int32", [0, 0]).named("function0/target"))),
        input([6]),
      ).named("y"),
    ),
  );
  delete model.modelTopology.library.function[0].nodeDef[0].attr.value.tensor.tensorContent;
  assert.deepEqual(dimsOf(load({ model, files }), "y"), [null, null]);
  model.weightsManifest = [
    { paths: ["more.bin"], weights: [{ name: "function0/target", shape: [2], dtype: "int32" }] },
  ];
  assert.deepEqual(
    dimsOf(load({ model, files: { "more.bin": new Uint8Array(Int32Array.of(3, 2).buffer) } }), "y"),
    [3, 2],
  );
});

test("quantised constants are restored", () => {
  for (const [sizes, quantization, stored] of [
    [constant("int32", [0, 0]), { dtype: "uint8", min: 1, scale: 0.4 }, Uint8Array.of(2, 10)],
    [float([0, 0]), { dtype: "uint16", min: -1, scale: 0.01 }, Uint16Array.of(300, 600)],
    [float([0, 0]), { dtype: "float16" }, Uint16Array.of(0x4000, 0x4500)],
  ]) {
    const { model } = toTfjs(
      graphDef(op.Zeros(op.Cast(sizes, { DstT: type("int32") }), { T: type("float32") }).named("y")),
    );
    model.weightsManifest[0].weights[0].quantization = quantization;
    assert.deepEqual(dimsOf(load({ model, files: { "shard1.bin": new Uint8Array(stored.buffer) } }), "y"), [2, 5]);
  }
});

test("with no shards it loads, and one warning names the files", () => {
  const graph = load({ model: toTfjs(graphDef(regrouped())).model });
  assert.deepEqual(dimsOf(graph, "dense"), ["x_0", 6]);
  assert.deepEqual(dimsOf(graph, "y"), [null, null, null]);
  assert.equal(graph.diagnostics.length, 1);
  assert.equal(graph.diagnostics[0].severity, "warning");
  assert.match(graph.diagnostics[0].message, /shard1\.bin/);
});

test("a shard that is cut short is refused", () => {
  const { model } = toTfjs(graphDef(regrouped()));
  assert.throws(() => load({ model, files: { "shard1.bin": new Uint8Array(5) } }), {
    code: "MALFORMED_MODEL",
    message: /shorter/,
  });
});

test("a signature's keys name tensors too, in either place that converters put it", () => {
  const y = regrouped();
  const { model, files } = toTfjs(graphDef(y), { signature: { outputs: { scores: y } } });
  const older = { ...model, signature: undefined, userDefinedMetadata: { signature: model.signature } };
  for (const each of [model, older]) assert.deepEqual(dimsOf(load({ model: each, files }), "scores"), ["x_0", 2, 3]);
});

test("indentation, CRLF and a BOM change nothing", () => {
  const { model, files } = toTfjs(graphDef(regrouped()));
  const saved = Buffer.from(`\uFEFF${JSON.stringify(model, null, "\t").replaceAll("\n", "\r\n")}\r\n`);
  assert.deepEqual(dimsOf(Graph.load(saved, { files }), "y"), ["x_0", 2, 3]);
});

test("a Keras layers model is told how to convert", () => {
  const config = { class_name: "Sequential", config: { layers: [] } };
  for (const model of [{ modelTopology: config }, { modelTopology: { model_config: config } }, config]) {
    assert.throws(() => load({ model }), {
      code: "UNSUPPORTED",
      message: /Keras layers model.*tensorflowjs_converter/,
    });
  }
});
