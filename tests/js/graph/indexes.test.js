// What a graph keeps so that a call need not look at all of it must follow every edit.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Graph } from "shapewright";

const shapesOf = (tensors) => tensors.map(({ shape }) => String(shape));
const namesOf = (tensors) => tensors.map(({ name }) => name);

test("fixing a symbol reaches each input that has it, even one that was given it later", () => {
  const graph = new Graph();
  for (const [name, dim] of Object.entries({ a: "n", b: "2*n", c: null, d: "m" }))
    graph.placeholder(name, { shape: [dim] });
  graph.setTensorShape("c", ["n + 1"]);
  for (const each of [graph.with({}), graph]) {
    each.setTensorShape("a", [3]);
    assert.deepEqual(shapesOf(each.inputs), ["[3]", "[6]", "[4]", "[m]"]);
  }
});

test("the outputs of a built graph follow its edits", () => {
  const graph = new Graph();
  graph.identity(graph.placeholder("x", { shape: [2] }), { name: "a" });
  assert.deepEqual(namesOf(graph.outputs), ["a"]);
  graph.identity("x", { name: "b" });
  graph.identity("a", { name: "c" });
  assert.throws(() => graph.reshape("b", [3]), { code: "SHAPE_MISMATCH" });
  for (const each of [graph.with({}), graph]) assert.deepEqual(namesOf(each.outputs), ["b", "c"]);
});

test("tensors that share only a shape or only a dtype keep their own", () => {
  const types = [
    ["float32", ["n"]],
    ["int32", ["n"]],
    ["float32", []],
    ["float32", null],
    ["int32", ["n"]],
  ];
  const graph = new Graph();
  for (const [i, [dtype, shape]] of types.entries()) graph.placeholder(`x${i}`, { dtype, shape });
  assert.deepEqual(
    graph.tensors.map(({ dtype, shape }) => [dtype, shape.dims]),
    types,
  );
});

test("a run mixes fed strings with those of constants", () => {
  const graph = new Graph();
  const inputs = [graph.constant("c", { data: ["a", "b"], shape: [2] }), graph.placeholder("x")];
  const [y] = graph.addNode({ dialect: "onnx", op: "Concat", inputs, attributes: { axis: 0 } });
  for (const [each, fed] of [
    [graph, "p"],
    [graph, "q"],
    [graph.with({}), "r"],
  ]) {
    assert.deepEqual(each.run({ x: { data: [fed], shape: [1] } })[y].data, ["a", "b", fed]);
  }
});

test("among many names, the one most like a misspelt name is listed first", () => {
  const graph = new Graph();
  for (let i = 0; i < 100; i++) graph.placeholder(`layer${i}/output`);
  assert.throws(() => graph.tensor("layer77/ouput"), { message: /there are "layer77\/output", .* and 80 more/ });
});
