import type { TypedArray } from "../dtype.js";
import { invalidArgument } from "../error.js";
import { checkOptions, describe } from "./arguments.js";
import { type Integers, type PlainTensor, readInput, type TensorData, type TensorLike } from "./input.js";
import { contiguous, moveToArray, moveToStorage, pickTiny } from "./move.js";
import { type Operation, planFor, TRANSPOSE } from "./plan.js";
import { storageOf } from "./storage.js";
import type { Tensor } from "./tensor.js";

/** Options of `transpose` and `rearrange`. */
export interface MoveOptions<Out> {
  /** Where to put the result: an array of the input's type and the result's length, or a `Tensor` of its shape. */
  out?: Out | undefined;
}

/** The sizes of the axes that a pattern cannot infer, by name. */
export type AxisSizes = Readonly<Record<string, number | bigint>>;

const OPTIONS = ["out"];

function moveToNew(tensor: unknown, operation: Operation, argument: unknown): unknown {
  const input = readInput(tensor);
  const plan = planFor(input, operation, argument, false);
  const data = pickTiny(plan, input.data as TypedArray) ?? moveToArray(plan, input, undefined);
  return { data, shape: plan.shape.slice() };
}

function moveToOut(tensor: unknown, operation: Operation, argument: unknown, options: MoveOptions<unknown>): unknown {
  const out = options?.out;
  if (out === undefined || out === null) {
    checkOptions(options, OPTIONS);
    return moveToNew(tensor, operation, argument);
  }
  const storage = storageOf(out);
  const input = readInput(tensor);
  const plan = planFor(input, operation, argument, storage !== undefined);
  if (!storage) return { data: moveToArray(plan, input, out), shape: plan.shape.slice() };
  moveToStorage(plan, input, storage);
  return out;
}

/** Permutes the axes into a `Tensor`, and returns it. */
export function transpose<Out extends Tensor>(
  tensor: TensorLike<TypedArray> | Tensor,
  perm: Integers | undefined,
  options: { out: Out },
): Out;
/**
 * Permutes the axes, as NumPy does: output axis `i` is input axis `perm[i]`. Axes may be negative, and no `perm`
 * reverses them. The result's `data` is `out`, or a new array of the input's type.
 */
export function transpose<Data extends TensorData>(
  tensor: TensorLike<Data> | Tensor<Data & TypedArray>,
  perm?: Integers,
  options?: MoveOptions<Data>,
): PlainTensor<Data>;
export function transpose(tensor: unknown, perm?: Integers, options?: MoveOptions<unknown>): unknown {
  const axes = perm ?? undefined;
  return options === undefined ? moveToNew(tensor, TRANSPOSE, axes) : moveToOut(tensor, TRANSPOSE, axes, options);
}

/** Rearranges the axes into a `Tensor`, and returns it. */
export function rearrange<Out extends Tensor>(
  tensor: TensorLike<TypedArray> | Tensor,
  pattern: string,
  sizes: AxisSizes | undefined,
  options: { out: Out },
): Out;
/**
 * Splits, permutes and merges axes in one pass, by an einops pattern such as `"b (h p) w -> b h (p w)"` with
 * `{ p: 2 }`. The result's `data` is `out`, or a new array of the input's type.
 */
export function rearrange<Data extends TensorData>(
  tensor: TensorLike<Data> | Tensor<Data & TypedArray>,
  pattern: string,
  sizes?: AxisSizes,
  options?: MoveOptions<Data>,
): PlainTensor<Data>;
export function rearrange(
  tensor: unknown,
  pattern: string,
  sizes?: AxisSizes,
  options?: MoveOptions<unknown>,
): unknown {
  if (typeof pattern !== "string") throw invalidArgument(`the pattern must be a string, but is ${describe(pattern)}`);
  return options === undefined ? moveToNew(tensor, pattern, sizes) : moveToOut(tensor, pattern, sizes, options);
}

/**
 * Gives the same elements another shape, as NumPy does: one size may be -1. The result shares `data` with a
 * contiguous input. A strided view or a `Tensor` is copied.
 */
export function reshape<Data extends TensorData>(
  tensor: TensorLike<Data> | Tensor<Data & TypedArray>,
  shape: Integers,
): PlainTensor<Data> {
  return contiguous(readInput(tensor), shape) as PlainTensor<Data>;
}
