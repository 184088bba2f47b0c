// Sizes that are computed in small tensors, as exporters write them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Graph } from "shapewright";
import { ints, scalar, tensor } from "../support/onnx.js";
import { execute, feed } from "../support/onnxruntime.js";
import { RandomGraph } from "./random/builder.js";

const SIZES = [
  [1, 1],
  [3, 10],
  [97, 143],
  [130, 83],
  [706, 49],
];
const real = (value) => scalar(value, "float32");

/** Each takes `add(op, inputs, attributes)` and the two sizes of the input as scalars, and gives some whole numbers. */
const IDIOMS = {
  "the ends of a range"(add, h, w) {
    const positions = add("Add", [add("Range", [scalar(0), h, scalar(1)]), w]);
    return add("Gather", [add("Cast", [positions], { to: 1 }), ints(0, -1)]);
  },
  "the sum of a range": (add, h) => add("ReduceSum", [add("Range", [scalar(0), h, scalar(2)])]),
  "the greatest of a range": (add, h) =>
    add("ReduceMax", [add("Range", [scalar(0), add("Add", [h, scalar(1)]), scalar(3)]), ints(0)]),
  "a range made of NonZero"(add, h) {
    const ones = add("ConstantOfShape", [add("Unsqueeze", [h, ints(0)])], { value: ints(1) });
    return add("Shape", [add("NonZero", [ones])]);
  },
  "repeats made of OneHot"(add, h) {
    const offAndOn = add("Concat", [ints(1), add("Unsqueeze", [h, ints(0)])], { axis: 0 });
    return add("OneHot", [ints(1, -1), scalar(3), offAndOn], { axis: 0 });
  },
  "a table that is filled by ScatterND"(add, h) {
    return add("ScatterND", [tensor("int64", [2, 2], [1, 2, 3, 4]), ints(1, 0), h]);
  },
  "a scale that fits the shorter and the longer side"(add, h, w) {
    const ratio = (target, side) =>
      add("Mul", [add("Reciprocal", [add("Cast", [add(side, [h, w])], { to: 1 })]), real(target)]);
    const scale = add("Min", [ratio(800, "Min"), ratio(1333, "Max")]);
    return add("Floor", [add("Mul", [add("Cast", [h], { to: 1 }), scale])]);
  },
  "a scale kept as float16"(add, h) {
    const scale = add("Cast", [tensor("float16", [], [0x3e00])], { to: 1 });
    return add("Ceil", [add("Mul", [add("Cast", [h], { to: 1 }), scale])]);
  },
  "offsets made by CumSum": (add, h) => add("CumSum", [add("Mul", [ints(1, 2, 3), h]), scalar(0)], { exclusive: 1 }),
  "a size picked by GatherND": (add) => add("GatherND", [add("Shape", ["x"]), tensor("int64", [1, 1], [-1])]),
  "a clamped size": (add, h, w) => add("Clip", [add("Sub", [h, w]), scalar(1), scalar(40)]),
};

for (const [name, idiom] of Object.entries(IDIOMS)) {
  test(`${name} is followed`, async () => {
    const g = new RandomGraph(0);
    const [h, w] = [0, 1].map((axis) => g.add("Gather", [g.add("Shape", ["x"]), scalar(axis)]));
    const numbers = g.add("Reshape", [g.add("Cast", [idiom(g.add, h, w)], { to: 7 }), ints(-1)]);
    // An empty tensor shows the numbers as its shape, however large they are.
    const shown = g.add("ConstantOfShape", [g.add("Concat", [ints(0), numbers], { axis: 0 })]);
    const bytes = g.model(["h", "w"]);
    const shape = Graph.load(bytes).getTensorShape(shown);
    for (const sizes of SIZES) {
      const observed = await execute(bytes, { x: feed("float32", sizes) });
      assert.deepEqual(shape.substitute({ h: sizes[0], w: sizes[1] }).dims, observed[shown].dims, `${shape}`);
    }
  });
}
