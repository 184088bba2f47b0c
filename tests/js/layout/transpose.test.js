import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { Tensor, transpose } from "shapewright/layout";
import {
  ARRAY_TYPES,
  assertBytes,
  assertRefused,
  counting,
  noise,
  sizeOf,
  stridesOf,
  transposedBytes,
} from "./reference.js";

const sizes = fc.constantFrom(1, 2, 2, 3, 3, 4, 5, 7, 8, 9, 16, 17, 31, 64, 100, 256);
const shapesUpTo = (most) => fc.array(sizes, { maxLength: 7 }).filter((shape) => sizeOf(shape) <= most);
const axesOf = (shape) => fc.shuffledSubarray([...shape.keys()], { minLength: shape.length });

/** Tries all ways in and out. */
function checkEveryRoute(tensor, perm) {
  const expected = transposedBytes(tensor, perm);
  const plain = transpose(tensor, perm);
  assert.deepEqual(
    plain.shape,
    perm.map((axis) => tensor.shape[axis]),
  );
  assert.equal(plain.data.constructor, tensor.data.constructor);
  assert.equal(plain.data.buffer.byteLength, expected.length);
  assertBytes(plain.data, expected);

  const resident = Tensor.from(tensor);
  assertBytes(transpose(resident, perm).data, expected);
  for (const input of [tensor, resident]) {
    const array = new tensor.data.constructor(plain.data.length + 2).subarray(1, -1);
    assert.equal(transpose(input, perm, { out: array }).data, array);
    assertBytes(array, expected);
    const out = Tensor.zeros(plain.shape, resident.dtype);
    assert.equal(transpose(input, perm, { out }), out);
    assertBytes(out.toArray(), expected);
    out.dispose();
  }
  resident.dispose();
}

test("output axis i is input axis perm[i]", () => {
  const expected = { data: Float32Array.of(0, 3, 6, 9, 1, 4, 7, 10, 2, 5, 8, 11), shape: [3, 2, 2] };
  assert.deepEqual(transpose(counting([2, 2, 3]), [2, 0, 1]), expected);
  assert.deepEqual(transpose(counting([2, 2, 3]), [-1, 0, -2]), expected);
  assert.deepEqual(transpose(counting([2, 2, 3]), BigInt64Array.of(2n, 0n, 1n)), expected);
});

test("no perm reverses the axes", () => {
  assert.deepEqual(transpose(counting([2, 3, 4])), transpose(counting([2, 3, 4]), [2, 1, 0]));
  assert.deepEqual(transpose(counting([])), counting([]));
});

test("random transposes keep every bit, for every array type", () => {
  const cases = shapesUpTo(20_000).chain((shape) => fc.tuple(fc.constant(shape), axesOf(shape)));
  const check = ([shape, perm], Type) =>
    checkEveryRoute({ data: noise(Type, sizeOf(shape) + 1).subarray(1), shape }, perm);
  fc.assert(fc.property(cases, fc.constantFrom(...ARRAY_TYPES), check), { seed: 1, numRuns: 600 });
});

test("random strided views are read correctly", () => {
  const steps = (shape) => fc.tuple(...shape.map(() => fc.constantFrom(1, 1, -1, 2, -3, 0)));
  const cases = shapesUpTo(50_000).chain((shape) => fc.tuple(fc.constant(shape), steps(shape), axesOf(shape)));
  const check = ([whole, step, perm], Type) => {
    const packed = stridesOf(whole);
    const view = {
      data: noise(Type, sizeOf(whole)),
      shape: whole.map((size, axis) => Math.ceil(size / Math.abs(step[axis] || 1))),
      stride: packed.map((stride, axis) => stride * step[axis]),
      offset: whole.reduce((sum, size, axis) => sum + (step[axis] < 0 ? (size - 1) * packed[axis] : 0), 0),
    };
    checkEveryRoute(view, perm);
  };
  fc.assert(fc.property(cases, fc.constantFrom(...ARRAY_TYPES), check), { seed: 2, numRuns: 400 });
});

