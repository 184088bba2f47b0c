import assert from "node:assert/strict";
import { test } from "node:test";
import { Graph } from "shapewright";
import { ints, node, scalar, tfliteModel, typed, zeros } from "../support/tflite.js";

const integer = typed("int32");
const load = (model) => Graph.load(tfliteModel(model), { inputs: { x: ["t", 4] } });
const shapeAt = (graph, name, t) => graph.getTensorShape(name).substitute({ t }).dims;

const x = [1, 4];
const same = { inputs: { a: x }, nodes: [node("TANH", ["a"], "b")] };
const doubled = { inputs: { a: x }, nodes: [node("CONCATENATION", ["a", "a"], "b", { axis: 0 })] };
const lengthOfX = [
  node("SHAPE", ["x"], { sizes: integer }, { out_type: "int32" }),
  node("GATHER", ["sizes", scalar(0)], { length: integer }, {}),
];

test("IF keeps what its branches agree on", () => {
  const graph = load({
    inputs: { x, flag: typed("bool", []) },
    nodes: [node("IF", ["flag", "x"], "y", { then_subgraph_index: 1, else_subgraph_index: 2 })],
    subgraphs: [same, doubled],
  });
  const [rows, columns] = shapeAt(graph, "y", 5);
  assert.notEqual(typeof rows, "number");
  assert.equal(columns, 4);
});

test("IF on a size gives a formula", () => {
  const graph = load({
    inputs: { x },
    nodes: [
      ...lengthOfX,
      node("LESS", ["length", scalar(10)], { short: typed("bool") }),
      node("IF", ["short", "x"], "y", { then_subgraph_index: 2, else_subgraph_index: 1 }),
    ],
    subgraphs: [same, doubled],
  });
  assert.deepEqual(shapeAt(graph, "y", 9), [18, 4]);
  assert.deepEqual(shapeAt(graph, "y", 10), [10, 4]);
});

/** Carries `x` through `body`, which makes "next" from "rows" and "i", once for each of its rows. */
function loopOver(body) {
  const inputs = { i: typed("int32", []), count: typed("int32", []), rows: x };
  const results = { steps: integer, limit: integer, y: typed("float32") };
  return load({
    inputs: { x },
    nodes: [
      ...lengthOfX,
      node("WHILE", [scalar(0), "length", "x"], results, { cond_subgraph_index: 1, body_subgraph_index: 2 }),
    ],
    subgraphs: [
      { inputs, nodes: [node("LESS", ["i", "count"], { goes: typed("bool") })] },
      { inputs, nodes: [node("ADD", ["i", scalar(1)], { j: integer }), ...body], outputs: ["j", "count", "next"] },
    ],
  });
}

test("WHILE adds up a size that grows on each trip", () => {
  const graph = loopOver([node("CONCATENATION", ["rows", zeros([2, 4])], "next", { axis: 0 })]);
  assert.deepEqual(shapeAt(graph, "y", 5), [15, 4]);
});

test("WHILE keeps the length of a list that the converter rebuilds around each item", () => {
  const graph = loopOver([
    node("PACK", ["i", scalar(-1)], { headSize: integer }, { values_count: 2 }),
    node("SLICE", ["rows", ints(0, 0), "headSize"], "head"),
    node("PACK", ["j", scalar(0)], { tailStart: integer }, { values_count: 2 }),
    node("SLICE", ["rows", "tailStart", ints(-1, -1)], "tail"),
    node("CONCATENATION", ["head", zeros([1, 4]), "tail"], "next", { axis: 0 }),
  ]);
  assert.deepEqual(graph.getTensorShape("y").dims, ["t", 4]);
});

test("calls, composites and cases infer their subgraphs", () => {
  const graph = load({
    inputs: { x },
    nodes: [
      node("CALL", ["x"], "p", { subgraph: 2 }),
      node("STABLEHLO_COMPOSITE", ["p"], "q", { name: "twice", decomposition_subgraph_index: 2 }),
      node("STABLEHLO_CASE", [scalar(1), "q"], "y", { branch_subgraph_indices: [1, 2] }),
    ],
    subgraphs: [same, doubled],
  });
  assert.deepEqual(shapeAt(graph, "y", 3), [24, 4]);
});

test("a subgraph that calls itself is refused", () => {
  const again = node("CALL", ["x"], "y", { subgraph: 1 });
  const graph = { inputs: { x }, nodes: [again] };
  assert.throws(() => load({ ...graph, subgraphs: [graph] }), { name: "ShapewrightError" });
});

const handle = (name, shared_name = "state") => node("VAR_HANDLE", [], { [name]: typed("resource") }, { shared_name });
const initialise = { nodes: [handle("initial"), node("ASSIGN_VARIABLE", ["initial", zeros([2, 4])], [])], outputs: [] };
const callOnce = node("CALL_ONCE", [], [], { init_subgraph_index: 1 });

test("a variable reads as what was assigned before, or else as it was declared", () => {
  const graph = load({
    inputs: { x },
    nodes: [
      callOnce,
      handle("first"),
      handle("second"),
      handle("other", "other"),
      node("READ_VARIABLE", ["first"], { before: [2, 4] }),
      node("ASSIGN_VARIABLE", ["first", "x"], []),
      node("ASSIGN_VARIABLE", ["other", zeros([7])], []),
      node("READ_VARIABLE", ["second"], { after: [2, 4] }),
    ],
    subgraphs: [initialise],
  });
  assert.deepEqual(graph.diagnostics, []);
  assert.deepEqual(shapeAt(graph, "before", 5), [2, 4]);
  assert.deepEqual(shapeAt(graph, "after", 5), [5, 4]);
});

test("a variable that is only initialised reads as its initial value", () => {
  const nodes = [callOnce, handle("state"), node("READ_VARIABLE", ["state"], "y")];
  assert.deepEqual(shapeAt(load({ inputs: { x }, nodes, subgraphs: [initialise] }), "y", 5), [2, 4]);
});

test("an assignment is forgotten once a subgraph may have made another", () => {
  const nodes = [
    handle("state"),
    node("ASSIGN_VARIABLE", ["state", "x"], []),
    callOnce,
    node("READ_VARIABLE", ["state"], "y"),
  ];
  assert.equal(shapeAt(load({ inputs: { x }, nodes, subgraphs: [initialise] }), "y", 5), null);
});

test("a hash table gives one value for each key", () => {
  const graph = load({
    inputs: { x, keys: typed("string", [3, 2]) },
    nodes: [
      node("HASHTABLE", [], { table: typed("resource") }, { key_dtype: "string", value_dtype: "int64" }),
      node("HASHTABLE_FIND", ["table", "keys", scalar(-1, "int64")], { ids: typed("int64") }),
      node("HASHTABLE_SIZE", ["table"], { count: typed("int64") }),
    ],
  });
  assert.deepEqual([shapeAt(graph, "ids", 1), shapeAt(graph, "count", 1)], [[3, 2], [1]]);
});
