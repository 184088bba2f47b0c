import assert from "node:assert/strict";
import { test } from "node:test";
import { encode as flexbuffer } from "flatbuffers/js/flexbuffers.js";
import { Graph } from "shapewright";
import { ints, node, scalar, tfliteModel, typed } from "../support/tflite.js";

/** A protobuf field of under 128 ASCII bytes, so that it can be a FlexBuffer string. */
const field = (number, content) => String.fromCharCode(number * 8 + 2, content.length) + content;
const integerValue = (value) => String.fromCharCode(3 * 8, value);

function flex(op, inputs, outputs, attributes = {}) {
  const entries = Object.entries(attributes).map(([name, value]) => field(5, field(1, name) + field(2, value)));
  // The 0 keeps the vector untyped, as the converter writes it.
  return node(`Flex${op}`, inputs, outputs, flexbuffer([op, field(2, op) + entries.join(""), 0]));
}

const load = (...nodes) => Graph.load(tfliteModel({ inputs: { x: [1, 4] }, nodes }), { inputs: { x: ["t", 4] } });

test("a Flex op follows its TensorFlow rule, with its attributes", () => {
  const graph = load(
    flex("Erf", ["x"], "a"),
    flex("StridedSlice", ["a", ints(0), ints(0), ints(1)], "y", { new_axis_mask: integerValue(1) }),
  );
  assert.deepEqual(graph.diagnostics, []);
  assert.deepEqual(graph.getTensorShape("y").dims, [1, "t", 4]);
});

test("a TensorFlow list passes between Flex ops", () => {
  const graph = load(
    flex("TensorListFromTensor", ["x", ints(4)], { list: typed("variant") }),
    flex("TensorListGetItem", ["list", scalar(0), ints(4)], "row"),
    flex("TensorListPushBack", ["list", "row"], { longer: typed("variant") }),
    flex("TensorListStack", ["longer", ints(4)], "y"),
  );
  assert.deepEqual(graph.getTensorShape("y").dims, ["t + 1", 4]);
});

test("a Flex op with no rule, or no NodeDef, is a warning", () => {
  for (const unknown of [flex("Mystery", ["x"], "y"), node("FlexErf", ["x"], "y")]) {
    const graph = load(unknown);
    assert.match(graph.diagnostics[0].message, /^Flex/);
    assert.equal(graph.getTensorShape("y").dims, null);
  }
});
