// Input at a limit works, and input past it is refused. Both fit in a small memory.
import assert from "node:assert/strict";
import { afterEach, describe, test } from "node:test";
import { Graph, rearrange, Shape } from "shapewright";
import { assertRefused } from "../layout/reference.js";
import { ints, node, onnxModel, scalar, subgraph, typed } from "../support/onnx.js";
import * as tf from "../support/tensorflow.js";
import * as lite from "../support/tflite.js";
import { capHeap } from "./heap.js";
import { SAMPLES } from "./samples.js";

capHeap(256 * 2 ** 20);

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const nest = (depth, innermost, wrap) => times(depth, (i) => i).reduce(wrap, innermost);
const assertPastLimit = (call, message) => {
  assertRefused(call, "LIMIT_EXCEEDED", message);
  assertRefused(call, "LIMIT_EXCEEDED", /^(?!out of WebAssembly memory)/);
};

function outputOf(bytes, options) {
  const graph = Graph.load(bytes, options);
  const { shape } = graph.outputs[0];
  graph.dispose();
  return shape;
}

afterEach(() => assert.equal(String(outputOf(SAMPLES.onnx[0].bytes)), "[n, 1, 2]"));

describe("rank", () => {
  const ones = (rank) => times(rank, () => 1);
  const makers = {
    "a typed shape": (rank) => Shape.parse(ones(rank).join("x")),
    "an ONNX input": (rank) => outputOf(onnxModel({ inputs: { x: ones(rank) }, nodes: [node("Relu", ["x"], "y")] })),
    "an ONNX result": (rank) =>
      outputOf(
        onnxModel({
          inputs: { x: [1] },
          initializers: { target: ints(...ones(rank)) },
          nodes: [node("Reshape", ["x", "target"], "y")],
        }),
      ),
    "a TensorFlow input": (rank) => outputOf(tf.toBinary(tf.graphDef(tf.op.Neg(tf.input(ones(rank)))))),
    "a TFLite input": (rank) =>
      outputOf(lite.tfliteModel({ inputs: { x: ones(rank) }, nodes: [lite.node("NEG", ["x"], "y")] })),
    "a pattern": (rank) => new Shape([1]).rearrange(`a -> a${" 1".repeat(rank - 1)}`),
  };
  for (const [name, make] of Object.entries(makers)) {
    test(`of ${name} may be 64, and no more`, () => {
      assert.equal(make(64).rank, 64);
      assertPastLimit(() => make(65), /64/);
    });
  }
});

/** The largest formula that `wrap` builds around `n`. */
function largestFormula(wrap) {
  let formula = "n";
  for (let i = 0; ; i++) {
    try {
      [formula] = new Shape([wrap(formula, i)]).dims;
    } catch (error) {
      assert.equal(error.code, "LIMIT_EXCEEDED");
      return formula;
    }
  }
}

const DEEP_FORMULAS = {
  quotients: (inner) => `floor(m/${inner})`,
  scales: (inner) => `scale(${inner}, 7, 10)`,
  sums: (inner) => `floor((3*(${inner}) + 1)/2)`,
  comparisons: (inner, i) => `a${i} >= (${inner}) + b${i}`,
  extremes: (inner, i) => `${i % 2 ? "min" : "max"}(a${i}, ${inner})`,
  products: (inner, i) => `(floor((${inner})/m) + 1)*a${i}`,
  broadcasts: (inner, i) => `broadcast(a${i}, floor((${inner})/2))`,
  choices: (inner, i) => `if(a${i} > 1, ${inner}, 2)`,
};

