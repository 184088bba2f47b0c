// Random small graphs, executed by onnxruntime. SEEDS=2000 makes a longer search.
import assert from "node:assert/strict";
import { test } from "node:test";
import { compareRandomGraph } from "./random/compare.js";
import { STEPS } from "./random/steps.js";

const SEEDS = Number(process.env.SEEDS ?? 25);

Object.keys(STEPS).forEach((first, index) => {
  test(`graphs that begin with ${first} have the shapes, and run at the sizes, that onnxruntime finds`, async () => {
    const tally = { resolved: 0, open: 0, refused: 0 };
    const disagreements = [];
    for (let seed = 0; seed < SEEDS; seed++) {
      disagreements.push(...(await compareRandomGraph(first, 100 * seed + index, tally)));
    }
    assert.deepEqual(disagreements, []);
    assert.ok(tally.resolved > 9 * tally.open, `${tally.resolved} tensors were resolved and ${tally.open} were not`);
  });
});
