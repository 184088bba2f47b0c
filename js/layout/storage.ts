import { checked } from "../boundary.js";
import type { ArrayType, DType, TypedArray } from "../dtype.js";
import { invalidArgument, ShapewrightError } from "../error.js";
import { shapeText } from "./arguments.js";
import { heapView, wasm } from "./wasm.js";

/** The key under which a `Tensor` keeps its storage. */
export const STORAGE = Symbol("storage");

const forgotten = new FinalizationRegistry<number>((address) => wasm().release(address));

/** The elements of a `Tensor`, in wasm memory. They start out uninitialised. */
export class Storage {
  private address: number;
  private borrows = 0;

  constructor(
    readonly type: ArrayType,
    readonly dtype: DType,
    readonly shape: readonly number[],
    readonly length: number,
  ) {
    this.address = checked(wasm(), wasm().allocate(Math.min(length * type.BYTES_PER_ELEMENT, 2 ** 62)));
    forgotten.register(this, this.address, this);
  }

  get isDisposed(): boolean {
    return this.address === 0;
  }

  liveAddress(): number {
    if (this.address === 0) throw invalidArgument("this Tensor has been disposed");
    return this.address;
  }

  view(): TypedArray {
    return heapView(this.type, this.liveAddress(), this.length);
  }

  /** Refuses to be the `out` of a result with another shape. */
  requireShape(shape: readonly number[]): void {
    let isSame = shape.length === this.shape.length;
    for (let axis = 0; isSame && axis < shape.length; axis++) isSame = shape[axis] === this.shape[axis];
    if (isSame) return;
    const message = `out has shape ${shapeText(this.shape)}, but the result has shape ${shapeText(shape)}`;
    throw new ShapewrightError("SHAPE_MISMATCH", message);
  }

  /** Keeps views of all wasm memory valid until the function that it returns is called. */
  pin(): () => void {
    wasm().pin();
    this.borrows++;
    return () => {
      this.borrows--;
      wasm().unpin();
    };
  }

  dispose(): void {
    if (this.borrows > 0) throw invalidArgument("a Tensor cannot be disposed while it is borrowed");
    if (this.address === 0) return;
    forgotten.unregister(this);
    wasm().release(this.address);
    this.address = 0;
  }
}

/** The storage of a value that is a `Tensor`. */
export function storageOf(value: unknown): Storage | undefined {
  return (value as { [STORAGE]?: Storage } | null | undefined)?.[STORAGE];
}
