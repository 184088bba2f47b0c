import assert from "node:assert/strict";
import { test } from "node:test";
import { Graph } from "shapewright";
import { ints, node, onnxModel, scalar, tensor } from "../support/onnx.js";
import { execute, feed } from "../support/onnxruntime.js";

const SHAPE = [1, 8, 2, 4];

// [op, the inputs after the first, attributes]
const MOVES = [
  ["Identity", []],
  ["Transpose", [], { perm: [2, 0, 3, 1] }],
  ["Reshape", [ints(0, -1, 4)]],
  ["Flatten", [], { axis: 2 }],
  ["Squeeze", [ints(0)]],
  ["Unsqueeze", [ints(-1)]],
  ["Concat", [tensor("float32", [1, 1, 2, 4], [9, 8, 7, 6, 5, 4, 3, 2])], { axis: 1 }],
  ["Slice", [ints(-2, 1), ints(0, 4), ints(1, 3), ints(-3, 2)]],
  ["Split", [ints(3, 5)], { axis: 1 }, ["y", "z"]],
  ["Gather", [ints(3, -1, 0)], { axis: 1 }],
  ["Expand", [ints(3, 1, 1, 1)]],
  ["Tile", [ints(2, 1, 1, 2)]],
  ["Pad", [ints(0, 1, 0, -1, 0, 0, 2, 1), scalar(-7, "float32")]],
  ["DepthToSpace", [], { blocksize: 2 }],
  ["DepthToSpace", [], { blocksize: 2, mode: "CRD" }],
  ["SpaceToDepth", [], { blocksize: 2 }],
];

for (const [op, constants, attributes, outputs = ["y"]] of MOVES) {
  test(`graph.run moves the data of ${op} ${JSON.stringify(attributes ?? {})} as onnxruntime does`, async () => {
    const initializers = Object.fromEntries(constants.map((value, i) => [`c${i}`, value]));
    const nodes = [node(op, ["x", ...Object.keys(initializers)], outputs, attributes)];
    const bytes = onnxModel({ inputs: { x: ["n", "c", "h", "w"] }, initializers, nodes });
    const x = feed("float32", SHAPE, (i) => i + 0.5);
    const expected = await execute(bytes, { x });
    const actual = Graph.load(bytes).run({ x }, outputs);
    for (const name of outputs) {
      assert.deepEqual([actual[name].shape, actual[name].data], [expected[name].dims, expected[name].data]);
    }
  });
}
