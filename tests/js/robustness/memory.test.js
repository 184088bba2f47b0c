import assert from "node:assert/strict";
import { test } from "node:test";
import { inFreshProcess } from "./process.js";

const MB = 2 ** 20;

/** `makeStep(tools)` gives a function of a counter. After a warm-up, `count` calls of it must take no more memory. */
function assertFlat(makeStep, count) {
  const measure = `async (tools, count) => {
    const step = (${makeStep})(tools);
    let counter = 1e7;
    const usageAfter = (steps) => {
      for (let i = 0; i < steps; i++) step(counter++);
      gc();
      return { wasm: tools.heapBytes(), js: process.memoryUsage().heapUsed };
    };
    return [usageAfter(Math.min(count / 10, 2000)), usageAfter(count)];
  }`;
  const [before, after] = inFreshProcess(measure, count);
  assert.equal(after.wasm, before.wasm);
  assert.ok(after.js - before.js < MB, `the JavaScript heap grew by ${after.js - before.js} bytes`);
}

test("a million Shape operations on ever-new symbols leave memory flat", () => {
  const fiveOperations =
    ({ Shape }) =>
    (i) =>
      new Shape([`a${i}`, 4])
        .broadcast([`b${i}`, 1, 1])
        .transpose()
        .reshape([-1, 2])
        .substitute({ [`a${i}`]: 3 });
  assertFlat(fiveOperations, 200_000);
});

test("100,000 refusals leave memory flat", () => {
  const oneRefusal = ({ Graph, Shape, ShapewrightError, samples }) => {
    const { bytes } = samples.onnx[0];
    const graph = Graph.load(bytes);
    const calls = [
      (i) => Shape.parse(`[a${i} +]`),
      (i) => new Shape([2, 3]).reshape([i]),
      (i) => graph.tensor(`tensor${i}`),
      (i) => graph.setTensorShape("x", [`batch${i}`, 4, 8, 8]),
      (i) => graph.transpose("x", [0, 1], { name: `node${i}` }),
      (i) => graph.placeholder(`input${i}`, { shape: [`size${i}`, "2 +"] }),
      (i) => graph.with({ dims: { [`size${i}`]: 1 } }),
      (i) => Graph.load(bytes.subarray(0, i % 400)),
    ];
    return (i) => {
      try {
        calls[i % calls.length](i);
      } catch (error) {
        if (error instanceof ShapewrightError) return;
        throw error;
      }
      throw new Error(`call ${i % calls.length} was not refused`);
    };
  };
  assertFlat(oneRefusal, 100_000);
});

test("10,000 load-and-dispose cycles leave memory flat", () => {
  const oneCycle = ({ Graph, samples }) => {
    const models = Object.values(samples).flat();
    return (i) => {
      const { bytes, files } = models[i % models.length];
      const graph = Graph.load(bytes, { files });
      graph.getTensorShape(graph.outputs[0].name);
      graph.dispose();
    };
  };
  assertFlat(oneCycle, 10_000);
});

test("forgotten graphs are freed by the garbage collector", () => {
  const [first, last] = inFreshProcess(async ({ Graph, heapBytes }) => {
    const weights = { data: new Uint8Array(2 ** 22), shape: [2 ** 22] };
    const sizes = [];
    for (let i = 0; i < 50; i++) {
      new Graph().constant("weights", weights);
      gc();
      await new Promise((resolve) => setTimeout(resolve));
      sizes.push(heapBytes());
    }
    return [sizes[4], sizes.at(-1)];
  });
  assert.ok(last <= first + 8 * MB, `the heap grew from ${first} to ${last} bytes`);
});

test("a loop that outruns the garbage collector is told to dispose, and works again after a collection", () => {
  const { error, later } = inFreshProcess(async ({ Graph, samples, capHeap }) => {
    capHeap(2 ** 24);
    const load = () => String(Graph.load(samples.onnx[0].bytes).getTensorShape("f"));
    let refusal;
    try {
      for (;;) load();
    } catch ({ name, code, message }) {
      refusal = { name, code, message };
    }
    gc();
    await new Promise((resolve) => setTimeout(resolve, 10));
    return { error: refusal, later: load() };
  });
  assert.deepEqual([error.name, error.code], ["ShapewrightError", "LIMIT_EXCEEDED"]);
  assert.match(error.message, /dispose/);
  assert.equal(later, "[n, 2, 2]");
});

test("wherever memory runs out, a call gives its usual result or LIMIT_EXCEEDED, and changes nothing", () => {
  const { wrong, refusals, results } = inFreshProcess(({ Graph, Shape, ShapewrightError, samples, capHeap }) => {
    capHeap(2 ** 22);
    const { bytes } = samples.onnx[0];
    const long = "a_name_that_is_too_long_to_be_held_in_place";
    const calls = [
      () => Shape.parse(`[${long} + 1]`),
      (graph) => graph.getTensorShape("y"),
      (graph) => graph.tensors,
      (graph) => graph.check({ n: 1, h: 0, w: 9 }),
      (graph) => graph.with({ dims: { n: 2 } }).dispose(),
      (graph) => graph.save().length,
      (graph) => graph.setTensorShape("x", [long, 3, 8, 8]),
      (graph) => graph.transpose("y", [2, 0, 1], { name: long }),
      (graph) => [graph.tensors, graph.nodes, graph.constraints],
    ];
    const reference = Graph.load(bytes);
    const expected = calls.map((call) => JSON.stringify(call(reference)));
    const tally = { wrong: [], refusals: 0, results: 0 };
    const attempt = (call) => {
      try {
        return { value: call() };
      } catch (error) {
        if (!(error instanceof ShapewrightError && error.code === "LIMIT_EXCEEDED")) throw error;
      }
    };

    const ballast = [];
    const fill = () => {
      while (attempt(() => ballast.push(new Graph())));
    };
    // Each call starts in a full memory, and is tried again with a little more room until it fits.
    for (let round = 0; round < 20; round++) {
      for (const graph of ballast.splice(-200 - round)) graph.dispose();
      const graph = Graph.load(bytes);
      for (const [i, call] of calls.entries()) {
        fill();
        let result = attempt(() => call(graph));
        for (; !result; result = attempt(() => call(graph))) {
          tally.refusals++;
          ballast.pop().dispose();
        }
        tally.results++;
        if (JSON.stringify(result.value) !== expected[i]) tally.wrong.push([round, i]);
      }
      graph.dispose();
    }
    return tally;
  });
  assert.deepEqual(wrong, []);
  assert.ok(refusals > results, `only ${refusals} calls were refused`);
});
