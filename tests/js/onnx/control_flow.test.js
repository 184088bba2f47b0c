import assert from "node:assert/strict";
import { describe, test } from "node:test";
import {
  ints,
  node,
  optionalOf,
  reference,
  scalar,
  sequenceOf,
  subgraph,
  typeAttribute,
  typed,
  zeros,
} from "../support/onnx.js";
import { load, shapeIn } from "./load.js";

const constant = (name, value) => node("Constant", [], name, { value });
const sizeOf = (x, axis, name) => [
  node("Shape", [x], `${name}_shape`),
  constant(`${name}_axis`, scalar(axis)),
  node("Gather", [`${name}_shape`, `${name}_axis`], name),
];
const branch = (...nodes) => subgraph({ nodes });
const choose = (condition, thenBranch, elseBranch) =>
  node("If", [condition], "y", { then_branch: thenBranch, else_branch: elseBranch });
const errorsAt = (graph, sizes) => graph.check(sizes).filter(({ severity }) => severity === "error").length;

describe("If", () => {
  const flag = typed("bool", []);
  const same = branch(node("Relu", ["x"], "same"));
  const doubled = branch(node("Concat", ["x", "x"], "doubled", { axis: 0 }));
  const wrong = branch(constant("w", zeros([4])), node("Add", ["x", "w"], "sum"));
  const isOne = [...sizeOf("x", 0, "n"), constant("one", scalar(1)), node("Equal", ["n", "one"], "c")];

  test("a condition from data keeps what both branches agree on", () => {
    const { shape } = load({ inputs: { x: ["n", 3], c: flag }, nodes: [choose("c", same, doubled)] }).tensor("y");
    assert.deepEqual([shape.substitute({ n: 2 }).isKnown(0), shape.at(1)], [false, 3]);
  });

  test("a condition on a shape gives a formula for both cases", () => {
    const { shape } = load({ inputs: { x: ["n", 3] }, nodes: [...isOne, choose("c", doubled, same)] }).tensor("y");
    assert.deepEqual(
      [1, 5].map((n) => shape.substitute({ n }).at(0)),
      [2, 5],
    );
  });

  test("a conflict in a branch that need not run is no error", () => {
    const model = { inputs: { x: ["n", 3], c: flag }, nodes: [choose("c", same, wrong)] };
    assert.equal(shapeIn(model, "y"), "[n, 3]");
    assert.throws(() => load(model, { values: { c: 0 } }), { code: "SHAPE_MISMATCH" });
  });

  test("what a branch requires holds only under its condition", () => {
    const graph = load({ inputs: { x: ["n", "m"] }, nodes: [...isOne, choose("c", wrong, same)] });
    assert.equal(errorsAt(graph, { n: 2, m: 3 }), 0);
    assert.equal(errorsAt(graph, { n: 1, m: 3 }), 1);
  });

  test("a branch may read a tensor that a later node produces", () => {
    const late = branch(node("Relu", ["t"], "late"));
    const nodes = [choose("c", late, late), node("Transpose", ["x"], "t")];
    assert.equal(shapeIn({ inputs: { x: ["n", 3], c: flag }, nodes, outputs: ["y"] }, "y"), "[3, n]");
  });
});

describe("Loop and Scan", () => {
  const loop = (step, condition = node("Identity", ["go"], "again")) => ({
    inputs: { x: ["n", 3], flag: typed("bool", []) },
    nodes: [
      ...sizeOf("x", 0, "trips"),
      node("Loop", ["trips", "", "x"], ["y", "all"], {
        body: subgraph({
          inputs: ["i", "go", "state"],
          nodes: [condition, step, node("Transpose", ["x"], "item")],
          outputs: ["again", "next", "item"],
        }),
      }),
    ],
  });
  const keep = node("Relu", ["state"], "next");

  test("a loop that runs to its count stacks that many items", () => {
    assert.equal(shapeIn(loop(keep), "y"), "[n, 3]");
    assert.equal(shapeIn(loop(keep), "all"), "[n, 3, n]");
  });

  test("a loop that may stop early stacks an unknown number", () => {
    const shape = load(loop(keep, node("Not", ["flag"], "again"))).getTensorShape("all");
    assert.deepEqual([shape.substitute({ n: 4 }).isKnown(0), shape.at(1)], [false, 3]);
  });

  test("a carried tensor that grows never keeps its first size", () => {
    const shape = load(loop(node("Concat", ["state", "state"], "next", { axis: 0 }))).getTensorShape("y");
    assert.ok(shape.substitute({ n: 2 }).isCompatibleWith([8, 3]));
    assert.equal(shape.at(1), 3);
  });

  test("a loop of a constant count fills a sequence with slices of one size", () => {
    const nodes = [
      node("Unsqueeze", ["i", "first"], "from"),
      node("Add", ["from", "one"], "to"),
      node("Slice", ["x", "from", "to"], "row"),
      node("SequenceInsert", ["rows", "row"], "more"),
    ];
    const body = subgraph({ inputs: ["i", "go", "rows"], nodes, outputs: ["go", "more"] });
    const model = {
      inputs: { x: [50, 3] },
      initializers: { first: ints(0), one: ints(1), count: scalar(50) },
      nodes: [
        node("SequenceEmpty", [], "none"),
        node("Loop", ["count", "", "none"], "all", { body }),
        node("ConcatFromSequence", ["all"], "y", { axis: 0 }),
      ],
    };
    assert.equal(shapeIn(model, "y"), "[50, 3]");
  });

  test("Scan slices and stacks along the axes it is given", () => {
    const nodes = [node("Add", ["sum", "row"], "next"), node("Relu", ["next"], "item")];
    const body = subgraph({ inputs: ["sum", "row"], nodes, outputs: ["next", "item"] });
    const attributes = { body, num_scan_inputs: 1, scan_input_axes: [1], scan_output_axes: [-1] };
    const inputs = { start: ["b", 3], x: ["b", "n", 3] };
    const model = { inputs, nodes: [node("Scan", ["start", "x"], ["y", "all"], attributes)] };
    assert.deepEqual([shapeIn(model, "y"), shapeIn(model, "all")], ["[b, 3]", "[b, 3, n]"]);
  });
});

