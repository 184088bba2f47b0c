import assert from "node:assert/strict";
import { test } from "node:test";
import { Graph } from "shapewright";
import { external, ints, node, onnx, onnxModel, tensor, zeros } from "../support/onnx.js";
import { execute, feed } from "../support/onnxruntime.js";
import { load } from "./load.js";

const MODEL = {
  inputs: { x: ["batch", 1, "h", 4] },
  initializers: { w: tensor("float32", [2, 1, 1, 1], [2, -3]), target: ints(0, -1) },
  nodes: [node("Conv", ["x", "w"], "t", { strides: [2, 2] }), node("Reshape", ["t", "target"], "y")],
  outputs: { y: ["batch", "features"] },
};

/** The stored shapes by name, read by an independent decoder. */
function storedShapes(bytes) {
  const { input, output, valueInfo } = onnx.ModelProto.decode(bytes).graph;
  const entries = [...input, ...output, ...valueInfo].map(({ name, type }) => [
    name,
    type.tensorType.shape?.dim.map((dim) => (dim.value === "dimValue" ? Number(dim.dimValue) : dim.dimParam || null)),
  ]);
  const shapes = Object.fromEntries(entries);
  assert.equal(Object.keys(shapes).length, entries.length, "a tensor is described twice");
  return shapes;
}

test("a saved model has every inferred shape, static or named", () => {
  assert.deepEqual(storedShapes(load(MODEL).save()), {
    x: ["batch", 1, "h", 4],
    t: ["batch", 2, "floor((h + 1)/2)", 2],
    y: ["batch", "4*floor((h + 1)/2)"],
  });
  assert.deepEqual(storedShapes(load(MODEL, { dims: { batch: 1, h: 5 } }).save()), {
    x: [1, 1, 5, 4],
    t: [1, 2, 3, 2],
    y: [1, 12],
  });
});

test("onnxruntime gives the same outputs from the saved model", async () => {
  const feeds = { x: feed("float32", [3, 1, 5, 4], (i) => i) };
  const expected = await execute(onnxModel(MODEL), feeds);
  for (const dims of [{}, { batch: 3, h: 5 }])
    assert.deepEqual(await execute(load(MODEL, { dims }).save(), feeds), expected);
});

test("saving a saved model changes nothing", () => {
  const saved = load({ ...MODEL, inputs: { x: ["batch size", 1, "p2o.Dim.0", 4] } }).save();
  assert.deepEqual(storedShapes(saved).x, ["batch size", 1, "p2o.Dim.0", 4]);
  assert.deepEqual(Graph.load(saved).save(), saved);
});

test("all but the shapes is kept, unknown fields and external data included", () => {
  const dim = [{ dimParam: "n", denotation: "DATA_BATCH" }, { dimValue: 64 }];
  const original = onnxModel({
    initializers: { w: external("float32", [64, 900], { location: "w.bin", offset: 16 }), b: zeros([900]) },
    nodes: [node("Gemm", ["x", "w", "b"], "y")],
    outputs: { y: ["n", 900] },
    graphFields: {
      docString: "a graph",
      input: [
        { name: "x", docString: "an input", type: { denotation: "TEXT", tensorType: { elemType: 1, shape: { dim } } } },
      ],
    },
    modelFields: { producerName: "someone", metadataProps: [{ key: "k", value: "v" }] },
  });
  const unknownFields = [0xf8, 0x07, 0x2a, 0xf3, 0x07, 0x08, 0x01, 0xf4, 0x07];
  const bytes = Uint8Array.from([...original, ...unknownFields]);
  assert.deepEqual(Graph.load(bytes).save(), bytes);

  const fixed = Graph.load(bytes, { dims: { n: 2 } }).save();
  assert.deepEqual([...fixed.subarray(-unknownFields.length)], unknownFields);
  const [before, after] = [bytes, fixed].map((model) => onnx.ModelProto.decode(model).toJSON());
  before.graph.input[0].type.tensorType.shape.dim[0] = { dimValue: "2", denotation: "DATA_BATCH" };
  before.graph.output[0].type.tensorType.shape.dim[0] = { dimValue: "2" };
  assert.deepEqual(after, before);
});

test("a stored shape that cannot be checked stays only while the inputs agree with it", () => {
  const model = {
    inputs: { x: ["n", 3] },
    nodes: [node("acme:Mystery", ["x"], "t"), node("Relu", ["x"], "y")],
    valueInfo: { t: ["n", 6] },
  };
  assert.deepEqual(storedShapes(load(model, { dims: { n: 2 } }).save()).t, ["n", 6]);
  assert.equal(storedShapes(load(model, { inputs: { x: [2, 4] } }).save()).t, undefined);
});
