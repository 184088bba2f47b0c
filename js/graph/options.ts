// Checking a graph's options, and writing them for wasm.
import { callback, engine } from "../engine.js";
import { invalidArgument } from "../error.js";
import { describe, isList, toInteger } from "../layout/arguments.js";
import type { ByteReader, ModelSource } from "../open/source.js";
import { entriesOf, toList, toText } from "../records.js";
import { encodeShapeLike } from "../shape/shape.js";
import type { EncodedOptions, EncodedReader, EncodedSizes, OpenSideFile } from "../wasm/engine.js";

export const GRAPH_OPTIONS = ["inputs", "dims", "values", "outputs", "files", "onConflict"] as const;
export const LOAD_OPTIONS = [...GRAPH_OPTIONS, "signature"] as const;

type Unchecked = Partial<Record<(typeof GRAPH_OPTIONS)[number], unknown>>;

export const NO_OPTIONS: EncodedOptions = {
  inputs: [],
  dims: [],
  inheritedDims: [],
  values: [],
  outputs: undefined,
  collectsFaults: false,
};

export function toSize(value: unknown, what: string): number {
  const size = toInteger(value, what);
  if (size < 0) throw invalidArgument(`${what} cannot be negative, but is ${size}`);
  return size;
}

export function encodeSizes(sizes: unknown, what: string): EncodedSizes {
  return entriesOf(sizes, what).map(([name, size]) => [name, toSize(size, `the size of ${describe(name)}`)]);
}

function encodeValue(value: unknown, name: string): number | number[] {
  const toElement = (element: unknown): number => {
    if (typeof element === "boolean" || Number.isFinite(element)) return Number(element);
    if (typeof element === "bigint") return toInteger(element, `the value of ${describe(name)}`);
    throw invalidArgument(`the value of ${describe(name)} must be finite numbers, but has ${describe(element)}`);
  };
  return isList(value) ? Array.from(value, toElement) : toElement(value);
}

/** `options` on top of `earlier` ones. Records are merged name by name. */
export function encodeOptions(options: Unchecked, earlier: EncodedOptions): EncodedOptions {
  const { outputs, onConflict } = options;
  if (onConflict !== undefined && onConflict !== "throw" && onConflict !== "collect") {
    throw invalidArgument(`onConflict must be "throw" or "collect", but is ${describe(onConflict)}`);
  }
  const merged = <Value>(before: [string, Value][], now: [string, Value][]) => [...new Map([...before, ...now])];
  return {
    inputs: merged(
      earlier.inputs,
      entriesOf(options.inputs, "inputs").map(([name, shape]) => [
        name,
        encodeShapeLike(shape, `the shape of ${describe(name)}`),
      ]),
    ),
    dims: encodeSizes(options.dims, "dims"),
    inheritedDims: merged(earlier.inheritedDims, earlier.dims),
    values: merged(
      earlier.values,
      entriesOf(options.values, "values").map(([name, value]) => [name, encodeValue(value, name)]),
    ),
    outputs: outputs === undefined ? earlier.outputs : toList(outputs, "outputs", (name) => toText(name, "an output")),
    collectsFaults: onConflict === undefined ? earlier.collectsFaults : onConflict === "collect",
  };
}

export function encodeReader(reader: ByteReader): EncodedReader {
  const read = callback((offset: number, address: number, length: number) => {
    reader.read(offset, engine().HEAPU8.subarray(address, address + length));
    return true;
  });
  return { size: reader.size, read: read as EncodedReader["read"] };
}

export function encodeSideFiles(sideFile: ModelSource["sideFile"]): OpenSideFile {
  return callback((path: string) => {
    const reader = sideFile(path);
    return reader && encodeReader(reader);
  });
}
