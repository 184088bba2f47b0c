import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Graph, rearrange, Shape } from "shapewright";
import { accepts, mutate, seeded, tryModel } from "./mutate.js";
import { PATTERNS, SAMPLES, SHAPES } from "./samples.js";

const SEEDS = 1000;

function shapesOf({ bytes, files }) {
  const graph = Graph.load(bytes, { files });
  const shapes = graph.tensors.map(({ name, shape }) => `${name} ${shape}`);
  graph.dispose();
  return shapes;
}

/** Calls `attempt(below)` for each seed. Some must be accepted and some refused, or the damage tests nothing. */
function forEachSeed(attempt) {
  const outcomes = new Set();
  for (let seed = 0; seed < SEEDS; seed++) {
    try {
      outcomes.add(attempt(seeded(seed)));
    } catch (cause) {
      throw new Error(`seed ${seed} gave neither a result nor a ShapewrightError`, { cause });
    }
  }
  assert.deepEqual(outcomes, new Set([true, false]));
}

for (const [format, samples] of Object.entries(SAMPLES)) {
  describe(format, () => {
    for (const [i, sample] of samples.entries()) {
      const { bytes, files } = sample;
      const before = shapesOf(sample);

      test(`sample ${i}, mutated, gives a result or an error, and the next load works`, () => {
        forEachSeed((below) => tryModel(mutate(bytes, below), { files, onConflict: below(2) ? "collect" : "throw" }));
        assert.deepEqual(shapesOf(sample), before);
      });

      test(`sample ${i}, cut short, gives a result or an error, and the next load works`, () => {
        const step = Math.ceil(bytes.length / SEEDS);
        for (let length = 0; length < bytes.length; length += step) tryModel(bytes.subarray(0, length), { files });
        assert.deepEqual(shapesOf(sample), before);
      });
    }
  });
}

test("a shard that is mutated and cut gives a result or an error", () => {
  const [{ bytes, files }] = SAMPLES.tfjs;
  const [[path, shard]] = Object.entries(files);
  forEachSeed((below) => tryModel(bytes, { files: { [path]: mutate(shard, below).subarray(below(2) * below(9)) } }));
});

test("a mutated shape is refused, or prints as text that reads back as itself", () => {
  forEachSeed((below) => {
    const source = String(mutate(SHAPES[below(SHAPES.length)], below));
    let shape;
    if (!accepts(() => (shape = Shape.parse(source)))) return false;
    assert.deepEqual(Shape.parse(String(shape)).dims, shape.dims);
    return true;
  });
});

test("a mutated pattern is refused for both data and shapes, or gives both the same shape", () => {
  forEachSeed((below) => {
    const [original, shape, p] = PATTERNS[below(PATTERNS.length)];
    const pattern = String(mutate(original, below));
    const data = new Float32Array(new Shape(shape).size);
    let moved;
    let inferred;
    accepts(() => (moved = rearrange({ data, shape }, pattern, { p }).shape));
    accepts(() => (inferred = new Shape(shape).rearrange(pattern, { p }).dims));
    assert.deepEqual(inferred, moved);
    return moved !== undefined;
  });
});
