import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Graph } from "shapewright";
import {
  call,
  condV1,
  float,
  fn,
  graphDef,
  input,
  op,
  shape,
  shapes,
  tensorProto,
  toBinary,
  toText,
  type,
  whileV1,
  zeros,
} from "../support/tensorflow.js";

const dimsOf = (graph, name) => graph.tensor(name).shape.dims;
const placeholder = (dims) => `node { name: "x" op: "Placeholder" attr { key: "dtype" value { type: DT_FLOAT } }
  attr { key: "shape" value { shape { ${dims} } } } }\n`;
const identity = (name, ...inputs) => `node { name: "${name}" op: "Identity" input: ${JSON.stringify(inputs)} }\n`;

describe("a text GraphDef", () => {
  const sample =
    placeholder("dim { size: 1024 } dim { size: 2 } dim { size: 3 } dim { size: 4 }") + identity("output", "x");

  test("has the input that its Placeholder declares", () => {
    const graph = Graph.load(sample, { outputs: ["output:0"] });
    assert.equal(graph.format, "tensorflow");
    assert.equal(graph.inputs.length, 1);
    assert.deepEqual(dimsOf(graph, "x"), [1024, 2, 3, 4]);
    assert.deepEqual(dimsOf(graph, "output"), [1024, 2, 3, 4]);
    assert.equal(graph.tensor("output:0").dtype, "float32");
  });

  test("gives a dynamic size a symbol, and may have no rank", () => {
    assert.deepEqual(dimsOf(Graph.load(placeholder("dim { size: -1 } dim {}")), "x"), ["x_0", 0]);
    assert.equal(dimsOf(Graph.load(placeholder("unknown_rank: true")), "x"), null);
  });

  test("reads the same with a BOM, CRLF, comments and nodes in any order", () => {
    const typed = `\uFEFF# saved on Windows\n${identity("output", "x:0")}${placeholder("dim: [<size: 0x10>, {size: 010}];")}`;
    assert.deepEqual(dimsOf(Graph.load(new TextEncoder().encode(typed.replaceAll("\n", "\r\n"))), "output"), [16, 8]);
  });

  test("an empty shape is a scalar only after version 21", () => {
    assert.equal(dimsOf(Graph.load(`${placeholder("")} versions { producer: 21 }`), "x"), null);
    assert.deepEqual(dimsOf(Graph.load(`${placeholder("")} versions { producer: 22 }`), "x"), []);
  });

  test("a syntax error gives its line and column", () => {
    assert.throws(() => Graph.load(`${sample}node { name "y" }`), {
      code: "MALFORMED_MODEL",
      message: /line 4, column 13/,
    });
  });
});

describe("a broken graph names the node", () => {
  const x = placeholder("dim { size: 1 }");
  for (const [title, source, node, message] of [
    ["duplicate name", x + identity("y", "x") + identity("y", "x"), "y", /same name/],
    ["dangling input", x + identity("y", "z"), "y", /"z" does not exist/],
    ["output that the op lacks", x + identity("y", "x:1"), "y", /"x:1" does not exist/],
    ["dangling control input", x + identity("y", "x", "^z"), "y", /"\^z" does not exist/],
    ["cycle", x + identity("a", "b") + identity("b", "a"), /^[ab]$/, /cycle/],
    [
      "cycle of control inputs",
      `${x + identity("a", "x", "^b")}node { name: "b" op: "NoOp" input: "^a" }`,
      /^[ab]$/,
      /cycle/,
    ],
    ["no op", `${x}node { name: "y" }`, "y", /no op/],
  ]) {
    test(title, () => assert.throws(() => Graph.load(source), { code: "MALFORMED_MODEL", node, message }));
  }

  test("an absurd number of outputs", () => {
    const pieces = op.Split(0, input([4]), { num_split: 2 ** 40 }).named("pieces");
    assert.throws(() => Graph.load(toBinary(graphDef(pieces))), { code: "LIMIT_EXCEEDED", node: "pieces" });
  });

  test("a fault inside a function or a loop", () => {
    const clash = (a) => op.Mul(a, zeros(3)).named("clash");
    const called = call(fn(["float32"], ["float32"], clash), input([4]));
    const [, looped] = whileV1(
      [],
      [0, input([4])],
      (i) => op.Less(i, 2),
      (i, a) => [op.AddV2(i, 1), clash(a)],
    );
    for (const output of [called, looped]) {
      assert.throws(() => Graph.load(toBinary(graphDef(output))), { code: "SHAPE_MISMATCH", node: "clash" });
    }
  });

  test("a function that calls itself", () => {
    const definition = graphDef(
      call(
        fn(["float32"], ["float32"], (a) => op.function0(a)),
        input([4]),
      ),
    );
    assert.throws(() => Graph.load(toBinary(definition)), { code: "LIMIT_EXCEEDED" });
  });
});

test("every truncation of a file loads or is refused cleanly", () => {
  const [, y] = whileV1(
    [],
    [0, input(["n", 4])],
    (i) => op.Less(i, 2),
    (i, a) => [op.AddV2(i, 1), call(fn(["float32"], ["float32"], op.Neg), a)],
  );
  for (const bytes of [toBinary(graphDef(y)), Buffer.from(toText(graphDef(y)))]) {
    let refusals = 0;
    for (let length = 0; length < bytes.length; length += 3) {
      try {
        Graph.load(bytes.subarray(0, length)).dispose();
      } catch (error) {
        assert.equal(error.name, "ShapewrightError");
        refusals++;
      }
    }
    assert.ok(refusals > bytes.length / 4);
  }
});

