// Checks of the names and records that callers pass.
import { invalidArgument, ShapewrightError } from "./error.js";
import { describe, isList } from "./layout/arguments.js";

/** If wasm memory is full, embind writes a string to address 0, where only this much is sure to be free stack. */
const LONGEST_TEXT = 250_000;

/** A string that is short enough to pass to wasm. */
export function toText(value: unknown, what: string): string {
  if (typeof value !== "string") throw invalidArgument(`${what} must be a string, but is ${describe(value)}`);
  if (value.length > LONGEST_TEXT) {
    throw new ShapewrightError("LIMIT_EXCEEDED", `${what} has more than ${LONGEST_TEXT} characters`);
  }
  return value;
}

/** A copy of a list, with each item converted. Holes count as `undefined`. */
export function toList<Item>(list: unknown, what: string, convert: (item: unknown) => Item): Item[] {
  if (!isList(list)) throw invalidArgument(`${what} must be an array, but is ${describe(list)}`);
  return Array.from(list, convert);
}

/** The entries of an object or a Map whose keys are names. `undefined` has none. */
export function entriesOf(record: unknown, what: string): [string, unknown][] {
  if (record === undefined) return [];
  if (record instanceof Map) return Array.from(record, ([name, value]) => [toText(name, `a key of ${what}`), value]);
  if (typeof record !== "object" || record === null || isList(record)) {
    throw invalidArgument(`${what} must be an object with names as its keys, but is ${describe(record)}`);
  }
  return Object.entries(record).map(([name, value]) => [toText(name, `a key of ${what}`), value]);
}

/** An object of options. A misspelt one is refused, not ignored. */
export function toOptions<Name extends string>(
  options: unknown,
  known: readonly Name[],
): Partial<Record<Name, unknown>> {
  const entries = entriesOf(options, "the options");
  for (const [name] of entries) {
    if (known.includes(name as Name)) continue;
    throw new ShapewrightError("NOT_FOUND", `there is no option ${describe(name)}; there are ${known.join(", ")}`);
  }
  return Object.fromEntries(entries) as Partial<Record<Name, unknown>>;
}
