// Runs a table of one-op cases: [op, inputs, options, outputs].
//
// An input is a shape (a float32 fed at run time), `typed(dtype, shape)`, a constant, or null. An output is written
// "int32 [n, ceil(h/2)]", where the dtype defaults to float32 and "?" is a size that depends on the data. The formula
// is evaluated as JavaScript, so the library's own algebra has no part in the expected value.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Graph } from "shapewright";
import { BUILTINS, node, tfliteModel, typed } from "../support/tflite.js";

const SIZES = [
  { n: 2, t: 7, k: 3, d: 9, h: 12, w: 18 },
  { n: 1, t: 19, k: 5, d: 6, h: 24, w: 12 },
  { n: 5, t: 11, k: 1, d: 7, h: 18, w: 30 },
];
/** For cases that ask nothing of `h` and `w`. */
const ODD_SIZES = { n: 3, t: 8, k: 2, d: 11, h: 13, w: 23 };

/** In place of the outputs: the op refuses these inputs. */
export const REFUSED = Symbol("refused");

function evaluate(formula, sizes) {
  const scope = { ...sizes, ceil: Math.ceil, floor: Math.floor, min: Math.min, max: Math.max };
  return new Function(...Object.keys(scope), `return ${formula.replaceAll("?", "null")}`)(...Object.values(scope));
}

function prepare([op, operands, options, results, { evenSizes = false } = {}]) {
  const types = operands.map((operand) => (Array.isArray(operand) ? typed("float32", operand) : operand));
  const isFed = (type) => type !== null && !type.data && !type.isVariable;
  const fed = types.flatMap((type, i) => (isFed(type) ? [[`x${i}`, type]] : []));
  const outputs = (results === REFUSED ? ["[]"] : [results].flat()).map((result, i) => {
    const [, dtype = "float32", formula] = result.match(/^(?:(\w+) )?(.*)$/);
    return { name: `y${i}`, dtype, formula };
  });
  const stored = fed.map(([name, { dtype, shape }]) => [
    name,
    typed(
      dtype,
      shape.map(() => 1),
    ),
  ]);
  const names = types.map((type, i) => (isFed(type) ? `x${i}` : type));
  const declared = Object.fromEntries(outputs.map(({ name, dtype }) => [name, typed(dtype)]));
  return {
    types,
    outputs,
    runs: evenSizes ? SIZES : [...SIZES, ODD_SIZES],
    bytes: tfliteModel({ inputs: Object.fromEntries(stored), nodes: [node(op, names, declared, options)] }),
    inputsAt: (sizes) =>
      Object.fromEntries(fed.map(([name, { shape }]) => [name, shape.map((dim) => sizes[dim] ?? dim)])),
  };
}

function assertOutputs(graph, names, outputs, sizes) {
  for (const [i, { formula }] of outputs.entries()) {
    const dims = graph.getTensorShape(names[i]).substitute(sizes).dims;
    assert.deepEqual(
      dims?.map((dim) => (typeof dim === "number" ? dim : null)),
      evaluate(formula, sizes),
    );
  }
}

function addByHand(graph, [op, , attributes], { types, outputs }) {
  const inputs = types.map((type, i) => {
    if (type === null) return null;
    if (!type.data) return graph.placeholder(`x${i}`, { dtype: type.dtype, shape: type.shape });
    return graph.constant(`x${i}`, { data: type.values, shape: type.shape, dtype: type.dtype });
  });
  return graph.addNode({ dialect: "tflite", op, inputs, attributes, outputs: outputs.map(({ name }) => name) });
}

function checkCase(entry) {
  const prepared = prepare(entry);
  const { bytes, outputs, runs, inputsAt } = prepared;
  if (entry[3] === REFUSED) {
    assert.throws(() => Graph.load(bytes, { inputs: inputsAt(SIZES[0]) }), { name: "ShapewrightError", node: "y0" });
    return;
  }
  const names = outputs.map(({ name }) => name);
  const symbolic = Graph.load(bytes, { inputs: inputsAt({}) });
  assert.deepEqual(symbolic.diagnostics, []);
  for (const { name, dtype } of outputs) assert.equal(symbolic.tensor(name).dtype, dtype);
  for (const sizes of runs) {
    assertOutputs(symbolic, names, outputs, sizes);
    assertOutputs(Graph.load(bytes, { inputs: inputsAt(sizes) }), names, outputs, sizes);
  }
  if (!BUILTINS.includes(entry[0]) || entry[4]?.needsFile) return;
  const byHand = new Graph();
  const added = addByHand(byHand, entry, prepared);
  assertOutputs(byHand, added, outputs, SIZES[0]);
  for (const [i, { dtype }] of outputs.entries()) assert.equal(byHand.tensor(added[i]).dtype, dtype);
}

/** Each case is loaded with symbols, loaded with numbers, and built with `addNode`. */
export function testOps(cases) {
  for (const entry of cases) {
    const [op, , options, results] = entry;
    const shown = options === undefined || ArrayBuffer.isView(options) ? "" : ` ${JSON.stringify(options)}`;
    test(`${op}${shown} ${results === REFUSED ? "refuses bad inputs" : `gives ${results}`}`, () => checkCase(entry));
  }
}