describe("sequences and optionals", () => {
  const inputs = { a: ["n", 3], b: ["m", 3] };

  test("a short sequence keeps the shape of each element", () => {
    const nodes = [
      node("SequenceConstruct", ["a", "a"], "two"),
      node("SequenceInsert", ["two", "b", "zero"], "three"),
      node("SequenceErase", ["three"], "s"),
      node("SequenceAt", ["s", "zero"], "first"),
      node("ConcatFromSequence", ["s"], "y", { axis: 0 }),
    ];
    const model = { inputs, initializers: { zero: scalar(0) }, nodes };
    assert.deepEqual([shapeIn(model, "first"), shapeIn(model, "y")], ["[m, 3]", "[m + n, 3]"]);
  });

  test("a tensor that is split and stacked keeps its length", () => {
    const nodes = [
      node("SplitToSequence", ["a"], "rows", { keepdims: 0 }),
      node("SequenceMap", ["rows"], "mapped", {
        body: subgraph({ inputs: ["row"], nodes: [node("Concat", ["row", "row"], "wide", { axis: 0 })] }),
      }),
      node("ConcatFromSequence", ["mapped"], "y", { axis: 1, new_axis: 1 }),
    ];
    assert.equal(shapeIn({ inputs, nodes }, "y"), "[6, n]");
  });

  test("the elements of a sequence that is fed need not be alike", () => {
    const nodes = [node("SequenceAt", ["s", "zero"], "first"), node("SequenceAt", ["s", "one"], "second")];
    const initializers = { zero: scalar(0), one: scalar(1) };
    const graph = load({ inputs: { s: sequenceOf([null, 3]) }, initializers, nodes });
    const [first, second] = ["first", "second"].map((name) => graph.getTensorShape(name));
    assert.equal(first.at(1), 3);
    assert.ok(first.at(0) === null || first.at(0) !== second.at(0));
  });

  test("an optional gives its element, and says whether it has one", () => {
    assert.equal(
      shapeIn({ inputs: { o: optionalOf(["n", 3]) }, nodes: [node("OptionalGetElement", ["o"], "y")] }, "y"),
      "[n, 3]",
    );
    const nodes = [
      node("Optional", [], "none", { type: typeAttribute([2]) }),
      node("OptionalHasElement", ["none"], "c"),
      choose("c", branch(node("Relu", ["a"], "t")), branch(node("Relu", ["b"], "e"))),
    ];
    assert.equal(shapeIn({ inputs, nodes }, "y"), "[m, 3]");
  });
});

describe("functions", () => {
  const join = {
    op: "local:Join",
    inputs: ["a", "b"],
    outputs: ["joined"],
    defaults: { along: 0 },
    nodes: [node("Concat", ["a", "b"], "joined", { axis: reference("along") })],
  };
  const inputs = { x: ["n", 3] };

  test("each call has its own shapes and attributes", () => {
    const nodes = [node("local:Join", ["x", "x"], "t"), node("local:Join", ["t", "t"], "y", { along: 1 })];
    assert.equal(shapeIn({ inputs, nodes, functions: [join] }, "y"), "[2*n, 6]");
  });

  test("an attribute passes through nested calls and into branches", () => {
    const inner = branch(node("local:Join", ["a", "a"], "inner", { along: reference("axis") }));
    const nodes = [constant("c", scalar(1, "bool")), choose("c", inner, inner)];
    const outer = { op: "local:Outer", inputs: ["a"], outputs: ["y"], attributes: ["axis"], nodes };
    const call = (attributes) => ({
      inputs,
      nodes: [node("local:Outer", ["x"], "y", attributes)],
      functions: [outer, join],
    });
    assert.equal(shapeIn(call({ axis: 1 }), "y"), "[n, 6]");
    assert.equal(shapeIn(call({}), "y"), "[2*n, 3]");
  });

  test("an optional input may be left out of a call", () => {
    const sum = {
      op: "local:Sum",
      inputs: ["a", "axes"],
      outputs: ["s"],
      nodes: [node("ReduceSum", ["a", "axes"], "s")],
    };
    const nodes = [node("local:Sum", ["x", "axes"], "rows"), node("local:Sum", ["x"], "all")];
    const model = { inputs, initializers: { axes: ints(1) }, nodes, functions: [sum] };
    assert.deepEqual([shapeIn(model, "rows"), shapeIn(model, "all")], ["[n, 1]", "[1, 1]"]);
  });

  test("a function that calls itself is refused, and so is one that expands without bound", () => {
    const calls = (from, to) => ({
      op: `local:F${from}`,
      inputs: ["a"],
      outputs: ["c"],
      nodes: [node(to, ["a"], "b"), node(to, ["b"], "c")],
    });
    const nodes = [node("local:F0", ["x"], "y")];
    const chain = Array.from({ length: 40 }, (_, i) => calls(i, i < 39 ? `local:F${i + 1}` : "Relu"));
    assert.throws(() => load({ inputs, nodes, functions: [calls(0, "local:F0")] }), { code: /MALFORMED|LIMIT/ });
    assert.throws(() => load({ inputs, nodes, functions: chain }), { code: "LIMIT_EXCEEDED" });
  });
});
