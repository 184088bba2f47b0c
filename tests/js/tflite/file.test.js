import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { Graph, ShapewrightError } from "shapewright";
import { BUILTINS, constant, ints, node, scalar, tfliteModel, typed, zeros } from "../support/tflite.js";

const shapeOf = (graph, name) => graph.getTensorShape(name).dims;
const names = (records) => records.map(({ name }) => name);
const flatten = { inputs: { x: [-1, 2, 3] }, nodes: [node("RESHAPE", ["x", ints(-1, 6)], { y: [1, 6] })] };

test("a dynamic size is a symbol, not the 1 that the file shows", () => {
  const graph = Graph.load(tfliteModel(flatten));
  assert.equal(graph.format, "tflite");
  assert.deepEqual(shapeOf(graph, "y"), ["x_0", 6]);
  assert.deepEqual(names(graph.nodes), ["y"]);
});

test("a resized input changes the shapes that the file stores", () => {
  assert.deepEqual(shapeOf(Graph.load(tfliteModel(flatten), { inputs: { x: [4, 3, 3] } }), "y"), [6, 6]);
});

test("an input with no shape is a scalar only in a file that predates has_rank", () => {
  const model = (hasRank) => ({
    inputs: { x: typed("float32"), other: typed("float32", [2], { hasRank }) },
    nodes: [node("ABS", ["x"], "y")],
  });
  assert.deepEqual(shapeOf(Graph.load(tfliteModel(model(false))), "y"), []);
  assert.equal(shapeOf(Graph.load(tfliteModel(model(true))), "y"), null);
});

test("the op is found in either opcode field", () => {
  for (const opcodeField of ["old", "new"]) {
    assert.equal(Graph.load(tfliteModel({ ...flatten, opcodeField })).nodes[0].op, "RESHAPE");
  }
  assert.equal(Graph.load(tfliteModel({ inputs: { x: [2] }, nodes: [node("GELU", ["x"], "y")] })).nodes[0].op, "GELU");
});

test("every builtin that the interpreter runs has a rule, apart from StableHLO", () => {
  const neverRun = /^(STABLEHLO_|CUSTOM|DELEGATE|CONCAT_EMBEDDINGS|PLACEHOLDER)/;
  for (const op of BUILTINS.filter((name) => !neverRun.test(name))) {
    const graph = new Graph();
    try {
      graph.addNode({ dialect: "tflite", op, inputs: [graph.placeholder("x")] });
    } catch (error) {
      assert.match(error.code, /MALFORMED_MODEL|INVALID_ARGUMENT/, op);
    }
    assert.deepEqual(graph.diagnostics, [], op);
  }
});

test("buffers stored past the flatbuffer are read, and missed when cut off", () => {
  const bytes = tfliteModel({ ...flatten, buffersAt: 4096 });
  assert.deepEqual(shapeOf(Graph.load(bytes), "y"), ["x_0", 6]);
  assert.throws(() => Graph.load(bytes.subarray(0, 4100)), { code: "MALFORMED_MODEL" });
});

test("a sparse tensor has its dense shape, and its buffer is not taken for its elements", () => {
  const sparse = { ...ints(3, 2), shape: [2], isSparse: true };
  const nodes = [node("DENSIFY", [sparse], { dense: typed("int32") }), node("RESHAPE", ["x", sparse], "y")];
  const graph = Graph.load(tfliteModel({ inputs: { x: [6] }, nodes }));
  assert.deepEqual(shapeOf(graph, "dense"), [2]);
  assert.deepEqual(shapeOf(graph, "y"), [null, null]);
});

test("the stored type of a quantised op's output is kept", () => {
  const nodes = [node("FULLY_CONNECTED", ["x", zeros([5, 8], "int8"), null], { y: typed("int16") }, {})];
  assert.equal(Graph.load(tfliteModel({ inputs: { x: typed("int8", [1, 8]) }, nodes })).tensor("y").dtype, "int16");
});

