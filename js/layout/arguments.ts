// Checks of what callers pass, with messages that say what they passed.
import { type ArrayType, arrayTypeOf, type TypedArray } from "../dtype.js";
import { invalidArgument, ShapewrightError } from "../error.js";

/** Far above the limit on rank, which the core checks. It keeps lists inside the scratch buffer. */
export const LONGEST_LIST = 1024;

/** A value, for a message. */
export function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  return `a value of type ${Object.prototype.toString.call(value).slice(8, -1)}`;
}

/** Whether a value is an array or a typed array. */
export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || arrayTypeOf(value) !== undefined;
}

/** A number or a bigint, as a safe integer. */
export function toInteger(value: unknown, what: string): number {
  const number = typeof value === "bigint" ? Number(value) : value;
  if (!Number.isSafeInteger(number)) throw invalidArgument(`${what} must be an integer, but is ${describe(value)}`);
  return (number as number) + 0;
}

/** A copy of a list of numbers or bigints, or of a `Shape`'s dims, as safe integers. */
export function toIntegers(given: unknown, what: string): number[] {
  const list = given && "isStatic" in Object(given) ? (given as { dims: unknown }).dims : given;
  if (!isList(list)) throw invalidArgument(`${what} must be an array of integers, but is ${describe(list)}`);
  if (list.length > LONGEST_LIST) {
    throw new ShapewrightError("LIMIT_EXCEEDED", `${what} has ${list.length} items, which is above the limit on rank`);
  }
  const integers: number[] = [];
  for (let i = 0; i < list.length; i++) {
    const item = list[i];
    integers.push(Number.isSafeInteger(item) ? (item as number) : toInteger(item, `${what}[${i}]`));
  }
  return integers;
}

/** Refuses anything but a plain record of the `known` options, so that a misspelt one is not ignored. */
export function checkOptions(options: unknown, known: readonly string[]): void {
  if (typeof options !== "object" || options === null || Array.isArray(options) || ArrayBuffer.isView(options)) {
    throw invalidArgument(`options must be an object such as { out }, but are ${describe(options)}`);
  }
  for (const name in options) {
    if (!known.includes(name)) throw invalidArgument(`there is no option ${describe(name)}, only ${known.join(", ")}`);
  }
}

/** The refusal of an array whose length is not what a shape needs. */
export function wrongLength(what: string, length: number, needs: string): ShapewrightError {
  const hint = length === 0 ? " (was its buffer detached or transferred?)" : "";
  return new ShapewrightError("SHAPE_MISMATCH", `${what} has ${length} elements${hint}, but ${needs}`);
}

/** A shape, for a message. */
export function shapeText(shape: ArrayLike<unknown>): string {
  return `[${Array.from(shape).join(", ")}]`;
}

/** A copy of `source`, or an array of that length which the caller must fill. */
export function newArray(type: ArrayType, source: number | TypedArray): TypedArray {
  try {
    // Node can skip the zeroing, which is one pass over memory in four. Larger arrays get fresh pages anyway.
    const bytes = typeof source === "number" ? source * type.BYTES_PER_ELEMENT : 0;
    const unfilled = bytes > 2 ** 16 && bytes < 2 ** 25 && globalThis.Buffer?.allocUnsafeSlow(bytes);
    return unfilled ? new type(unfilled.buffer, unfilled.byteOffset, source as number) : new type(source);
  } catch (cause) {
    const length = typeof source === "number" ? source : source.length;
    throw new ShapewrightError("LIMIT_EXCEEDED", `cannot allocate a ${type.name} of ${length} elements`, { cause });
  }
}

/** Whether writing one array may change the other. Two shared buffers may be the same memory. */
export function mayOverlap(a: TypedArray, b: TypedArray): boolean {
  const isShared = (array: TypedArray) => array.buffer[Symbol.toStringTag] === "SharedArrayBuffer";
  const isSameMemory = a.buffer === b.buffer || (isShared(a) && isShared(b));
  return isSameMemory && a.byteOffset < b.byteOffset + b.byteLength && b.byteOffset < a.byteOffset + a.byteLength;
}
