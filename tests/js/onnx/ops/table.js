// Turns rows of `[op, inputs, attributes, expected]` into tests of a model with that one node.
//
// An input is a constant, "" for one left out, or a type such as "[n, 3]" (float32) or "int64[n]". `expected` is one
// such type for each output, or a pattern for the message of a SHAPE_MISMATCH. "?" is a size that depends on data.
// onnxruntime executes each row too, so that the table is itself checked. Three attributes are options:
// `opset`; `fill`, the value of each element that is fed; and `runs: false` where onnxruntime has no CPU kernel.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Graph, Shape } from "shapewright";
import { node, onnxModel, typed } from "../../support/onnx.js";
import { execute, feed } from "../../support/onnxruntime.js";

const SIZES = { b: 2, n: 5, m: 7, s: 3, p: 4, h: 12, w: 22 };

function parseType(text) {
  const [, dtype, list] = text.match(/^(\w*)\[(.*)\]$/);
  const dims = list ? list.split(/, (?![^()]*\))/) : [];
  return typed(
    dtype || "float32",
    dims.map((dim) => (dim === "?" ? null : /^\d+$/.test(dim) ? Number(dim) : dim)),
  );
}

const atSizes = (shape) => new Shape(shape).substitute(SIZES).dims;

function checkTensor(tensor, { dtype, shape }) {
  assert.equal(tensor.dtype, dtype);
  assert.equal(tensor.shape.rank, shape.length, `${tensor.name} is ${tensor.shape}`);
  new Shape(shape).dims.forEach((dim, axis) => {
    if (dim === null) assert.ok(!tensor.shape.substitute(SIZES).isKnown(axis), `${tensor.name} is ${tensor.shape}`);
    else assert.equal(tensor.shape.at(axis), dim, `${tensor.name} is ${tensor.shape}`);
  });
}

async function checkRow([op, operands, { opset = 23, fill = 0, runs = true, ...attributes }, expected]) {
  const names = operands.map((operand, i) => (operand === "" ? "" : `x${i}`));
  const entries = operands.map((operand, i) => [names[i], operand]).filter(([name]) => name);
  const fed = entries.filter(([, operand]) => !operand.isTensor).map(([name, type]) => [name, parseType(type)]);
  const outputs = [expected].flat().map((_, i) => `y${i}`);
  const bytes = onnxModel({
    opset,
    opsets: op.startsWith("ai.onnx.ml") ? { "ai.onnx.ml": op.endsWith(":TreeEnsemble") ? 5 : 4 } : {},
    inputs: Object.fromEntries(fed),
    initializers: Object.fromEntries(entries.filter(([, operand]) => operand.isTensor)),
    nodes: [node(op, names, outputs, attributes, "the node")],
  });
  const run = () =>
    execute(bytes, Object.fromEntries(fed.map(([name, t]) => [name, feed(t.dtype, atSizes(t.shape), () => fill)])));

  if (expected instanceof RegExp) {
    assert.throws(() => Graph.load(bytes), { code: "SHAPE_MISMATCH", node: "the node", message: expected });
    if (runs) await assert.rejects(run);
    return;
  }
  const types = [expected].flat().map(parseType);
  const observed = runs && (await run());
  const graph = Graph.load(bytes);
  assert.deepEqual(graph.diagnostics, []);
  outputs.forEach((name, i) => {
    if (observed) {
      assert.equal(observed[name].type, types[i].dtype);
      assert.ok(new Shape(atSizes(types[i].shape)).isCompatibleWith(observed[name].dims), `ran ${observed[name].dims}`);
    }
    checkTensor(graph.tensor(name), types[i]);
  });
  graph.dispose();
}

export function testOps(rows) {
  for (const row of rows) {
    const [op, operands, , expected] = row;
    const inputs = operands.map((x) => (x.isTensor ? `${x.dtype}[${x.shape}] = ${x.values}` : x)).join("; ");
    test(`${op}(${inputs}) ${expected instanceof RegExp ? "is refused" : `is ${expected}`}`, () => checkRow(row));
  }
}
