// Runs tables of op cases. A row is [title, output, ...expected], with one expectation for each output of the node:
// a dtype and a shape whose sizes are JavaScript expressions, such as "float32[n, ceil(h / 2), ?]". `?` is a size
// that depends on data, and "float32*" has no known rank. A regular expression expects a refusal instead.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Graph } from "shapewright";
import { graphDef, namedInputs, toBinary, toText } from "../support/tensorflow.js";

const SIZES = [
  { n: 2, t: 7, h: 13, w: 19, k: 3 },
  { n: 1, t: 20, h: 24, w: 11, k: 5 },
  { n: 5, t: 11, h: 17, w: 30, k: 4 },
];

function evaluate(expected, sizes) {
  const [, dtype, dims] = expected.match(/^(\w+)(\[.*\]|\*)$/);
  if (dims === "*") return { dtype, dims: null };
  const { floor, ceil, min, max } = Math;
  const scope = { floor, ceil, min, max, ...sizes };
  return {
    dtype,
    dims: new Function(...Object.keys(scope), `return ${dims.replaceAll("?", "null")}`)(...Object.values(scope)),
  };
}

function observe(tensor, sizes) {
  const dims = tensor.shape.substitute(sizes).dims?.map((dim) => (typeof dim === "number" ? dim : null)) ?? null;
  return { dtype: tensor.dtype, dims };
}

function checkRow(output, expected) {
  const definition = graphDef(output);
  const declared = Object.entries(namedInputs(output));
  const load = (write, sizes) =>
    Graph.load(write(definition), {
      inputs: Object.fromEntries(
        declared.map(([name, { dims }]) => [name, dims?.map((dim) => sizes[dim] ?? dim) ?? null]),
      ),
    });
  if (expected[0] instanceof RegExp) {
    assert.throws(() => load(toBinary, {}), { name: "ShapewrightError", node: output.node.name, message: expected[0] });
    return;
  }
  const symbolic = load(toText, {});
  assert.deepEqual(symbolic.diagnostics, []);
  for (const sizes of SIZES) {
    const concrete = load(toBinary, sizes);
    for (const graph of [symbolic, concrete]) {
      const found = expected.map((_, i) => observe(graph.tensor(output.out(output.index + i).name), sizes));
      assert.deepEqual(
        found,
        expected.map((each) => evaluate(each, sizes)),
      );
    }
    concrete.dispose();
  }
  symbolic.dispose();
}

/** Checks each row with symbolic inputs, from text, and with concrete ones, from binary. */
export function table(family, rows) {
  describe(family, () => {
    for (const [title, output, ...expected] of rows)
      test(`${output.node.op}: ${title}`, () => checkRow(output, expected));
  });
}
