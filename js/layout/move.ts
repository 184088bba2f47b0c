// Carrying out a plan, for each kind of input and output.
import { checked } from "../boundary.js";
import { type ArrayType, arrayTypeOf, dtypeFor, type TypedArray } from "../dtype.js";
import { invalidArgument, ShapewrightError } from "../error.js";
import { describe, mayOverlap, newArray, shapeText, wrongLength } from "./arguments.js";
import type { Input } from "./input.js";
import { type Plan, planFor, RESHAPE } from "./plan.js";
import type { Storage } from "./storage.js";
import { Transfer } from "./transfer.js";
import { scratchNumbers, wasm } from "./wasm.js";

const TINY = 64;
const OFFSETS_AT_ONCE = 4096;
/** Engines stop the process, or turn the array into a hash table, not far above this. */
const LONGEST_ARRAY = 2 ** 25;

function transferOf(plan: Plan, type: ArrayType): Transfer {
  plan.transfer ??= new Transfer(plan.slot, type, plan.count, !plan.isResidentIn, !plan.isResidentOut);
  return plan.transfer;
}

function wrongOutType(type: ArrayType | undefined, out: string): Error {
  return invalidArgument(`out must hold the input's type, ${type?.name ?? "Array"}, but is ${out}`);
}

function isSameType(a: ArrayType | undefined, b: ArrayType | undefined): boolean {
  return a === b || (a !== undefined && b !== undefined && dtypeFor(a) === dtypeFor(b));
}

/** Where `count` elements of the result come from. It is a view of the scratch buffer. */
function sourceOffsets({ slot }: Plan, first: number, count: number): Float64Array {
  checked(wasm(), wasm().listSourceOffsets(slot, first, count));
  return scratchNumbers().subarray(0, count);
}

function listPicks(plan: Plan): number[] {
  plan.picks = Array.from(sourceOffsets(plan, 0, plan.count), (offset) => offset | 0);
  return plan.picks;
}

/**
 * Picking the elements of a tiny array costs less than the trip through wasm memory. Gives nothing for other inputs,
 * or at a NaN, whose bits may not survive being a number.
 */
export function pickTiny(plan: Plan, data: TypedArray): TypedArray | undefined {
  const { type, count } = plan;
  if (count > TINY || !type || plan.isResidentIn || plan.stride) return undefined;
  const picks = plan.picks ?? listPicks(plan);
  const picked = new type(count);
  for (let i = 0; i < count; i++) {
    const value = data[picks[i] as number] as number;
    if (Number.isNaN(value)) return undefined;
    picked[i] = value;
  }
  return picked;
}

/** Moves the elements into `out`, or into a new array. */
export function moveToArray(plan: Plan, input: Input, out: unknown): TypedArray | unknown[] {
  const { type, data } = input;
  if (out !== undefined) checkOut(plan, out);
  if (!type) return moveItems(plan, input, out as unknown[] | undefined);
  const from = input.isResident ? (data as Storage).liveAddress() : (data as TypedArray);
  if (plan.count === 0) return (out as TypedArray | undefined) ?? new type(0);
  return transferOf(plan, type).run(from, input.offset, out as TypedArray | undefined) as TypedArray;
}

function checkOut({ type, count, shape }: Plan, out: unknown): void {
  if (!isSameType(type, arrayTypeOf(out)) || (!type && !Array.isArray(out))) throw wrongOutType(type, describe(out));
  const { length } = out as TypedArray;
  if (length !== count) throw wrongLength("out", length, `the result ${shapeText(shape)} has ${count}`);
}

/** Moves the elements into a `Tensor`. */
export function moveToStorage(plan: Plan, input: Input, out: Storage): void {
  const { type, data } = input;
  if (!type || !isSameType(type, out.type)) throw wrongOutType(type, `a Tensor of ${out.dtype}`);
  out.requireShape(plan.shape);
  const to = out.liveAddress();
  const from = input.isResident ? (data as Storage).liveAddress() : (data as TypedArray);
  if (plan.count === 0) return;
  const transfer = transferOf(plan, type);
  if (typeof from !== "number") {
    transfer.run(mayOverlap(from, out.view()) ? newArray(type, from) : from, input.offset, to);
  } else if (from !== to) {
    transfer.runResident(from, to);
  } else {
    moveInPlace(plan, out);
  }
}

/** Kernels cannot work in place, so this goes round by a copy. */
function moveInPlace({ operation, argument }: Plan, storage: Storage): void {
  const { type, shape } = storage;
  const copy = { data: newArray(type, storage.view()), type, isResident: false, shape, stride: undefined, offset: 0 };
  moveToStorage(planFor(copy, operation, argument, true), copy, storage);
}

/** The elements in row-major order. They share the input's memory if they lie that way in it. */
export function contiguous(input: Input, target: unknown): { data: TypedArray | unknown[]; shape: number[] } {
  const plan = planFor(input, RESHAPE, target, false);
  const shape = plan.shape.slice();
  const { type, offset } = input;
  const data = input.data as TypedArray | unknown[];
  if (plan.keepsOrder && !input.isResident) {
    if (data.length === plan.count) return { data, shape };
    if (type) return { data: (data as TypedArray).subarray(offset, offset + plan.count), shape };
  }
  return { data: moveToArray(plan, input, undefined), shape };
}

/** Strings cannot enter wasm memory, so the core only says where each comes from. */
function moveItems(plan: Plan, input: Input, out: unknown[] | undefined): unknown[] {
  const { count } = plan;
  if (count > LONGEST_ARRAY) throw new ShapewrightError("LIMIT_EXCEEDED", `${count} strings are too many for an array`);
  const items = input.data === out ? out.slice() : (input.data as unknown[]);
  const { offset } = input;
  const moved = out ?? new Array<unknown>(count);
  for (let first = 0; first < count; first += OFFSETS_AT_ONCE) {
    const listed = Math.min(OFFSETS_AT_ONCE, count - first);
    const offsets = sourceOffsets(plan, first, listed);
    for (let i = 0; i < listed; i++) moved[first + i] = items[(offset + (offsets[i] as number)) >>> 0];
  }
  return moved;
}
