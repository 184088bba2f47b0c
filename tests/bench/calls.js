// Every call of Shape and Graph at three sizes, to show any that is slow or grows faster than its job.
import { Graph, Shape } from "shapewright";
import { node, onnxModel } from "../js/support/onnx.js";
import { mixer } from "./mixer.js";
import { growthTable } from "./report.js";
import { race } from "./timing.js";

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

function refused(call) {
  return () => {
    try {
      call();
    } catch (error) {
      if (error.name === "ShapewrightError") return error;
      throw error;
    }
    throw new Error(`${call} was not refused`);
  };
}

function inNewGraph(build) {
  return () => {
    const graph = new Graph();
    build(graph);
    graph.dispose();
  };
}

function shapeCalls(rank) {
  const sizes = times(rank, (axis) => (axis < 4 ? axis + 2 : 1));
  const dims = sizes.map((size, axis) => (axis % 2 ? size : `floor((n${axis} + 1)/2)`));
  const [fixed, shape] = [new Shape(sizes), new Shape(dims)];
  const text = String(shape);
  const axes = times(rank, (axis) => `a${axis}`);
  const pattern = `${axes.join(" ")} -> (a1 a0) ${axes.slice(2).join(" ")}`;
  return {
    "new Shape, of numbers": () => new Shape(sizes),
    "new Shape, of formulas": () => new Shape(dims),
    "Shape.parse": () => Shape.parse(text),
    "Shape.ones and Shape.unknown": () => [Shape.ones(rank), Shape.unknown(rank)],
    "size, of numbers": () => fixed.size,
    "size, of formulas": () => shape.size,
    symbols: () => shape.symbols,
    "at, isKnown and isStatic": () => [shape.at(-1), shape.isKnown(0), shape.isStatic],
    withDim: () => shape.withDim(0, 7),
    merge: () => shape.merge(shape),
    "isCompatibleWith, when it is not": () => fixed.isCompatibleWith([9, ...sizes.slice(1)]),
    equals: () => shape.equals(shape),
    broadcast: () => shape.broadcast([1]),
    reshape: () => shape.reshape([3, -1]),
    transpose: () => shape.transpose(),
    rearrange: () => shape.rearrange(pattern),
    substitute: () => shape.substitute({ n0: 7 }),
    "String and JSON.stringify": () => [String(shape), JSON.stringify(shape)],
  };
}

function modelCalls(nodeCount) {
  const bytes = mixer(nodeCount);
  const [graph, fixed] = [Graph.load(bytes), Graph.load(bytes, { dims: { batch: 1, h: 64, w: 64 } })];
  const [{ name: output }] = graph.outputs;
  const transposer = "/layers.0/rows_node";
  const feeds = { "/layers.0/tokens": { data: new Float32Array(64), shape: [1, 16, 4] } };
  // A list is kept until the next edit.
  const afresh = (list) => () => {
    graph.setTensorShape("image", null);
    return graph[list];
  };
  return {
    "Graph.load": () => Graph.load(bytes).dispose(),
    "Graph.load, of sizes that fail": refused(() => Graph.load(bytes, { dims: { h: 61 } })),
    "Graph.open, of a Blob": { isAsync: true, run: async () => (await Graph.open(new Blob([bytes]))).dispose() },
    with: () => graph.with({ dims: { h: 64 } }).dispose(),
    "with, then setTensorShape": () => {
      const copy = graph.with({});
      copy.setTensorShape("image", [1, 8, 64, 64]);
      copy.dispose();
    },
    save: () => graph.save(),
    tensors: afresh("tensors"),
    nodes: afresh("nodes"),
    "inputs, outputs and diagnostics": () => [afresh("inputs")(), graph.outputs, graph.diagnostics],
    constraints: afresh("constraints"),
    tensor: () => graph.tensor(output),
    getTensorShape: () => graph.getTensorShape(output),
    "tensor, of a misspelt name": refused(() => graph.tensor("/layers.0/inptu")),
    "attributes and permutation": () => [graph.attributes(transposer), graph.permutation(transposer)],
    "check, of sizes that work": () => graph.check({ batch: 1, h: 64, w: 64 }),
    "check, of sizes that fail": () => graph.check({ batch: 1, h: 61, w: 64 }),
    validSizes: () => graph.validSizes("h"),
    nearestSizes: () => graph.nearestSizes("h", { h: 61 }),
    "explain, of a formula": () => graph.explain(output, 2),
    "explain, of a number": () => fixed.explain(output, 2),
    "run, of one node": () => graph.run(feeds, ["/layers.0/rows"]),
  };
}