describe("formulas", () => {
  for (const [name, wrap] of Object.entries(DEEP_FORMULAS)) {
    test(`of nested ${name} grow to a limit, and read back as themselves`, () => {
      const formula = largestFormula(wrap);
      assert.ok(formula.length > 400);
      assert.deepEqual(new Shape([formula]).dims, [formula]);
    });
  }

  const huge = {
    brackets: `${"(".repeat(20_000)}n${")".repeat(20_000)}`,
    signs: `${"-".repeat(20_000)}n`,
    powers: `n${"**1".repeat(20_000)}`,
    calls: `${"floor(".repeat(10_000)}n${")".repeat(10_000)}`,
    terms: times(10_000, (i) => `a${i}`).join("+"),
    factors: times(5000, (i) => `(a${i} + 1)`).join("*"),
    operands: `max(${times(10_000, (i) => `a${i}`)})`,
    broadcasts: `broadcast(${times(10_000, (i) => `a${i}`)})`,
    expansions: "((a + b + c + d)**62)**62",
    digits: "9".repeat(20_000),
  };
  for (const [name, formula] of Object.entries(huge)) {
    test(`of too many ${name} are refused, and in a model are only a name`, () => {
      assertPastLimit(() => new Shape([formula]));
      const graph = Graph.load(onnxModel({ inputs: { x: [formula] }, nodes: [node("Relu", ["x"], "y")] }));
      assert.deepEqual(graph.symbols, [formula]);
    });
  }

  test("that broadcast 200 different sizes name them all", () => {
    const inputs = Object.fromEntries(times(200, (i) => [`x${i}`, [`n${i}`]]));
    assert.equal(outputOf(onnxModel({ inputs, nodes: [node("Sum", Object.keys(inputs), "y")] })).symbols.length, 200);
  });

  test("that compare two sizes print alike, whichever comes first", () => {
    assert.equal(new Shape(["m", "(n < m) + 2*k"]).at(1), new Shape(["n", "(n < m) + 2*k"]).at(1));
  });

  test("of more than 250,000 characters are refused", () => {
    assertPastLimit(() => Shape.parse(`[n${" ".repeat(250_000)}]`), /250000/);
  });

  test("that a graph makes too large become unknown", () => {
    const square = (i) => [
      node("Concat", [`x${i}`, "one"], `longer${i}`, { axis: 0 }),
      node("Shape", [`longer${i}`], `size${i}`),
      node("Tile", [`longer${i}`, `size${i}`], `x${i + 1}`),
    ];
    assert.deepEqual(
      outputOf(onnxModel({ inputs: { x0: ["n"], one: ["m"] }, nodes: times(200, square).flat() })).dims,
      [null],
    );
  });
});

