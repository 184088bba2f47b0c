// Naive versions of the operations, and inputs to try them on.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { ShapewrightError } from "shapewright/layout";

export const ARRAY_TYPES = [
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
  ...(globalThis.Float16Array ? [globalThis.Float16Array] : []),
];

export const sizeOf = (shape) => shape.reduce((a, b) => a * b, 1);
export const stridesOf = (shape) => shape.map((_, axis) => sizeOf(shape.slice(axis + 1)));
export const bytesOf = (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength);

/** 0, 1, 2, ... */
export function counting(shape, Type = Float32Array) {
  return { data: Type.from({ length: sizeOf(shape) }, (_, i) => (Type.name.startsWith("Big") ? BigInt(i) : i)), shape };
}

/** Pseudo-random bits, which as floats include NaNs of every kind. */
export function noise(Type, length) {
  const data = new Type(length);
  const bytes = bytesOf(data);
  for (let i = 0, state = 1; i < bytes.length; i++) {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    bytes[i] = state >>> 24;
  }
  return data;
}

/** The bytes of a transposed tensor or view, found one element at a time. */
export function transposedBytes({ data, shape, stride = stridesOf(shape), offset = 0 }, perm) {
  const size = data.BYTES_PER_ELEMENT;
  const from = bytesOf(data);
  const to = Buffer.alloc(sizeOf(shape) * size);
  let written = 0;
  const visit = (depth, at) => {
    if (depth === perm.length) for (let i = 0; i < size; i++) to[written++] = from[at * size + i];
    else for (let i = 0; i < shape[perm[depth]]; i++) visit(depth + 1, at + i * stride[perm[depth]]);
  };
  visit(0, offset);
  return to;
}

export function assertBytes(array, expected) {
  assert.ok(bytesOf(array).equals(expected), "the bytes differ");
}

export function assertRefused(call, code, message = /./) {
  assert.throws(call, (error) => {
    assert.ok(error instanceof ShapewrightError, error);
    assert.equal(error.code, code, error.message);
    assert.match(error.message, message);
    return true;
  });
}

/** Runs `job(layout, heapBytes)` in a process of its own, where `gc` exists, and returns what it returns. */
export function inFreshProcess(job) {
  const script = `
    import * as layout from "shapewright/layout";
    const probe = layout.Tensor.zeros([1]);
    const heapBytes = () => probe.borrow((view) => view.buffer.byteLength);
    console.log(JSON.stringify(await (${job})(layout, heapBytes)));`;
  const args = ["--expose-gc", "--input-type=module", "--eval", script];
  return JSON.parse(execFileSync(process.execPath, args, { cwd: import.meta.dirname, encoding: "utf8" }));
}
