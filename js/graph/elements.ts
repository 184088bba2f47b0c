// Moving the elements of constants, feeds and results between JavaScript and wasm.
import { type ArrayType, arrayTypeFor, holds, type TypedArray } from "../dtype.js";
import { invalidArgument, ShapewrightError } from "../error.js";
import { describe, newArray, toIntegers } from "../layout/arguments.js";
import { type PlainTensor, readInput } from "../layout/input.js";
import { contiguous } from "../layout/move.js";
import { dtypeOf } from "../layout/tensor.js";
import type { EncodedTensor } from "../wasm/engine.js";

/** A complex number is two floats, and a quantised or 8-bit float type is its bits. */
const CARRIERS: Readonly<Record<string, ArrayType>> = {
  complex64: Float32Array as ArrayType,
  complex128: Float64Array as ArrayType,
  qint8: Int8Array as ArrayType,
  quint8: Uint8Array as ArrayType,
  qint16: Int16Array as ArrayType,
  quint16: Uint16Array as ArrayType,
  qint32: Int32Array as ArrayType,
};

const carrierOf = (dtype: string): ArrayType | undefined =>
  CARRIERS[dtype] ?? (dtype.startsWith("float8") ? (Uint8Array as ArrayType) : arrayTypeFor(dtype));

const bytesOf = (array: TypedArray): Uint8Array => new Uint8Array(array.buffer, array.byteOffset, array.byteLength);

/** Strings stay in JavaScript, and wasm moves their indices. Index 0 is the empty string that padding fills with. */
export class Elements {
  /** The strings of a graph's constants, when this serves a run of it. Its own are numbered after those. */
  #borrowed: readonly unknown[] = [];
  #strings: unknown[] = [""];
  /** The array types that callers used, so that a result has the type of what it came from. */
  #arrayTypes = new Map<string, ArrayType>();

  /** For another graph with the same constants. */
  copy(): Elements {
    const copy = new Elements();
    copy.#strings = this.#strings.slice();
    copy.#arrayTypes = new Map(this.#arrayTypes);
    return copy;
  }

  /** For one run, whose feeds must not stay in the graph. */
  forRun(): Elements {
    const elements = new Elements();
    elements.#borrowed = this.#strings;
    elements.#arrayTypes = new Map(this.#arrayTypes);
    return elements;
  }

  /** `expected` is the dtype to take the elements for, if their array can hold it. */
  encode(name: string, tensor: unknown, expected: string | null): EncodedTensor {
    const input = readInput(tensor);
    const { type } = input;
    const isComplex = expected?.startsWith("complex") && type === carrierOf(expected);
    if (isComplex) input.shape = [...toIntegers(input.shape, "shape"), 2];
    const { data, shape } = contiguous(input, input.shape);
    if (isComplex) shape.pop();
    if (!type) {
      const other = (data as unknown[]).findIndex((item) => typeof item !== "string");
      if (other >= 0) throw invalidArgument(`data must be a typed array or strings, but has ${describe(data[other])}`);
      const indices = new Uint32Array(data.length);
      for (let i = 0; i < indices.length; i++) indices[i] = this.#borrowed.length + this.#strings.push(data[i]) - 1;
      return { name, dtype: "string", shape, bytes: bytesOf(indices) };
    }
    const isExpected = expected !== null && (holds(type, expected) || type === carrierOf(expected));
    const dtype = isExpected ? expected : dtypeOf(tensor, type);
    this.#arrayTypes.set(dtype, type);
    return { name, dtype, shape, bytes: bytesOf(data as TypedArray) };
  }

  /** Copies a result out of wasm memory. */
  decode(dtype: string, shape: number[], view: Uint8Array): PlainTensor {
    const type = dtype === "string" ? (Uint32Array as ArrayType) : (this.#arrayTypes.get(dtype) ?? carrierOf(dtype));
    if (!type) throw new ShapewrightError("UNSUPPORTED", `no typed array holds ${dtype}`);
    const data = newArray(type, view.length / type.BYTES_PER_ELEMENT);
    bytesOf(data).set(view);
    if (dtype !== "string") return { data, shape };
    const [borrowed, own] = [this.#borrowed, this.#strings];
    const strings = new Array<string>(data.length);
    for (let i = 0; i < strings.length; i++) {
      const index = data[i] as number;
      strings[i] = (index < borrowed.length ? borrowed[index] : own[index - borrowed.length]) as string;
    }
    return { data: strings, shape };
  }
}