describe("nesting", () => {
  const ifs = (depth, dim = "n") => {
    const innermost = [node("Concat", ["x", "x"], "y", { axis: 1 })];
    const wrap = (inner, i) => [
      node("If", [`flag${i}`], `y${i}`, {
        then_branch: subgraph({ nodes: inner }),
        else_branch: subgraph({ nodes: innermost }),
      }),
    ];
    const flags = Object.fromEntries(times(depth, (i) => [`flag${i}`, typed("bool", [])]));
    return onnxModel({ inputs: { x: [dim, dim], ...flags }, nodes: nest(depth, innermost, wrap) });
  };

  test("100 ONNX Ifs work, and 101 are refused", () => {
    assert.equal(String(outputOf(ifs(100))), "[n, 2*n]");
    assertPastLimit(() => outputOf(ifs(101)), /100/);
  });

  test("the largest formulas fit on the stack inside 100 Ifs", () => {
    for (const formula of Object.values(DEEP_FORMULAS).map(largestFormula)) {
      assert.equal(outputOf(ifs(100, formula)).at(0), formula);
    }
  });

  const calls = (depth, callsEach, innermost = "Relu") => {
    const body = (callee) => times(callsEach, (i) => node(callee, [`t${i}`], `t${i + 1}`));
    const functions = times(depth, (i) => ({
      op: `local:F${i}`,
      inputs: ["t0"],
      outputs: [`t${callsEach}`],
      nodes: body(i + 1 < depth ? `local:F${i + 1}` : innermost),
    }));
    return onnxModel({ inputs: { x: ["n"] }, nodes: [node("local:F0", ["x"], "y")], functions });
  };
  const tensorflowCalls = (depth) => {
    const wrap = (inner) => (x) => tf.call(tf.fn(["float32"], ["float32"], inner), x);
    return tf.toBinary(tf.graphDef(nest(depth, tf.op.Neg, wrap)(tf.input([3]))));
  };
  const tfliteCalls = (depth, callsEach, innermost) => {
    const step = (i, subgraph) =>
      lite.node(subgraph === undefined ? "NEG" : "CALL", [`t${i}`], `t${i + 1}`, subgraph && { subgraph });
    const [main, ...subgraphs] = times(depth + 1, (level) => ({
      inputs: { t0: [3] },
      nodes: times(callsEach, (i) => step(i, level < depth ? level + 1 : innermost)),
    }));
    return lite.tfliteModel({ ...main, subgraphs });
  };

  test("100 calls work, and 101 are refused", () => {
    for (const model of [calls, tensorflowCalls, tfliteCalls]) {
      assert.equal(outputOf(model(100, 1)).rank, 1);
      assertPastLimit(() => outputOf(model(101, 1)), /100/);
    }
  });

  test("a function that calls itself is refused", () => {
    const call = 'op: "f" input: "x"';
    const signature = 'name: "f" input_arg { name: "x" } output_arg { name: "y" }';
    const text = `node { name: "x" op: "Placeholder" } node { name: "y" ${call} } library { function {
      signature { ${signature} } node_def { name: "z" ${call} } ret { key: "y" value: "z:y:0" } } }`;
    for (const model of [calls(1, 1, "local:F0"), calls(5, 1, "local:F2"), tfliteCalls(2, 1, 1), text]) {
      assertPastLimit(() => outputOf(model), /calls itself/);
    }
  });

  test("functions may expand to a million nodes, and no more", () => {
    assert.equal(String(outputOf(calls(2, 999))), "[n]");
    for (const model of [calls(2, 1000), calls(90, 2), calls(20, 16), tfliteCalls(90, 2)]) {
      assertPastLimit(() => outputOf(model), /1000000 nodes/);
    }
  });

  const loops = (depth) => {
    const wrap = (inner, i) => [
      node("Loop", ["trips", "", `state${i + 1}`], `next${i + 1}`, {
        body: subgraph({ inputs: ["i", "go", `state${i}`], nodes: inner, outputs: ["go", `next${i}`] }),
      }),
    ];
    const nodes = nest(depth, [node("Concat", ["state0", "row"], "next0", { axis: 0 })], wrap);
    return onnxModel({ inputs: { [`state${depth}`]: ["n"], row: [1] }, initializers: { trips: scalar(3) }, nodes });
  };

  test("a few nested loops work, and a nest that would take exponential time is refused", () => {
    assert.equal(String(outputOf(loops(4))), "[n + 81]");
    assertPastLimit(() => outputOf(loops(100)), /nested too deeply/);
  });

  test("sequences of sequences are not followed down", () => {
    const nodes = times(1000, (i) => node("SequenceConstruct", [`s${i}`, `s${i}`, "s0"], `s${i + 1}`));
    nodes.push(node("SequenceLength", ["s1000"], "length"));
    assert.deepEqual(outputOf(onnxModel({ inputs: { s0: [1] }, nodes })).dims, []);
  });

  test("brackets in text, JSON, protobuf groups and patterns cannot exhaust the stack", () => {
    const depth = 100_000;
    assertPastLimit(() => Graph.load(`node { ${"attr { value { func { ".repeat(depth)}`));
    assertPastLimit(() => Graph.load("unknown { ".repeat(depth)));
    assertPastLimit(() => Graph.load(`{"unknown": ${"[".repeat(depth)}`));
    assertPastLimit(() => Graph.load(Buffer.concat([SAMPLES.onnx[0].bytes, Buffer.alloc(depth, (15 << 3) | 3)])));
    const tensor = { data: new Uint8Array(1), shape: [1] };
    assertRefused(() => rearrange(tensor, `${"(".repeat(depth)}a -> a`), "INVALID_ARGUMENT");
  });
});

