// Indices that are computed from sizes limit those sizes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Graph } from "shapewright";
import { ints, scalar, tensor, zeros } from "../support/onnx.js";
import { execute, feed } from "../support/onnxruntime.js";
import { RandomGraph } from "./random/builder.js";

/** A model with an input `x` of [h, w], and the lookup that `build` adds. */
function modelOf(build) {
  const g = new RandomGraph(0);
  const add = (...node) => g.add(...node);
  const [h, w] = [0, 1].map((axis) => add("Gather", [add("Shape", ["x"]), scalar(axis)]));
  build({ add, h, w, upTo: (end) => add("Range", [scalar(0), end, scalar(1)]) });
  return g.model(["h", "w"]);
}

const ONE = tensor("int64", [1], [1]);
const onesLike = (add, shape) => add("ConstantOfShape", [shape], { value: ONE });

/** Pairs each row number with each column number. */
function grid({ add, h, w, upTo }) {
  const axes = [add("Unsqueeze", [upTo(h), ints(1)]), upTo(w)];
  const columns = axes.map((axis) => add("Unsqueeze", [add("Expand", [axis, add("Shape", ["x"])]), ints(-1)]));
  return add("Concat", columns, { axis: -1 });
}

/** In each of these, `w` has its limit at 300. */
const LOOKUPS = {
  "flat indices made of ranges"({ add, h, w, upTo }) {
    const rowStarts = add("Mul", [add("Unsqueeze", [upTo(h), ints(1)]), w]);
    add("Gather", [add("Reshape", ["x", ints(-1)]), add("Add", [upTo(scalar(300)), rowStarts])]);
  },
  "positions for GatherElements": ({ add, w, upTo }) => add("GatherElements", [zeros([300]), upTo(w)]),
  "positions for ScatterElements"({ add, w, upTo }) {
    add("ScatterElements", [zeros([300]), upTo(w), add("Gather", ["x", scalar(0)])]);
  },
  "coordinates for GatherND": (tools) => tools.add("GatherND", [zeros([5, 300]), grid(tools)]),
  "coordinates for ScatterND": (tools) => tools.add("ScatterND", [zeros([5, 300]), grid(tools), "x"]),
  "constant coordinates": ({ add }) => add("GatherND", ["x", tensor("int64", [2, 2], [0, -300, 1, 7])]),
  "a transposed grid"({ add, w, upTo }) {
    add("Gather", [zeros([300]), add("Transpose", [add("Expand", [upTo(w), add("Shape", ["x"])])])]);
  },
  "a slice of a range"({ add, w, upTo }) {
    add("Gather", [zeros([297]), add("Slice", [upTo(w), ints(2), ints(-3)])]);
  },
  "the places of a row of ones"({ add, w }) {
    const places = add("NonZero", [onesLike(add, add("Unsqueeze", [w, ints(0)]))]);
    add("Gather", [zeros([300]), add("Squeeze", [add("Transpose", [places]), ints(1)])]);
  },
  "a running sum of ones"({ add }) {
    add("Gather", [zeros([301]), add("CumSum", [onesLike(add, add("Shape", ["x"])), scalar(1)])]);
  },
};

const LOWER_LIMITS = [LOOKUPS["flat indices made of ranges"], LOOKUPS["constant coordinates"]];

for (const [name, build] of Object.entries(LOOKUPS)) {
  test(`${name}: the valid sizes are those that onnxruntime runs`, async () => {
    const bytes = modelOf(build);
    const running = [];
    for (let w = 298; w <= 302; w++) {
      await execute(bytes, { x: feed("float32", [3, w]) }).then(
        () => running.push(w),
        () => {},
      );
    }
    assert.deepEqual(running, LOWER_LIMITS.includes(build) ? [300, 301, 302] : [298, 299, 300]);
    assert.deepEqual(Graph.load(bytes).validSizes("w", { from: 298, to: 302, given: { h: 3 } }), running);
  });
}

test("positions counted along a mask give a warning once they can pass the end of their table", () => {
  const bytes = modelOf(({ add }) => {
    const mask = add("Cast", [add("Cast", ["x"], { to: 9 })], { to: 7 });
    const counts = add("Mul", [add("CumSum", [mask, scalar(1)]), mask]);
    add("Gather", [zeros([514]), add("Add", [counts, scalar(1)])]);
  });
  assert.deepEqual(Graph.load(bytes).check({ h: 1, w: 512 }), []);
  for (const found of [Graph.load(bytes).check({ h: 1, w: 513 }), Graph.load(bytes, { dims: { w: 513 } }).check({})]) {
    assert.deepEqual(
      found.map(({ severity }) => severity),
      ["warning"],
    );
    assert.match(found[0].message, /^Gather .* may fail, depending on the data: .* at least 515, but is 514/);
  }
  assert.deepEqual(Graph.load(bytes).constraints, []);
});