test("tensors larger than the scratch buffer are streamed correctly", () => {
  for (const [Type, shape, perm] of [
    [Float32Array, [1201, 2003], [1, 0]],
    [Uint8Array, [3, 700, 1001], [1, 2, 0]],
    [Uint16Array, [5, 37, 11, 512], [3, 0, 2, 1]],
    [Float64Array, [30, 31, 300], [1, 0, 2]],
  ]) {
    checkEveryRoute({ data: noise(Type, sizeOf(shape)), shape }, perm);
  }
  checkEveryRoute({ data: noise(Float32Array, 3_000_000), shape: [10_000, 2], stride: [300, -1], offset: 1 }, [1, 0]);
});

test("signalling NaNs and -0 survive in tiny tensors", () => {
  const bits = Uint32Array.of(0x7f800001, 0x80000000, 0xffc12345, 1, 2, 3);
  checkEveryRoute({ data: new Float32Array(bits.buffer), shape: [2, 3] }, [1, 0]);
});

test("axes of size 0 and rank 64 work", () => {
  checkEveryRoute(counting([3, 0, 4]), [2, 0, 1]);
  const shape = Array.from({ length: 64 }, (_, axis) => (axis % 7 === 0 ? 2 : 1));
  checkEveryRoute(counting(shape), [...shape.keys()].reverse());
  assertRefused(() => transpose(counting([...shape, 1])), "LIMIT_EXCEEDED", /65/);
});

test("strings are transposed, strided or in place", () => {
  const data = ["a", "b", "c", "d", "e", "f"];
  assert.deepEqual(transpose({ data, shape: [2, 3] }), { data: ["a", "d", "b", "e", "c", "f"], shape: [3, 2] });
  assert.deepEqual(transpose({ data, shape: [2, 2], stride: [-3, 2], offset: 3 }).data, ["d", "a", "f", "c"]);
  transpose({ data, shape: [2, 3] }, [1, 0], { out: data });
  assert.equal(data.join(""), "adbecf");

  const numbers = counting([70, 3, 50]);
  const strings = { data: Array.from(numbers.data, String), shape: numbers.shape };
  assert.deepEqual(transpose(strings, [2, 0, 1]).data, Array.from(transpose(numbers, [2, 0, 1]).data, String));
});

test("an out that overlaps the input gets the right result", () => {
  for (const side of [5, 1100]) {
    for (const shift of [0, 3]) {
      const whole = noise(Float32Array, side * side + shift);
      const tensor = { data: whole.subarray(0, side * side), shape: [side, side] };
      const expected = transposedBytes(tensor, [1, 0]);
      assertBytes(transpose(tensor, [1, 0], { out: whole.subarray(shift) }).data, expected);
    }
  }
});

test("two objects for one shared buffer count as overlapping", () => {
  const data = new Float32Array(new SharedArrayBuffer(4 * 900 * 900));
  data.set(counting([900, 900]).data);
  const expected = transposedBytes({ data, shape: [900, 900] }, [1, 0]);
  transpose({ data, shape: [900, 900] }, [1, 0], { out: new Float32Array(structuredClone(data.buffer)) });
  assertBytes(data, expected);
});

test("a Buffer, and an array from another realm, are read", () => {
  assert.deepEqual(transpose({ data: Buffer.from([1, 2, 3, 4]), shape: [2, 2] }).data, Uint8Array.of(1, 3, 2, 4));
  const data = runInNewContext("Int16Array.of(1, 2, 3, 4)");
  assert.deepEqual(transpose({ data, shape: [2, 2] }).data, Int16Array.of(1, 3, 2, 4));
});

test("changing an argument or a result does not disturb later calls", () => {
  const tensor = counting([2, 3, 4]);
  const perm = [2, 0, 1];
  transpose(tensor, perm).shape.fill(9);
  assert.deepEqual(transpose(tensor, perm).shape, [4, 2, 3]);
  perm.reverse();
  assert.deepEqual(transpose(tensor, perm).shape, [3, 2, 4]);
  tensor.shape.reverse();
  assert.deepEqual(transpose(tensor, perm).shape, [3, 4, 2]);
});
