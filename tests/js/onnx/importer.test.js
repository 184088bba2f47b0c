import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Graph, ShapewrightError } from "shapewright";
import { external, ints, node, onnxModel, scalar, tensor, typed, zeros } from "../support/onnx.js";
import { load, shapeIn } from "./load.js";

const relu = (shape, more) => ({ inputs: { x: shape }, nodes: [node("Relu", ["x"], "y")], ...more });
const filled = (sizes, more) => ({
  initializers: { sizes },
  nodes: [node("Cast", ["sizes"], "wide", { to: 7 }), node("ConstantOfShape", ["wide"], "y")],
  ...more,
});
const bytesOf = (...values) => new Uint8Array(BigInt64Array.from(values, BigInt).buffer);

describe("declared shapes", () => {
  test("an axis with no real name gets a symbol of its own", () => {
    assert.equal(shapeIn(relu([-1, "?", "", null, "?"]), "y"), "[x_0, x_1, x_2, x_3, x_4]");
  });

  test("a declared name may be a formula, a number or any other text", () => {
    const shape = load(relu(["past + 1", "3", "p2o.DynamicDimension.0", "batch size"])).getTensorShape("y");
    assert.deepEqual(shape.substitute({ past: 4, "p2o.DynamicDimension.0": 6, "batch size": 7 }).dims, [5, 3, 6, 7]);
  });

  test("an input without a shape has no rank, and one with an empty shape is a scalar", () => {
    assert.equal(load(relu(null)).getTensorNumDims("y"), -1);
    assert.equal(shapeIn(relu([]), "y"), "[]");
  });

  test("a stale shape is at most a warning", () => {
    const graph = load(relu(["n", 3], { outputs: { y: [1, 4, 4] } }));
    assert.equal(String(graph.getTensorShape("y")), "[n, 3]");
    assert.ok(graph.diagnostics.every(({ severity }) => severity === "warning"));
  });

  test("an op with no rule is a warning, and its stored shape is not trusted once the inputs are replaced", () => {
    const model = { inputs: { x: [2, 3] }, nodes: [node("acme:Relu", ["x"], "y")], outputs: { y: [2, 3] } };
    const graph = load(model, { inputs: { x: [5, 3] } });
    assert.deepEqual(
      graph.diagnostics.map(({ severity, node: name }) => [severity, name]),
      [["warning", "y_node"]],
    );
    assert.ok(graph.getTensorShape("y").isCompatibleWith([5, 3]));
  });
});

describe("constants", () => {
  const encodings = {
    raw_data: ints(2, 300),
    int64_data: tensor("int64", [2], [], { int64Data: [2, 300] }),
    int32_data: tensor("int16", [2], [], { int32Data: [2, 300] }),
    uint64_data: tensor("uint32", [2], [], { uint64Data: [2, 300] }),
    float_data: tensor("float32", [2], [], { floatData: [2, 300] }),
    double_data: tensor("float64", [2], [], { doubleData: [2, 300] }),
    "int32_data, as the bits of float16": tensor("float16", [2], [], { int32Data: [0x4000, 0x5cb0] }),
  };
  for (const [field, sizes] of Object.entries(encodings)) {
    test(`a value is read from ${field}`, () => assert.equal(shapeIn(filled(sizes), "y"), "[2, 300]"));
  }

  test("data that does not fit its shape is refused", () => {
    assert.throws(() => load(filled(tensor("int64", [3], [1, 2]))), { code: "MALFORMED_MODEL" });
    assert.throws(() => load(filled(tensor("int64", [3], [], { int64Data: [1] }))), { code: "MALFORMED_MODEL" });
    assert.throws(() => load(filled(tensor("int64", [-1], []))), { code: "MALFORMED_MODEL" });
  });

  test("an initializer that is also listed as an input is a constant", () => {
    const graph = load(filled(ints(2, 3), { inputs: { sizes: typed("int64", [2]) } }));
    assert.deepEqual(graph.inputs, []);
    assert.equal(String(graph.getTensorShape("y")), "[2, 3]");
  });

  test("a sparse initializer has the shape of the dense tensor", () => {
    const sparseInitializer = [{ values: { name: "x", dataType: 1, dims: [0] }, dims: [4, 5] }];
    assert.equal(shapeIn({ nodes: [node("Relu", ["x"], "y")], graphFields: { sparseInitializer } }, "y"), "[4, 5]");
  });

  test("a small external constant is read from `files`, and is unknown without them", () => {
    const model = filled(external("int64", [2], { location: "data.bin", offset: 8, length: 16 }));
    assert.equal(shapeIn(model, "y", { files: { "data.bin": bytesOf(9, 2, 3, 9) } }), "[2, 3]");
    const { shape } = load(model).tensor("y");
    assert.deepEqual([shape.rank, shape.isKnown(0)], [2, false]);
  });

  test("missing weights are no fault", () => {
    const w = external("float32", [64, 1000], { location: "weights.bin" });
    const graph = load({ inputs: { x: ["n", 64] }, initializers: { w }, nodes: [node("MatMul", ["x", "w"], "y")] });
    assert.equal(String(graph.getTensorShape("y")), "[n, 1000]");
    assert.deepEqual(graph.diagnostics, []);
  });
});

