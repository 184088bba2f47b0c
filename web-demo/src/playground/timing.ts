import { transpose } from "shapewright/layout";
import { at, product, range, stridesOf } from "../ui/numbers.ts";
import type { Transposition } from "./recipe/run.ts";

const ROUNDS = 7;
const ROUND_MILLISECONDS = 15;
const REAL_SIZE = 500_000;

/** Milliseconds for one call of each. */
export interface Timing {
  readonly shape: readonly number[];
  readonly library: number;
  readonly loop: number;
}

/** A shape of the size met in real models, or null if this one is that large. A batch of 1 and 3 channels stay. */
export function enlarged(shape: readonly number[]): number[] | null {
  if (shape.length === 0 || product(shape) * 2 > REAL_SIZE) return null;
  const growing = range(shape.length).filter((axis) => shape[axis] !== 1 && shape[axis] !== 3);
  const axes = growing.length > 0 ? growing : range(shape.length);
  const larger = [...shape];
  for (let turn = 0; product(larger) < REAL_SIZE; turn++) {
    const axis = at(axes, turn % axes.length);
    larger[axis] = at(larger, axis) * 2;
  }
  return larger;
}

/** Times both on float32 data, into an array made beforehand. They take turns, and each gets its median round. */
export async function timeTranspose({ shape, perm }: Transposition): Promise<Timing> {
  const data = new Float32Array(product(shape)).map((_, index) => index);
  const [out, expected] = [new Float32Array(data.length), new Float32Array(data.length)];
  const tensor = { data, shape };
  const loop = plainLoop(shape, perm);
  const rounds = { library: [] as number[], loop: [] as number[] };
  for (let round = 0; round < ROUNDS; round++) {
    await new Promise((resolve) => setTimeout(resolve));
    rounds.library.push(timeOneCall(() => transpose(tensor, perm, { out })));
    rounds.loop.push(timeOneCall(() => loop(data, expected)));
  }
  if (out.some((value, index) => value !== expected[index])) throw new Error("The two results differ.");
  return { shape, library: median(rounds.library), loop: median(rounds.loop) };
}

const median = (times: number[]) => times.toSorted((a, b) => a - b)[times.length >> 1] as number;

/** Calls in ever larger batches, since reading the clock costs as much as a tiny transpose. */
function timeOneCall(call: () => void): number {
  const started = performance.now();
  let calls = 0;
  for (let batch = 1; performance.now() - started < ROUND_MILLISECONDS; batch *= 2) {
    for (let index = 0; index < batch; index++) call();
    calls += batch;
  }
  return (performance.now() - started) / calls;
}

/** The nested loops that one would write by hand, with the strides worked out beforehand. */
function plainLoop(shape: readonly number[], perm: readonly number[]) {
  const inputStrides = stridesOf(shape);
  const sizes = [1, 1, ...perm.map((axis) => at(shape, axis))];
  const strides = [0, 0, ...perm.map((axis) => at(inputStrides, axis))];
  const last = sizes.length - 1;
  const [rows, rowStride] = [at(sizes, last - 1), at(strides, last - 1)];
  const [columns, columnStride] = [at(sizes, last), at(strides, last)];

  function copy(input: Float32Array, output: Float32Array, axis: number, from: number, start: number): number {
    let to = start;
    if (axis < last - 1) {
      for (let index = 0; index < at(sizes, axis); index++) {
        to = copy(input, output, axis + 1, from + index * at(strides, axis), to);
      }
      return to;
    }
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        output[to++] = input[from + row * rowStride + column * columnStride] as number;
      }
    }
    return to;
  }
  return (input: Float32Array, output: Float32Array) => copy(input, output, 0, 0, 0);
}
