// Checking the dims that callers pass, and writing them for wasm.
import { invalidArgument, ShapewrightError } from "../error.js";
import { describe, isList, toInteger } from "../layout/arguments.js";
import { toText } from "../records.js";
import type { EncodedShape } from "../wasm/engine.js";

/** A size, a formula such as `"floor((h + 1)/2)"`, or `null` for unknown. */
export type Dim = number | string | null;

const HIGHEST_RANK = 64;

/** A rank, checked before anything of that length is made. */
export function toRank(value: unknown): number {
  const rank = toInteger(value, "a rank");
  if (rank < 0) throw invalidArgument(`a rank cannot be negative, but it is ${rank}`);
  if (rank > HIGHEST_RANK) {
    throw new ShapewrightError("LIMIT_EXCEEDED", `a rank of ${rank} is above the limit of ${HIGHEST_RANK}`);
  }
  return rank;
}

/** A dim, in which -1 is still -1 and a formula is not read yet. */
export function toDim(value: unknown, what: string): Dim {
  if (value === null || (typeof value === "string" && !value.includes("\0"))) return value;
  if (typeof value !== "number" && typeof value !== "bigint") {
    throw invalidArgument(`${what} must be a size, a formula or null, but is ${describe(value)}`);
  }
  const size = toInteger(value, what);
  if (size < -1) throw invalidArgument(`${what} cannot be negative, but is ${size}`);
  return size;
}

/** A copy of a list of dims, as `toDim` gives them. */
export function toDims(list: unknown, what: string): Dim[] {
  if (!isList(list)) {
    const hint = typeof list === "string" ? " (Shape.parse reads text)" : "";
    throw invalidArgument(`${what} must be a list of dims, but is ${describe(list)}${hint}`);
  }
  const dims: Dim[] = [];
  for (let axis = 0, rank = toRank(list.length); axis < rank; axis++) dims.push(toDim(list[axis], `a dim of ${what}`));
  return dims;
}

/** @internal The form that `decodeShape` in the bindings reads. */
export function encodeShape(dims: readonly Dim[] | null): EncodedShape {
  if (dims === null) return "";
  let encoded = "[";
  for (const dim of dims) encoded += `${dim ?? "?"}\0`;
  return toText(encoded, "a shape");
}
