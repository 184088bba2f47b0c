/// <reference lib="esnext.disposable" preserve="true" />
import { type ArrayType, arrayTypeFor, DTYPES, type DType, dtypeFor, holds, type TypedArray } from "../dtype.js";
import { invalidArgument } from "../error.js";
import { describe, newArray, shapeText, toIntegers } from "./arguments.js";
import { type Input, type Integers, readInput, type TensorLike } from "./input.js";
import { moveToStorage } from "./move.js";
import { planFor, RESHAPE } from "./plan.js";
import { STORAGE, Storage } from "./storage.js";
import { wasm } from "./wasm.js";

/** The dtype that a tensor declares, if its array can hold it. onnxruntime and Transformers.js call it `type`. */
export function dtypeOf(tensor: unknown, type: ArrayType): DType {
  const { dtype, type: declared = dtype } = tensor as { dtype?: unknown; type?: unknown };
  return arrayTypeFor(declared) && holds(type, declared as DType) ? (declared as DType) : dtypeFor(type);
}

/**
 * A tensor that stays in wasm memory, for pipelines that cannot afford to copy in and out. The garbage collector
 * frees a forgotten one; `dispose` frees it at once.
 */
export class Tensor<Data extends TypedArray = TypedArray> {
  /** @internal Minifying would change the name that `console.log` shows. */
  static readonly name = "Tensor";
  /** The element type, such as `"float32"`. */
  readonly dtype: DType;
  /** The size of each axis. */
  readonly shape: readonly number[];
  /** The number of elements. */
  readonly size: number;
  /** @internal */
  readonly [STORAGE]: Storage;

  private constructor(storage: Storage) {
    if (!(storage instanceof Storage)) throw invalidArgument("make a Tensor with Tensor.from() or Tensor.zeros()");
    this.dtype = storage.dtype;
    this.shape = Object.freeze(storage.shape.slice());
    this.size = storage.length;
    this[STORAGE] = storage;
  }

  /** Copies a tensor into wasm memory. */
  static from<Data extends TypedArray>(tensor: TensorLike<Data> | Tensor<Data>): Tensor<Data> {
    const input = readInput(tensor);
    const { type } = input;
    if (!type) throw invalidArgument("a Tensor holds the elements of a typed array, not those of an ordinary one");
    const plan = planFor(input, RESHAPE, input.shape, true);
    const storage = new Storage(type, dtypeOf(tensor, type), plan.shape, plan.count);
    try {
      moveToStorage(plan, input, storage);
    } catch (error) {
      storage.dispose();
      throw error;
    }
    return new Tensor(storage);
  }

  /** Makes a tensor of zeros. */
  static zeros<Data extends TypedArray = TypedArray>(shape: Integers, dtype: DType = "float32"): Tensor<Data> {
    const type = arrayTypeFor(dtype);
    if (!type) throw invalidArgument(`dtype must be one of ${DTYPES.join(", ")}, but is ${describe(dtype)}`);
    const stride = toIntegers(shape, "shape").fill(0);
    const oneZero: Input = { data: new type(1), type, isResident: false, shape, stride, offset: 0 };
    const plan = planFor(oneZero, RESHAPE, shape, true);
    const storage = new Storage(type, dtype, plan.shape, plan.count);
    const address = storage.liveAddress();
    wasm().HEAPU8.fill(0, address, address + plan.count * type.BYTES_PER_ELEMENT);
    return new Tensor(storage);
  }

  /** Whether `dispose` has been called. */
  get isDisposed(): boolean {
    return this[STORAGE].isDisposed;
  }

  /** A copy of the elements, in JavaScript's own memory. */
  toArray(): Data {
    return newArray(this[STORAGE].type, this[STORAGE].view()) as Data;
  }

  /**
   * Lends the elements, to read or write in place, and returns what `use` returns. The view is valid until `use`
   * returns, or until its promise settles. For that long wasm memory cannot grow, so making a large `Tensor` throws.
   */
  borrow<Result>(use: (view: Data) => Result): Result {
    if (typeof use !== "function") throw invalidArgument(`borrow() needs a function, but got ${describe(use)}`);
    const unpin = this[STORAGE].pin();
    let isPending = false;
    try {
      const result = use(this[STORAGE].view() as Data);
      if (typeof (result as PromiseLike<unknown> | undefined)?.then !== "function") return refuseView(result);
      isPending = true;
      return Promise.resolve(result).then(refuseView).finally(unpin) as Result;
    } finally {
      if (!isPending) unpin();
    }
  }

  /** Frees the memory now. Any later use, except another `dispose`, is an error. */
  dispose(): void {
    this[STORAGE].dispose();
  }

  /** The same as `dispose`, for `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }

  /** Such as `Tensor(float32 [2, 3])`. */
  toString(): string {
    return `Tensor(${this.dtype} ${shapeText(this.shape)})`;
  }
}

function refuseView<Result>(result: Result): Result {
  if (ArrayBuffer.isView(result) && result.buffer === wasm().HEAPU8.buffer) {
    throw invalidArgument("a borrowed view must not leave borrow(), as it could detach: return a copy, or nothing");
  }
  return result;
}