describe("sizes", () => {
  const generate = (op, ...constants) =>
    onnxModel({
      initializers: Object.fromEntries(constants.map((constant, i) => [`c${i}`, constant])),
      nodes: [
        node(
          op,
          Object.keys(constants).map((i) => `c${i}`),
          "y",
        ),
      ],
    });
  const { float, graphDef, int64, op, toBinary } = tf;
  const generators = {
    "ONNX Range": (size) => generate("Range", scalar(0), scalar(size), scalar(1)),
    "ONNX Tile": (size) => generate("Tile", ints(1), ints(size)),
    "ONNX Expand": (size) => generate("Expand", ints(1), ints(size)),
    "ONNX ConstantOfShape": (size) => generate("ConstantOfShape", ints(size)),
    "ONNX Pad": (size) => generate("Pad", ints(1), ints(size - 1n, 0)),
    "TensorFlow Range": (size) => toBinary(graphDef(op.Range(int64(0), int64(size), int64(1)))),
    "TensorFlow Tile": (size) => toBinary(graphDef(op.Tile([1], int64([size])))),
    "TensorFlow Fill": (size) => toBinary(graphDef(op.Fill(int64([size]), float(0)))),
    "TFLite TILE": (size) => lite.tfliteModel({ nodes: [lite.node("TILE", [lite.ints(1), lite.longs(size)], "y")] }),
  };
  for (const [name, model] of Object.entries(generators)) {
    test(`${name} of 2^50 elements is only a shape, and of 2^60 is refused`, () => {
      assert.deepEqual(outputOf(model(2n ** 50n)).dims, [2 ** 50]);
      assertPastLimit(() => outputOf(model(2n ** 60n)), /2\^53/);
    });
  }

  test("a TensorFlow node may have 65,536 outputs, and no more", () => {
    const unpack = (num) => toBinary(graphDef(op.Unpack(tf.input(["n", 3]), { num })));
    assert.equal(String(outputOf(unpack(65_536))), "[3]");
    assertPastLimit(() => outputOf(unpack(65_537)), /65536/);
  });

  test("a short file cannot stand for millions of outputs", () => {
    const unpack = (name) => `node { name: "${name}" op: "Unpack" input: "x" attr { key: "num" value { i: 65536 } } }`;
    const x = `node { name: "x" op: "Placeholder" }`;
    assertPastLimit(() => Graph.load(x + times(60, unpack).join("")), /too many outputs/);
    assertPastLimit(() => Graph.load(x + unpack("u".repeat(100_000))), /too many outputs/);
  });

  test("a file that claims a huge length is malformed", () => {
    const claims = [
      [0xff, 0xff, 0xff, 0xff, 0x07],
      [0x80, 0x80, 0x80, 0x80, 0x10],
      [...times(9, () => 0xff), 0x01],
    ];
    for (const length of claims) {
      for (const head of [[0x08, 0x0a, 0x3a], [0x0a], [0x08, 0x01, 0x12]]) {
        assertRefused(() => Graph.load(Buffer.from([...head, ...length, 0x0a, 0x00])), "MALFORMED_MODEL");
      }
    }
    const marked = Buffer.from(lite.tfliteModel({ inputs: { x: [0x5a5a5a] }, outputs: ["x"] }));
    for (const count of [2 ** 30, 2 ** 30 + 1, 2 ** 32 - 1]) {
      marked.writeUInt32LE(count, marked.indexOf("ZZZ") - 4);
      assertRefused(() => Graph.load(marked), "MALFORMED_MODEL");
    }
  });

  test("a chain of 100,000 nodes works in each format, in whichever order they come", () => {
    const count = 100_000;
    const chain = (make) => times(count, (i) => make(`t${i}`, `t${i + 1}`));
    const last = `t${count}`;
    const nodes = chain((from, to) => node("Relu", [from], to)).reverse();
    const text = chain((from, to) => `node { name: "${to}" op: "Relu" input: "${from}" }`).reverse();
    const models = [
      onnxModel({ inputs: { t0: null }, nodes, outputs: [last] }),
      `${text.join("\n")} node { name: "t0" op: "Placeholder" }`,
      lite.tfliteModel({ inputs: { t0: [-1] }, nodes: chain((from, to) => lite.node("NEG", [from], to)) }),
    ];
    for (const model of models) {
      const graph = Graph.load(model, { inputs: { t0: ["n"] } });
      assert.equal(graph.explain(last, 0).dim, "n");
      graph.setTensorShape(last, [7]);
      assert.equal(String(graph.getTensorShape(last)), "[7]");
      graph.dispose();
    }
  });
});
