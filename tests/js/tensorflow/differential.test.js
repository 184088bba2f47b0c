// Random chains of ops, inferred once with symbolic sizes and then executed by TF.js at several concrete ones.
import assert from "node:assert/strict";
import { test } from "node:test";
import "@tensorflow/tfjs-backend-cpu";
import { loadGraphModelSync } from "@tensorflow/tfjs-converter";
import * as tf from "@tensorflow/tfjs-core";
import fc from "fast-check";
import { Graph } from "shapewright";
import { float, graphDef, input, op, pack, sizeOf, toTfjs, type, zeros } from "../support/tensorflow.js";

tf.enableProdMode();

const CHANNELS = 4;
const upTo = (max, min = 1) => fc.integer({ min, max });
const pair = (item) => fc.tuple(item, item);
const whole = ([h, w]) => [1, h, w, 1];
const padding = fc.constantFrom("SAME", "VALID");
const axis = fc.constantFrom(1, 2);
const nhwc = { data_format: "NHWC" };
const step = (...parts) =>
  fc.tuple(...parts.slice(0, -1)).map((values) => Object.assign((x) => parts.at(-1)(x, ...values), { values }));

/** Each takes an image of `CHANNELS` channels to another. */
const STEPS = [
  step(pair(upTo(3)), pair(upTo(3)), padding, (x, kernel, strides, pad) =>
    op.Conv2D(x, zeros(...kernel, CHANNELS, CHANNELS), {
      ...nhwc,
      strides: whole(strides),
      dilations: whole([1, 1]),
      padding: pad,
    }),
  ),
  step(pair(upTo(3)), pair(upTo(2)), padding, (x, kernel, dilations, pad) =>
    op.DepthwiseConv2dNative(x, zeros(...kernel, CHANNELS, 1), {
      ...nhwc,
      strides: whole([1, 1]),
      dilations: whole(dilations),
      padding: pad,
    }),
  ),
  step(fc.constantFrom("MaxPool", "AvgPool"), pair(upTo(3)), pair(upTo(3)), padding, (x, kind, kernel, strides, pad) =>
    op[kind](x, { ksize: whole(kernel), strides: whole(strides), padding: pad }),
  ),
  step(pair(upTo(3, 0)), pair(upTo(3, 0)), (x, rows, columns) => op.Pad(x, [[0, 0], rows, columns, [0, 0]])),
  step(upTo(5, 2), (x, multiple) =>
    op.Pad(
      x,
      pack([0, 0], pack(0, op.Mod(op.Sub(multiple, op.Mod(sizeOf(x, 1), multiple)), multiple)), [0, 0], [0, 0]),
    ),
  ),
  step(upTo(3, 0), fc.oneof(upTo(-1, -3), upTo(40, 8)), upTo(3), upTo(3, 0), (x, begin, end, stride, masks) =>
    op.StridedSlice(x, [0, begin], [0, end], [1, stride], {
      begin_mask: 1 | ((masks & 1) << 1),
      end_mask: 1 | (masks & 2),
    }),
  ),
  step(upTo(2, 0), (x, skipped) => op.Slice(x, [0, 0, skipped, 0], [-1, -1, -1, -1])),
  step((x) => op.Transpose(x, [0, 2, 1, 3])),
  step(axis, (x, along) => op.ConcatV2(x, x, along, { N: 2 })),
  step(pair(upTo(2)), (x, repeats) => op.Tile(x, whole(repeats))),
  step(axis, (x, along) => op.AddV2(x, op.Mean(x, [along], { keep_dims: true }))),
  step((x) => op.Reshape(x, pack(1, -1, sizeOf(x, 2), CHANNELS))),
  step(upTo(3), (x, divisor) =>
    op.ResizeBilinear(x, pack(op.FloorDiv(sizeOf(x, 1), divisor), op.Minimum(sizeOf(x, 2), 9))),
  ),
  step(fc.constantFrom(0.5, 0.75, 1.5), (x, factor) => {
    const sizes = op.Cast(op.Slice(op.Shape(x), [1], [2]), { DstT: type("float32") });
    return op.ResizeNearestNeighbor(x, op.Cast(op.Mul(sizes, float(factor)), { DstT: type("int32") }));
  }),
  step((x) => op.Tile(op.DepthToSpace(x, { ...nhwc, block_size: 2 }), [1, 1, 1, CHANNELS])),
  step(upTo(3, 2), (x, every) => op.GatherV2(x, op.Range(0, sizeOf(x, 2), every, { Tidx: type("int32") }), 2)),
];

function execute(model, shape, names) {
  return tf.tidy(() => [model.execute({ x: tf.zeros(shape) }, names)].flat().map((tensor) => tensor.shape));
}

test("symbolic shapes agree with what TF.js computes", () => {
  let compared = 0;
  const chains = fc.array(fc.oneof(...STEPS), { minLength: 1, maxLength: 4 });
  const sizes = fc.array(fc.record({ n: upTo(2), h: upTo(19, 8), w: upTo(19, 8) }), { minLength: 2, maxLength: 2 });
  const property = fc.property(chains, sizes, (steps, runs) => {
    const last = steps.reduce((x, next, i) => next(x).named(`step${i}`), input(["n", "h", "w", CHANNELS]).named("x"));
    const names = steps.map((_, i) => `step${i}`);
    const { model, files } = toTfjs(graphDef(last));
    const graph = Graph.load(JSON.stringify(model), { files, inputs: { x: ["n", "h", "w", CHANNELS] } });
    const executable = loadGraphModelSync([model, Uint8Array.from(files["shard1.bin"] ?? []).buffer]);
    for (const run of runs) {
      const inferred = names.map((name) => graph.tensor(name).shape.substitute(run).dims);
      // TF.js parts from TensorFlow once a tensor is empty.
      if (inferred.flat().includes(0) || graph.check(run).length > 0) continue;
      assert.deepEqual(inferred, execute(executable, [run.n, run.h, run.w, CHANNELS], names));
      compared++;
    }
    graph.dispose();
    executable.dispose();
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
  assert.ok(compared > 240, `only ${compared} runs were compared`);
});