describe("structure", () => {
  test("nodes may be out of order", () => {
    const nodes = [node("Transpose", ["t"], "y"), node("Relu", ["x"], "t")];
    assert.equal(shapeIn({ inputs: { x: ["n", 3] }, nodes, outputs: ["y"] }, "y"), "[3, n]");
  });

  test("the default domain may be called ai.onnx", () => {
    const model = { inputs: { x: [1, "n"] }, nodes: [node("ai.onnx:Squeeze", ["x"], "y", { axes: [0] })] };
    assert.equal(shapeIn({ ...model, modelFields: { opsetImport: [{ domain: "ai.onnx", version: 11 }] } }, "y"), "[n]");
  });

  const damaged = {
    "a cycle": [node("Relu", ["y"], "t"), node("Relu", ["t"], "y")],
    "an input that nothing produces": [node("Relu", ["missing"], "y")],
    "a tensor that is produced twice": [node("Relu", ["x"], "y"), node("Abs", ["x"], "y")],
    "a required input that is left out": [node("MatMul", ["x"], "y")],
    "a required attribute that is left out": [node("Concat", ["x", "x"], "y")],
  };
  for (const [fault, nodes] of Object.entries(damaged)) {
    test(`${fault} is refused`, () =>
      assert.throws(() => load({ inputs: { x: [2] }, nodes }), { code: "MALFORMED_MODEL" }));
  }

  test("a damaged file loads or is refused, and the library stays usable", () => {
    const bytes = onnxModel({
      inputs: { x: ["n", 3, "h", 8] },
      initializers: { w: zeros([2, 3, 1, 1]), target: ints(0, -1) },
      nodes: [node("Conv", ["x", "w"], "t", { strides: [2, 2] }), node("Reshape", ["t", "target"], "y")],
    });
    for (let at = 0; at < bytes.length; at++) {
      for (const changed of [bytes.subarray(0, at), ...[0, 1, 0x7f, 0xff].map((byte) => bytes.with(at, byte))]) {
        try {
          Graph.load(changed).dispose();
        } catch (error) {
          assert.ok(error instanceof ShapewrightError, `at ${at}: ${error}`);
        }
      }
    }
    assert.equal(Graph.load(bytes).getTensorNumDims("y"), 2);
  });
});

describe("load options", () => {
  const twoFaults = {
    inputs: { x: ["n", 2] },
    initializers: { w: zeros([4]) },
    nodes: [node("Add", ["x", "w"], "a"), node("MatMul", ["x", "w"], "b"), node("Relu", ["x"], "c")],
    outputs: ["a", "b", "c"],
  };

  test("`inputs` replaces static shapes, and `dims` fixes names", () => {
    assert.equal(shapeIn(relu([1, 3]), "y", { inputs: { x: ["n", 3] } }), "[n, 3]");
    assert.equal(shapeIn(relu(["n", "m + 1"]), "y", { dims: { m: 4 } }), "[n, 5]");
  });

  test("`values` decides a shape", () => {
    const nodes = [node("Range", ["zero", "count", "one"], "y")];
    const model = { inputs: { count: typed("int64", []) }, initializers: { zero: scalar(0), one: scalar(1) }, nodes };
    assert.equal(shapeIn(model, "y", { values: { count: 6 } }), "[6]");
  });

  test("`outputs` leaves out the faults of other nodes, and `onConflict` collects them", () => {
    assert.equal(shapeIn(twoFaults, "c", { outputs: ["c"] }), "[n, 2]");
    const { diagnostics } = load(twoFaults, { onConflict: "collect" });
    assert.deepEqual(
      diagnostics.map((fault) => fault.node),
      ["a_node", "b_node"],
    );
  });
});
