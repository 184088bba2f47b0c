import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import fc from "fast-check";
import { fromPixels, rearrange, reshape, ShapewrightError, Tensor, toPixels, transpose } from "shapewright/layout";
import { assertRefused, counting } from "./reference.js";

const matrix = counting([2, 3]);
const { data } = matrix;

test("a bad permutation is refused", () => {
  assert.throws(() => transpose(matrix, [1, -1]), { code: "INVALID_ARGUMENT", axis: 1, message: /repeats axis 1/ });
  for (const [perm, message] of [
    [[0, 2], /axis 2 is out of range/],
    [[0, 2 ** 32 + 1], /4294967297/],
    [[0], /rank 2/],
    [[0, Number.NaN], /perm\[1\].*NaN/],
    [[0.5, 1], /0\.5/],
    [["1", "0"], /"1"/],
    ["10", /array/],
  ]) {
    assertRefused(() => transpose(matrix, perm), "INVALID_ARGUMENT", message);
  }
});

test("a bad tensor is refused", () => {
  for (const [tensor, code, message] of [
    [null, "INVALID_ARGUMENT", /data, shape/],
    [data, "INVALID_ARGUMENT", /Float32Array/],
    [{ data }, "INVALID_ARGUMENT", /shape/],
    [{ data: new DataView(data.buffer), shape: [24] }, "INVALID_ARGUMENT", /DataView/],
    [{ data, shape: [-2, -3] }, "INVALID_ARGUMENT", /negative/],
    [{ data, shape: [1.5, 4] }, "INVALID_ARGUMENT", /1\.5/],
    [{ data, shape: [2, 4] }, "SHAPE_MISMATCH", /6 elements.*\[2, 4\] has 8/],
    [{ data, shape: [2 ** 32 + 2, 3] }, "SHAPE_MISMATCH", /6 elements/],
    [{ data, shape: [2 ** 40, 2 ** 40] }, "LIMIT_EXCEEDED", /64 bits/],
    [{ data, shape: new Array(1e6).fill(1) }, "LIMIT_EXCEEDED", /rank/],
    [{ data, shape: [2, 3], stride: [3] }, "INVALID_ARGUMENT", /stride/],
    [{ data, shape: [2, 3], stride: [3, 1], offset: 1 }, "SHAPE_MISMATCH", /index 1 to 6/],
    [{ data, shape: [2, 3], stride: [-3, 1] }, "SHAPE_MISMATCH", /index -3/],
    [{ data, shape: [2, 3], strides: [1, 2] }, "INVALID_ARGUMENT", /strides/],
    [{ data, shape: [2 ** 25, 2 ** 25], stride: [0, 0] }, "LIMIT_EXCEEDED", /allocate/],
    [{ data: ["a"], shape: [2 ** 30], stride: [0] }, "LIMIT_EXCEEDED", /too many/],
  ]) {
    assertRefused(() => transpose(tensor), code, message);
  }
});

test("a detached buffer is refused, even for a call that worked before", () => {
  const [input, out] = [counting([20, 30]), new Float32Array(600)];
  transpose(input, [1, 0], { out });
  structuredClone(out, { transfer: [out.buffer] });
  assertRefused(() => transpose(input, [1, 0], { out }), "SHAPE_MISMATCH", /out.*detached/);
  structuredClone(input.data, { transfer: [input.data.buffer] });
  assertRefused(() => transpose(input, [1, 0]), "SHAPE_MISMATCH", /data.*detached/);
});

test("the wrong out is refused and left as it was", () => {
  const short = Float32Array.of(7, 7, 7, 7, 7);
  for (const [options, code, message] of [
    [{ out: short }, "SHAPE_MISMATCH", /5 elements/],
    [{ out: new Int32Array(6) }, "INVALID_ARGUMENT", /Float32Array.*Int32Array/],
    [{ out: [0, 0, 0, 0, 0, 0] }, "INVALID_ARGUMENT", /Array/],
    [{ out: Tensor.zeros([2, 3]) }, "SHAPE_MISMATCH", /\[2, 3\].*\[3, 2\]/],
    [{ out: Tensor.zeros([3, 2], "int32") }, "INVALID_ARGUMENT", /int32/],
    [{ output: new Float32Array(6) }, "INVALID_ARGUMENT", /"output"/],
    [new Float32Array(6), "INVALID_ARGUMENT", /{ out }/],
  ]) {
    assertRefused(() => transpose(matrix, [1, 0], options), code, message);
  }
  assert.deepEqual([...short], [7, 7, 7, 7, 7]);
});

test("any arguments give a result or a ShapewrightError", () => {
  const number = fc.oneof(
    fc.integer({ min: -2, max: 4 }),
    fc.constantFrom(6, 2 ** 31, 2 ** 53 - 1, 1 - 2 ** 53, 0.5, 2n),
  );
  const junk = fc.oneof(
    fc.anything({ withBigInt: true, withTypedArray: true, withNullPrototype: true, maxDepth: 1 }),
    fc.constant(Symbol()),
  );
  const mostly = (likely) => fc.oneof({ arbitrary: likely, weight: 6 }, junk);
  const record = (fields) => mostly(fc.record(fields, { requiredKeys: "data" in fields ? ["data"] : [] }));
  const list = mostly(fc.oneof(fc.array(number, { maxLength: 3 }), fc.constantFrom([2, 3], [1, 0], [3, 1, 2])));
  const array = mostly(fc.constantFrom(data, new Uint8Array(6), new Uint8Array(0), new Uint8Array(8), [..."abcdef"]));
  const tensor = record({
    data: array,
    shape: list,
    stride: list,
    offset: mostly(number),
    width: number,
    height: number,
  });
  const pattern = mostly(
    fc.array(fc.constantFrom("a ", "b ", "(", ")", "...", "->", "1 ")).map((parts) => parts.join("")),
  );
  const pixelOptions = record({ layout: mostly(fc.constant("HWC")), mean: list, std: mostly(number), out: array });
  const calls = fc.oneof(
    fc.tuple(fc.constantFrom(transpose, reshape), tensor, list, record({ out: array })),
    fc.tuple(fc.constant(rearrange), tensor, pattern, record({ a: mostly(number) })),
    fc.tuple(fc.constantFrom(fromPixels, toPixels), tensor, pixelOptions),
  );
  const isSmall = ([, input]) => !input?.stride || !Array.isArray(input.shape) || !input.shape.includes(2 ** 31);
  const check = ([operation, ...args]) => {
    try {
      assert.ok(operation(...args).data);
    } catch (error) {
      if (!(error instanceof ShapewrightError)) throw error;
    }
  };
  fc.assert(fc.property(calls.filter(isSmall), check), { seed: 3, numRuns: 10_000 });
  assert.deepEqual([...transpose(matrix).data], [0, 3, 1, 4, 2, 5]);
});

test("an uncaught error does not fill the terminal with minified code", () => {
  for (const call of ["transpose({ data: [], shape: [2] })", "Shape.parse('[')"]) {
    const script = `require("shapewright").${call}`;
    const { stderr } = spawnSync(process.execPath, ["--eval", script], { cwd: import.meta.dirname, encoding: "utf8" });
    assert.match(stderr, /ShapewrightError/);
    assert.ok(stderr.length < 4000, `it prints ${stderr.length} characters`);
  }
});
