/** Any typed array. `Float16Array` is included wherever the compiler's library declares it. */
export type TypedArray =
  | Int8Array
  | Uint8Array
  | Uint8ClampedArray
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array
  | Float32Array
  | Float64Array
  | BigInt64Array
  | BigUint64Array
  | (typeof globalThis extends { Float16Array: { prototype: infer Half } } ? Half : never);

/** The constructor of a typed array. */
export interface ArrayType {
  new (source: number | ArrayLike<number> | ArrayLike<bigint>): TypedArray;
  new (buffer: ArrayBufferLike, byteOffset?: number, length?: number): TypedArray;
  readonly BYTES_PER_ELEMENT: number;
  readonly name: string;
}

// Where two dtypes share an array, the first is the one that the array means by itself.
const TYPES_BY_DTYPE: Record<DType, unknown> = {
  float32: Float32Array,
  float64: Float64Array,
  int8: Int8Array,
  int16: Int16Array,
  int32: Int32Array,
  int64: BigInt64Array,
  uint8: Uint8Array,
  uint16: Uint16Array,
  uint32: Uint32Array,
  uint64: BigUint64Array,
  bool: Uint8Array,
  float16: globalThis.Float16Array ?? Uint16Array,
  bfloat16: Uint16Array,
};

/** An element type that a typed array holds, one item per element. */
export type DType = `float${16 | 32 | 64}` | `${"int" | "uint"}${8 | 16 | 32 | 64}` | "bool" | "bfloat16";

/** Every `DType`. */
export const DTYPES = Object.keys(TYPES_BY_DTYPE) as DType[];

/** The array that holds a dtype. bfloat16 is bits in a `Uint16Array`, as is float16 without `Float16Array`. */
export function arrayTypeFor(dtype: unknown): ArrayType | undefined {
  return DTYPES.includes(dtype as DType) ? (TYPES_BY_DTYPE[dtype as DType] as ArrayType) : undefined;
}

/** Every type of array that this runtime has. */
export const ARRAY_TYPES = [...new Set(Object.values(TYPES_BY_DTYPE)), Uint8ClampedArray] as ArrayType[];

const TYPES_BY_NAME = new Map(ARRAY_TYPES.map((type) => [type.name, type]));

let latestType: ArrayType | undefined;

/** The built-in type of a typed array, even of a subclass such as `Buffer` or of an array from another realm. */
export function arrayTypeOf(data: unknown): ArrayType | undefined {
  if (!ArrayBuffer.isView(data)) return undefined;
  // The lookup by name would be a fifth of a small transpose.
  if (data.constructor !== latestType) latestType = TYPES_BY_NAME.get((data as TypedArray)[Symbol.toStringTag]);
  return latestType;
}

/** The dtype that an array type means by itself. */
export function dtypeFor(type: ArrayType): DType {
  return DTYPES.find((dtype) => TYPES_BY_DTYPE[dtype] === type) ?? "uint8";
}

/** Whether arrays of `type` can hold `dtype`. Bytes may be clamped, and float16 may always be bits. */
export function holds(type: ArrayType, dtype: string): boolean {
  return type === arrayTypeFor(dtype) || dtypeFor(type) === (dtype === "float16" ? "uint16" : dtype);
}