test("tensors with no name, or the same name, can each be addressed", () => {
  const named = (name) => typed("float32", undefined, { name });
  const graph = Graph.load(
    tfliteModel({
      inputs: { x: [1] },
      nodes: [
        node("CONCATENATION", ["x", "x"], { a: named("") }, {}),
        node("CONCATENATION", ["a", "a"], { b: named("out") }, {}),
        node("CONCATENATION", ["b", "b"], { c: named("out_2") }, {}),
        node("CONCATENATION", ["c", "c"], { d: named("out") }, {}),
      ],
    }),
  );
  const sizes = Object.fromEntries(graph.tensors.map(({ name, shape }) => [name, shape.size]));
  assert.deepEqual(sizes, { x: 1, tensor_1: 2, out_2_2: 4, out_2: 8, out: 16 });
});

test("a signature picks the subgraph, and its keys name tensors", () => {
  const bytes = tfliteModel({
    ...flatten,
    subgraphs: [{ inputs: { "serve_a:0": [5] }, nodes: [node("ABS", ["serve_a:0"], "call:0")] }],
    signatures: {
      flatten: { inputs: { pixels: "x" } },
      serving_default: { subgraph: 1, inputs: { a: "serve_a:0" }, outputs: { magnitude: "call:0" } },
    },
  });
  assert.deepEqual(shapeOf(Graph.load(bytes, { inputs: { a: [7] } }), "magnitude"), [7]);
  assert.deepEqual(shapeOf(Graph.load(bytes, { signature: "flatten", inputs: { pixels: [2, 2, 3] } }), "y"), [2, 6]);
  assert.throws(() => Graph.load(bytes, { signature: "flaten" }), {
    code: "NOT_FOUND",
    message: /"flatten", "serving/,
  });
});

test("a custom op's stored shape is used only while its inputs are as stored", () => {
  const bytes = tfliteModel({
    inputs: { x: [1, 8] },
    nodes: [node("Mystery", ["x"], { y: [1, 4], z: typed("int32") })],
  });
  const graph = Graph.load(bytes);
  assert.deepEqual([shapeOf(graph, "y"), shapeOf(graph, "z")], [[1, 4], null]);
  assert.deepEqual(
    graph.diagnostics.map(({ severity, node }) => [severity, node]),
    [["warning", "y"]],
  );
  for (const x of [[2, 8], ["n", 8], [8]]) {
    const { dtype, shape } = Graph.load(bytes, { inputs: { x } }).tensor("y");
    assert.deepEqual([dtype, shape.dims], ["float32", null]);
  }
});

test("a custom op that is given a size does not keep its stored shape when the size changes", () => {
  const nodes = [node("SHAPE", ["x"], { size: typed("int32", [1]) }, {}), node("Mystery", ["size"], { y: [8] })];
  const bytes = tfliteModel({ inputs: { x: [8] }, nodes });
  assert.deepEqual(shapeOf(Graph.load(bytes), "y"), [8]);
  assert.equal(shapeOf(Graph.load(bytes, { inputs: { x: [9] } }), "y"), null);
});

test("an op that is too new, or whose options are not as expected, is a warning", () => {
  for (const unknown of [node(9999, ["x"], "y"), node("MaxUnpooling2D", ["x", "x"], "y", Uint8Array.of(1))]) {
    const graph = Graph.load(tfliteModel({ inputs: { x: [1, 2, 2, 1] }, nodes: [unknown] }));
    assert.equal(graph.diagnostics[0].severity, "warning");
    assert.equal(shapeOf(graph, "y"), null);
  }
});

test("sizes are followed through a fused activation and a float16 factor", () => {
  const integer = typed("int32");
  const nodes = [
    node("SHAPE", ["x"], { size: integer }, { out_type: "int32" }),
    node("ADD", ["size", ints(-10)], { excess: integer }, { fused_activation_function: 1 }),
    node("FILL", ["excess", zeros([])], "tail"),
    node("DEQUANTIZE", [constant("float16", [], [0x3400])], "quarter"),
    node("CAST", ["size"], "real"),
    node("MUL", ["real", "quarter"], "scaled"),
    node("CAST", ["scaled"], { smaller: integer }),
    node("FILL", ["smaller", zeros([])], "small"),
  ];
  const graph = Graph.load(tfliteModel({ inputs: { x: [-1] }, nodes }));
  const at = (size) => ["tail", "small"].map((name) => graph.getTensorShape(name).substitute({ x_0: size }).size);
  assert.deepEqual(at(7), [0, 1]);
  assert.deepEqual(at(13), [3, 3]);
});

