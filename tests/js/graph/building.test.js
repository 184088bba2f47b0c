import assert from "node:assert/strict";
import { test } from "node:test";
import { Graph, Shape, Tensor } from "shapewright";

const refuses = (call, code, message = /./) => assert.throws(call, { name: "ShapewrightError", code, message });
const ints = (...values) => ({ data: Int32Array.from(values), shape: [values.length] });
const counting = (type, ...shape) => ({
  data: type.from({ length: shape.reduce((a, b) => a * b, 1) }, (_, i) => i),
  shape,
});

test("setting a shape merges with what is known", () => {
  const graph = new Graph();
  const x = graph.placeholder("x", { dtype: "float32" });
  graph.setTensorShape(x, null);
  assert.equal(graph.getTensorNumDims(x), -1);
  graph.setTensorShape(x, [2, -1]);
  assert.equal(graph.getTensorNumDims(x), 2);
  assert.deepEqual(graph.getTensorShape(x).dims, [2, null]);
  graph.setTensorShape(x, new Shape([2, 3]));
  graph.setTensorShape(x, null);
  graph.setTensorShape(x, [-1, -1]);
  refuses(() => graph.setTensorShape(x, [2, 4]), "SHAPE_MISMATCH", /"x".*\[2, 3\].*\[2, 4\]/);
  refuses(() => graph.setTensorShape(x, [2, 3, 1]), "SHAPE_MISMATCH");
  assert.deepEqual(graph.getTensorShape(x).dims, [2, 3]);
  assert.equal(graph.getTensorNumDims(graph.constant("c", { data: Int32Array.of(3), shape: [] })), 0);
});

test("a missing tensor, or one of another graph, is refused", () => {
  const [mine, foreign] = [new Graph(), new Graph()];
  const made = (graph) => graph.identity(graph.placeholder("x"));
  made(mine);
  const other = made(foreign);
  refuses(() => mine.getTensorShape(other), "NOT_FOUND", /"x"/);
  refuses(() => mine.transpose("y"), "NOT_FOUND");
  refuses(() => mine.placeholder("x"), "INVALID_ARGUMENT", /taken/);
});

test("a refinement flows back to producers and on to all consumers, or is undone whole", () => {
  const graph = new Graph();
  const x = graph.placeholder("x");
  const y = graph.identity(graph.transpose(x));
  const pairs = graph.reshape(x, [-1, 2], { name: "pairs" });
  assert.throws(() => graph.setTensorShape(y, [3, 5]), { code: "SHAPE_MISMATCH", node: "pairs" });
  assert.deepEqual(
    [x, y].map((name) => graph.getTensorNumDims(name)),
    [-1, -1],
  );
  graph.setTensorShape(y, [3, "n"]);
  assert.equal(String(graph.getTensorShape(x)), "[n, 3]");
  graph.setTensorShape(y, [null, 4]);
  assert.deepEqual(
    graph.tensors.map(({ shape }) => String(shape)),
    ["[4, 3]", "[3, 4]", "[3, 4]", "[6, 2]"],
  );
  assert.deepEqual(
    graph.outputs.map(({ name }) => name),
    [y, pairs],
  );
});

test("a named size that is set on one input is set on all", () => {
  const graph = new Graph();
  const [a, b] = ["a", "b"].map((name) => graph.placeholder(name, { shape: ["batch", 2] }));
  const flat = graph.reshape(b, [-1]);
  graph.setTensorShape(a, [5, 2]);
  assert.deepEqual(graph.getTensorShape(flat).dims, [10]);
});

test("a reshape takes an attribute, a constant or a fed tensor", () => {
  const graph = new Graph();
  const x = graph.placeholder("x", { dtype: "float32", shape: [1, 2, 4] });
  const byAttribute = graph.reshape(x, [2, 2, -1]);
  const byConstant = graph.reshape(x, graph.constant("c", ints(-1, 4)));
  const byFeed = graph.reshape(x, graph.placeholder("s", { dtype: "int32", shape: [2] }));
  const names = [byAttribute, byConstant, byFeed];
  assert.deepEqual(
    names.map((name) => String(graph.getTensorShape(name))),
    ["[2, 2, 2]", "[2, 4]", "[?, ?]"],
  );

  const input = counting(Float32Array, 1, 2, 4);
  const results = graph.run({ x: input, s: ints(8, -1) }, names);
  assert.deepEqual(results[byFeed], { data: input.data, shape: [8, 1] });
  assert.deepEqual(results[byConstant].shape, [2, 4]);
  assert.throws(() => graph.run({ x: input, s: ints(3, 3) }, [byFeed]), { code: "SHAPE_MISMATCH", node: byFeed });
  refuses(() => graph.reshape(x, [-1, -1]), "SHAPE_MISMATCH", /only one/);
  refuses(() => graph.reshape(x, [3, 3]), "SHAPE_MISMATCH", /8 elements.*9 elements/);
  assert.equal(graph.nodes.length, 3);
});

test("a reshape gives scalars, and follows TensorFlow's rule for zero sizes", () => {
  const graph = new Graph();
  const reshaped = (shape, target) =>
    graph.getTensorShape(graph.reshape(graph.placeholder("", { shape }), target)).dims;
  assert.deepEqual(reshaped([1, 1], []), []);
  assert.deepEqual(reshaped([3, 0, 4], [0, -1]), [0, 12]);
});