describe("constants", () => {
  const asShape = (sizes) => dimsOf(Graph.load(toBinary(graphDef(op.Fill(sizes, float(0)).named("y")))), "y");

  test("listed elements repeat the last, and are zero if there are none", () => {
    assert.deepEqual(asShape(tensorProto("int32", [4], { intVal: [2, 3] })), [2, 3, 3, 3]);
    assert.deepEqual(asShape(tensorProto("int64", [2], { int64Val: [5] })), [5, 5]);
    assert.deepEqual(asShape(tensorProto("int32", [2], {})), [0, 0]);
    assert.deepEqual(
      asShape(op.Cast(tensorProto("float64", [2], { doubleVal: [2.5, 7] }), { DstT: type("int32") })),
      [2, 7],
    );
  });

  test("take part in a run", () => {
    const moved = op
      .Transpose(op.Reshape(tensorProto("float32", [6], { floatVal: [1, 2, 3, 4, 5, 6] }), [2, 3]), [1, 0])
      .named("y");
    const { y } = Graph.load(toText(graphDef(moved))).run({}, ["y"]);
    assert.deepEqual(
      [[...y.data], y.shape],
      [
        [1, 4, 2, 5, 3, 6],
        [3, 2],
      ],
    );
  });
});

test("an op with no rule warns, has the outputs that are read, and leaves later dtypes known", () => {
  const custom = op.Custom(input([2])).named("custom");
  const graph = Graph.load(toBinary(graphDef(op.Relu(custom.out(2), { T: type("float32") }).named("y"))));
  assert.deepEqual(
    graph.diagnostics.map(({ severity, node }) => [severity, node]),
    [["warning", "custom"]],
  );
  assert.deepEqual(
    [graph.tensor("custom:2").dtype, graph.tensor("y").dtype, dimsOf(graph, "y")],
    [null, "float32", null],
  );
});

test("stored shapes describe only an input that has no other", () => {
  const x = op.Placeholder({ dtype: type("float32"), _output_shapes: shapes([3, 4]) });
  const graph = Graph.load(toBinary(graphDef(op.Relu(x, { _output_shapes: shapes([9]) }).named("y"))));
  assert.deepEqual(dimsOf(graph, "y"), [3, 4]);
});

test("a placeholder with a default is an input only when it is named", () => {
  const x = op.PlaceholderWithDefault(zeros(1, 3), { dtype: type("float32"), shape: shape([null, 3]) }).named("x");
  const bytes = toBinary(graphDef(op.Relu(x).named("y")));
  assert.deepEqual(dimsOf(Graph.load(bytes), "y"), [1, 3]);
  assert.deepEqual(dimsOf(Graph.load(bytes, { inputs: { x: ["n", 3] } }), "y"), ["n", 3]);
});

test("an op may be a function of the library", () => {
  const definition = graphDef(
    call(
      fn(["float32"], ["float32", "int32"], (a) => [a, op.Shape(a)]),
      input([4, 5]),
    ).named("y"),
  );
  Object.assign(definition.node.at(-1), { op: "function0", attr: {} });
  assert.deepEqual(dimsOf(Graph.load(toBinary(definition)), "y:1"), [2]);
});

test("a function that the file lacks is a warning", () => {
  const definition = graphDef(call(fn(["float32"], ["int32"], op.Shape), input([4])).named("y"));
  const graph = Graph.load(toBinary({ ...definition, library: {} }));
  assert.match(graph.diagnostics[0].message, /function0/);
  assert.equal(graph.tensor("y").dtype, "int32");
});

test("tensors inside frames and dataflow branches keep their names", () => {
  const [, looped] = whileV1(
    [],
    [0, input(["n", 4]).named("x")],
    (i) => op.Less(i, 2),
    (i, a) => [op.AddV2(i, 1), op.Neg(a).named("inLoop")],
  );
  const chosen = condV1(
    input([], "bool"),
    looped,
    (a) => op.Sum(a, 1).named("inBranch"),
    (a) => op.Max(a, 1),
  );
  const graph = Graph.load(toBinary(graphDef(chosen)));
  assert.deepEqual(dimsOf(graph, "inLoop"), ["x_0", 4]);
  assert.deepEqual(dimsOf(graph, "inBranch"), ["x_0"]);
});

test("what only orders other nodes is neither listed nor an output", () => {
  const x = input([2]).named("x");
  const y = op
    .Neg(x)
    .named("y")
    .after(op.NoOp().after(op.Abs(x).named("first")));
  const graph = Graph.load(toBinary(graphDef(y)));
  assert.deepEqual(
    graph.tensors.map(({ name }) => name),
    ["x", "first", "y"],
  );
  assert.deepEqual(
    graph.outputs.map(({ name }) => name),
    ["y"],
  );
});

test("an unread tensor inside a frame is not an output", () => {
  let unread;
  const [y] = whileV1(
    [],
    [0],
    (i) => op.Less(i, 2),
    (i) => {
      unread = op.Neg(i);
      return [op.AddV2(i, 1)];
    },
  );
  assert.deepEqual(
    Graph.load(toBinary(graphDef(y.named("y"), unread))).outputs.map(({ name }) => name),
    ["y"],
  );
});

test("an assertion that a result waits for limits the sizes", () => {
  const x = input(["n"]).named("x");
  const y = op.Identity(x).after(op.Assert(op.Greater(op.Size(x), 2)));
  const graph = Graph.load(toBinary(graphDef(y)), { inputs: { x: ["n"] } });
  assert.deepEqual(graph.validSizes("n", { from: 1, to: 4 }), [3, 4]);
});