test("a size is followed through GATHER_ND", () => {
  const nodes = [
    node("SHAPE", ["x"], { sizes: typed("int32") }, { out_type: "int32" }),
    node("GATHER_ND", ["sizes", constant("int32", [2, 1], [1, 0])], { swapped: typed("int32") }),
    node("FILL", ["swapped", zeros([])], "y"),
  ];
  assert.deepEqual(shapeOf(Graph.load(tfliteModel({ inputs: { x: [-1, 3] }, nodes })), "y"), [3, "x_0"]);
});

test("addNode makes as many outputs as num_splits says", () => {
  const graph = new Graph();
  const inputs = [
    graph.constant("axis", { data: Int32Array.of(0), shape: [] }),
    graph.placeholder("x", { shape: [6] }),
  ];
  const pieces = graph.addNode({ dialect: "tflite", op: "SPLIT", inputs, attributes: { num_splits: 3 } });
  assert.deepEqual(
    pieces.map((name) => shapeOf(graph, name)),
    [[2], [2], [2]],
  );
});

test("RESHAPE in its three forms, and TRANSPOSE, run straight from a file", () => {
  const graph = Graph.load(
    tfliteModel({
      inputs: { x: [-1, 3], target: typed("int32", [2]) },
      nodes: [
        node("RESHAPE", ["x"], "a", { new_shape: [-1] }),
        node("RESHAPE", ["a", ints(1, -1)], "b"),
        node("RESHAPE", ["b", "target"], "c"),
        node("TRANSPOSE", ["c", ints(1, 0)], "d"),
      ],
    }),
  );
  const run = (...target) =>
    graph.run(
      {
        x: { data: Float32Array.of(0, 1, 2, 3, 4, 5), shape: [2, 3] },
        target: { data: Int32Array.from(target), shape: [2] },
      },
      ["d"],
    );
  assert.deepEqual(run(3, -1).d, { data: Float32Array.of(0, 2, 4, 1, 3, 5), shape: [2, 3] });
  assert.throws(() => run(4, -1), { code: "SHAPE_MISMATCH", node: "c" });
});

test("indices that lead nowhere are refused", () => {
  const faults = [
    { nodes: [node("ABS", [7], "y")] },
    { nodes: [node("ABS", [-2], "y")] },
    { nodes: [node("ADD", ["x"], "y"), node("ABS", [null], "z")] },
    { nodes: [node("ABS", ["z"], "y"), node("ABS", ["y"], "z")] },
    { nodes: [node("CALL", ["x"], "y", { subgraph: 3 })] },
    { nodes: [node("CALL", ["x"], "y", { subgraph: 0 })] },
    { outputs: [5] },
  ];
  for (const fault of faults) {
    assert.throws(() => Graph.load(tfliteModel({ inputs: { x: [1] }, ...fault })), { code: "MALFORMED_MODEL" });
  }
});

test("a damaged file loads or is refused, and never traps", () => {
  const whole = tfliteModel({
    inputs: { x: [-1, 8, 8, 2] },
    nodes: [
      node("CONV_2D", ["x", zeros([2, 1, 1, 2]), zeros([2])], "a", { stride_h: 2, stride_w: 2 }),
      node("STRIDED_SLICE", ["a", ints(0), ints(1), ints(1)], "b", { shrink_axis_mask: 1 }),
      node("SPLIT", [scalar(0), "b"], ["c", "d"], { num_splits: 2 }),
      node("CALL", ["c"], "e", { subgraph: 1 }),
    ],
    subgraphs: [flatten],
    signatures: { serving_default: { inputs: { image: "x" } } },
  });
  const damage = fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { minLength: 1, maxLength: 4 });
  const property = fc.property(damage, (changes) => {
    const bytes = whole.slice();
    for (const [at, value] of changes) bytes[at] = value;
    try {
      Graph.load(bytes, { onConflict: "collect" }).dispose();
    } catch (error) {
      assert.ok(error instanceof ShapewrightError, error);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