test("a run keeps every array type, strings, and the bits of each element", () => {
  const graph = new Graph();
  const y = graph.transpose(graph.reshape(graph.placeholder("x"), [2, 3]));
  const order = [0, 3, 1, 4, 2, 5];
  const nan = new Float32Array(Uint32Array.of(0x7fc01234, 0x80000000, 1, 2, 3, 4).buffer);
  const arrays = [Uint8ClampedArray, Int16Array, Float64Array].map((type) => counting(type, 6).data);
  for (const data of [
    ...arrays,
    BigInt64Array.of(-1n, 2n ** 62n, 3n, 4n, 5n, 6n),
    ["", "é", "\ud800", "d", "e", "f"],
  ]) {
    assert.deepEqual(graph.run({ x: { data, shape: [6] } })[y], {
      data: data.map((_, i) => data[order[i]]),
      shape: [3, 2],
    });
  }
  const moved = graph.run({ x: Tensor.from({ data: nan, shape: [6] }) })[y].data;
  assert.deepEqual(new Uint32Array(moved.buffer), Uint32Array.of(0x7fc01234, 2, 0x80000000, 3, 1, 4));
});

test("a constant is copied when it is added", () => {
  const graph = new Graph();
  const words = ["a", "b"];
  const numbers = counting(Float32Array, 300);
  const names = [graph.constant("words", { data: words, shape: [2, 1] }), graph.constant("numbers", numbers)];
  const [first, second] = names.map((name) => graph.transpose(name));
  words[0] = "changed";
  numbers.data.fill(0);
  assert.deepEqual(graph.run({}), {
    [first]: { data: ["a", "b"], shape: [1, 2] },
    [second]: counting(Float32Array, 300),
  });
});

test("a run refuses what it cannot do, and names the cause", () => {
  const graph = new Graph();
  const x = graph.placeholder("x", { dtype: "float32", shape: ["n", "n"] });
  const [relu] = graph.addNode({ dialect: "onnx", op: "Relu", inputs: [x], name: "relu" });
  const y = graph.transpose(relu);
  assert.throws(() => graph.run({ x: counting(Float32Array, 2, 2) }, [y]), { code: "UNSUPPORTED", node: "relu" });
  refuses(() => graph.run({}, [y]), "INVALID_ARGUMENT", /"x".*not fed/);
  refuses(() => graph.run({ x: counting(Int32Array, 2, 2) }, [x]), "INVALID_ARGUMENT", /float32/);
  refuses(() => graph.run({ x: counting(Float32Array, 2, 3) }, [x]), "SHAPE_MISMATCH", /\[n, n\]/);
  refuses(() => graph.run({ x: { data: new Float32Array(3), shape: [2, 2] } }, [x]), "SHAPE_MISMATCH");
  const detached = counting(Float32Array, 2, 2);
  structuredClone(detached.data, { transfer: [detached.data.buffer] });
  refuses(() => graph.run({ x: detached }, [x]), "SHAPE_MISMATCH", /detached/);
});

test("addNode takes any op of any dialect", () => {
  const graph = new Graph();
  const x = graph.placeholder("x", { dtype: "float32", shape: ["n", 6] });
  const shapesOf = (node) => graph.addNode(node).map((name) => String(graph.getTensorShape(name)));
  assert.deepEqual(shapesOf({ dialect: "onnx", op: "TopK", inputs: [x], attributes: { k: 2 }, version: 9 }), [
    "[n, 2]",
    "[n, 2]",
  ]);
  assert.deepEqual(
    shapesOf({ dialect: "onnx", op: "Split", inputs: [x], attributes: { axis: 1 }, outputs: ["a", "b"], version: 13 }),
    ["[n, 3]", "[n, 3]"],
  );
  assert.deepEqual(
    shapesOf({ dialect: "tensorflow", op: "MatMul", inputs: [x, x], attributes: { transpose_b: true } }),
    ["[n, n]"],
  );
  assert.deepEqual(graph.attributes("a"), { axis: [1] });
  assert.deepEqual(shapesOf({ dialect: "onnx", op: "Mystery", inputs: [x], name: "m" }), ["?"]);
  assert.deepEqual(
    graph.diagnostics.map(({ severity, node }) => [severity, node]),
    [["warning", "m"]],
  );
  refuses(() => graph.addNode({ dialect: "onxx", op: "Relu", inputs: [x] }), "NOT_FOUND", /"onnx"/);
  refuses(() => graph.addNode({ dialect: "onnx", op: "Relu", input: [x] }), "NOT_FOUND", /inputs/);
});

test("any name is only a name", () => {
  const graph = new Graph();
  for (const name of ["__proto__", "constructor", 'a"\n\0é😀']) {
    graph.placeholder(name, { shape: [1] });
    assert.equal(graph.tensor(name).name, name);
    const result = graph.run(new Map([[name, ints(7)]]), [name]);
    assert.deepEqual(Object.entries(result), [[name, ints(7)]]);
  }
});

test("wrong arguments change nothing, and a disposed graph says so", () => {
  const graph = new Graph();
  const x = graph.placeholder("x", { shape: [2, 3] });
  const calls = [
    () => graph.placeholder(1),
    () => graph.placeholder("y", { dtype: "float" }),
    () => graph.placeholder("y", { shape: [0.5] }),
    () => graph.constant("y", null),
    () => graph.constant("y", { data: [1, 2], shape: [2] }),
    () => graph.transpose(x, [0, Number.NaN]),
    () => graph.transpose(x, [0, 2]),
    () => graph.setTensorShape(x),
    () => graph.run([]),
    () => graph.addNode({ dialect: "onnx", op: "Relu", inputs: [x], attributes: { a: {} } }),
    () => new Graph(new Uint8Array(1)),
  ];
  for (const call of calls) refuses(call, "INVALID_ARGUMENT");
  assert.deepEqual(
    graph.tensors.map(({ name }) => name),
    ["x"],
  );
  graph[Symbol.dispose]();
  graph.dispose();
  refuses(() => graph.tensors, "INVALID_ARGUMENT", /disposed/);
});