function buildingCalls(count) {
  const chain = (graph, shape, next) => {
    let last = graph.placeholder("x", { dtype: "float32", shape });
    for (let i = 0; i < count; i++) last = next(last, i);
    return last;
  };
  const matrix = { data: new Float32Array(6), shape: [2, 3] };
  const inputs = times(count, (i) => `x${i}`);
  const addInputs = (graph) => inputs.map((name) => graph.placeholder(name, { shape: [`${name}_length`, 3] }));
  const wide = Object.fromEntries(inputs.map((name) => [name, [`${name}_length`, 3]]));
  const manyInputs = onnxModel({ inputs: wide, nodes: inputs.map((name) => node("Relu", [name], `${name}_out`)) });
  const sizes = Object.fromEntries(inputs.map((name) => [`${name}_length`, 2]));
  const [loaded, long] = [Graph.load(manyInputs), new Graph()];
  const end = chain(long, [null, null], (last) => long.transpose(last));
  return {
    placeholder: inNewGraph(addInputs),
    constant: inNewGraph((graph) => inputs.map((name) => graph.constant(name, matrix))),
    "constant, of strings": inNewGraph((graph) =>
      inputs.map((name) => graph.constant(name, { data: [name], shape: [] })),
    ),
    identity: inNewGraph((graph) => chain(graph, ["n", 6], (last) => graph.identity(last))),
    transpose: inNewGraph((graph) => chain(graph, ["n", 6], (last) => graph.transpose(last, [1, 0]))),
    reshape: inNewGraph((graph) => chain(graph, ["n", 6], (last, i) => graph.reshape(last, [-1, 2 + (i % 2)]))),
    addNode: inNewGraph((graph) =>
      chain(graph, ["n", 6], (last) => graph.addNode({ dialect: "onnx", op: "Add", inputs: [last, "x"] })[0]),
    ),
    "identity and tensor in turn": inNewGraph((graph) =>
      chain(graph, ["n"], (last) => graph.tensor(graph.identity(last)).name),
    ),
    "identity and outputs in turn": inNewGraph((graph) =>
      chain(graph, ["n"], (last) => graph.identity(last) && graph.outputs[0].name),
    ),
    "a chain, then setTensorShape on its end": inNewGraph((graph) =>
      graph.setTensorShape(
        chain(graph, null, (last) => graph.identity(last)),
        [2, 3],
      ),
    ),
    "placeholder, then setTensorShape on each": inNewGraph((graph) => {
      for (const name of addInputs(graph)) graph.setTensorShape(name, [2, 3]);
    }),
    "placeholder, then one Concat of all": inNewGraph((graph) =>
      graph.addNode({ dialect: "onnx", op: "Concat", inputs: addInputs(graph), attributes: { axis: 0 } }),
    ),
    "one Split into as many": inNewGraph((graph) => {
      const inputs = [graph.placeholder("x", { shape: [count, "n"] })];
      graph.addNode({ dialect: "onnx", op: "Split", inputs, outputs: count, attributes: { num_outputs: count } });
    }),
    "run, of a chain": () => long.run({ x: matrix }, [end]),
    "Graph.load, with as many inputs": () => Graph.load(manyInputs).dispose(),
    "with, of as many inputs": () => loaded.with({ inputs: wide, dims: sizes }).dispose(),
    "check, of as many sizes": () => loaded.check(sizes),
    "constraints, of as many sizes": () => {
      loaded.setTensorShape("x0", null);
      return loaded.constraints;
    },
  };
}

function dataCalls(elementCount) {
  const side = Math.round(Math.sqrt(elementCount));
  const shape = [side, side];
  const data = new Float32Array(4 * side * side).fill(1);
  const numbers = { data: data.subarray(0, side * side), shape };
  const strings = { data: times(side * side, (i) => `s${i}`), shape };
  const graph = new Graph();
  const outputs = [graph.transpose(graph.placeholder("x"))];
  graph.constant("vocabulary", strings);
  return {
    "run, of float32": () => graph.run({ x: numbers }, outputs),
    "run, of a strided view": () => graph.run({ x: { data, shape, stride: [4 * side, 2], offset: 1 } }, outputs),
    "run, of strings": () => graph.run({ x: strings }, outputs),
    "run, of one element beside a constant of strings": () => graph.run({ x: { data: ["a"], shape: [] } }, outputs),
    "constant, of float32": inNewGraph((other) => other.constant("c", numbers)),
    "constant, of strings": inNewGraph((other) => other.constant("c", strings)),
  };
}

const GROUPS = [
  ["Shape, by rank", shapeCalls, [2, 4, 40]],
  ["One call on a model, by its nodes", modelCalls, [10, 1000, 10_000]],
  ["Building a whole graph, by the count of calls", buildingCalls, [10, 500, 5000]],
  ["Data in a graph, by its elements", dataCalls, [16, 50_000, 500_000]],
];

export default async function ({ quick }) {
  const tables = [];
  for (const [title, callsFor, sizes] of GROUPS) {
    const measured = [];
    for (const size of sizes) measured.push(await race(callsFor(size), quick ? 200 : 1500, quick ? 2 : 3));
    tables.push(growthTable(title, sizes, measured));
  }
  return tables;
}
