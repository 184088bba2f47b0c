// Reading the tensors that callers pass.
import { type ArrayType, arrayTypeOf, type TypedArray } from "../dtype.js";
import { invalidArgument } from "../error.js";
import { describe, isList, toInteger, toIntegers } from "./arguments.js";
import { type Storage, storageOf } from "./storage.js";

/** The elements of a tensor. */
export type TensorData = TypedArray | string[];

/** A list of sizes or axes. A `Shape` will do if it is static. */
export type Integers = ArrayLike<number> | ArrayLike<bigint> | { readonly isStatic: boolean; readonly dims: unknown };

/** Elements in row-major order with a `shape` (or `dims`, as in onnxruntime), or an `ndarray` view with strides. */
export type TensorLike<Data = TensorData> =
  | { readonly data: Data; readonly shape: Integers }
  | { readonly data: Data; readonly dims: Integers }
  | { readonly data: Data; readonly shape: Integers; readonly stride: Integers; readonly offset?: number };

/** A tensor in JavaScript's own memory, in row-major order. */
export interface PlainTensor<Data = TensorData> {
  data: Data;
  shape: number[];
}

/** A tensor of any kind. Its shape and strides are not checked yet: a cached plan vouches for them. */
export interface Input {
  data: TypedArray | unknown[] | Storage;
  /** Undefined for an ordinary array. */
  type: ArrayType | undefined;
  isResident: boolean;
  shape: unknown;
  /** Undefined where the data is in row-major order, and has no other elements. */
  stride: unknown;
  offset: number;
}

interface Fields {
  data?: unknown;
  shape?: unknown;
  dims?: unknown;
  stride?: unknown;
  strides?: unknown;
  offset?: unknown;
}

/** Reads the fields of a tensor, once each. */
export function readInput(tensor: unknown): Input {
  const storage = storageOf(tensor);
  if (storage) {
    return { data: storage, type: storage.type, isResident: true, shape: storage.shape, stride: undefined, offset: 0 };
  }
  const { data, shape, stride, strides, offset } = (tensor ?? {}) as Fields;
  const type = arrayTypeOf(data);
  if (!type && !Array.isArray(data)) throw notATensor(tensor, data);
  const input: Input = {
    data: data as TypedArray | unknown[],
    type,
    isResident: false,
    shape: shape ?? (tensor as Fields).dims,
    stride: undefined,
    offset: 0,
  };
  if (stride !== undefined || strides !== undefined || offset !== undefined) readView(input, stride, strides, offset);
  return input;
}

function notATensor(tensor: unknown, data: unknown): Error {
  return data === undefined
    ? invalidArgument(`a tensor must be { data, shape } or a Tensor, but this is ${describe(tensor)} with no data`)
    : invalidArgument(`data must be a typed array or an array of strings, but is ${describe(data)}`);
}

function readView(input: Input, stride: unknown, strides: unknown, offset: unknown): void {
  input.offset = toInteger(offset ?? 0, "offset");
  // In Transformers.js, `stride` is a method of a contiguous tensor.
  input.stride = typeof stride === "function" ? undefined : (stride ?? undefined);
  if (input.stride !== undefined || (input.offset === 0 && !isList(strides))) return;

  const shape = toIntegers(input.shape, "shape");
  const packed = shape.map((_, axis) => shape.slice(axis + 1).reduce((a, b) => a * b, 1));
  // Libraries disagree on whether `strides` counts elements or bytes, so only the contiguous case is certain.
  if (isList(strides) && packed.some((step, axis) => shape[axis] !== 1 && strides[axis] !== step)) {
    throw invalidArgument("`strides` is not row-major: pass a view as { data, shape, stride, offset }, in elements");
  }
  input.stride = packed;
}
