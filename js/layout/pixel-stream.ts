// Runs a pixel conversion, carrying each side that is a JavaScript array through the scratch buffer in pieces.
import { checked } from "../boundary.js";
import { type ArrayType, arrayTypeOf, type TypedArray } from "../dtype.js";
import { mayOverlap, newArray } from "./arguments.js";
import { type PixelOptions, perChannel } from "./pixel-options.js";
import { Storage } from "./storage.js";
import { heapView, wasm, writeLists } from "./wasm.js";

/** A piece of both sides fits in the second-level cache. Planes this far apart do not share cache sets. */
const PIECE_PIXELS = 8192 + 64;
/** Room for one side of a piece: four channels of four bytes. */
const PIECE_BYTES = 16 * PIECE_PIXELS;

/** What to convert. */
export interface Conversion {
  toPixels: boolean;
  pixelCount: number;
  channels: string;
  isPlanar: boolean;
  image: TypedArray | Storage;
  tensor: TypedArray | Storage;
}

/** The image or the tensor, as planes of equal size. */
class Side {
  readonly type: ArrayType;
  private readonly perPixel: number;

  constructor(
    private readonly data: TypedArray | Storage,
    private readonly planes: number,
    private readonly pixelCount: number,
    private readonly scratch: number,
  ) {
    this.type = data instanceof Storage ? data.type : (arrayTypeOf(data) as ArrayType);
    this.perPixel = data.length / planes / pixelCount;
  }

  get pixelBytes(): number {
    return this.perPixel * this.type.BYTES_PER_ELEMENT;
  }

  get planeBytes(): number {
    return (this.data instanceof Storage ? this.pixelCount : PIECE_PIXELS) * this.pixelBytes;
  }

  /** Where the kernel finds the piece that starts at pixel `first`. */
  address(first: number): number {
    return this.data instanceof Storage ? this.data.liveAddress() + first * this.pixelBytes : this.scratch;
  }

  carry(direction: "in" | "out", first: number, count: number): void {
    const { data, type } = this;
    if (data instanceof Storage) return;
    for (let plane = 0; plane < this.planes; plane++) {
      const start = (plane * this.pixelCount + first) * this.perPixel;
      const staged = heapView(type, this.scratch + plane * this.planeBytes, count * this.perPixel);
      if (direction === "out") data.set(staged as never, start);
      else staged.set((staged.length === data.length ? data : data.subarray(start, start + staged.length)) as never);
    }
  }
}

const viewOf = (data: TypedArray | Storage) => (data instanceof Storage ? data.view() : data);

/** Fills one side of a conversion from the other. Both have the right type and length. */
export function convertPixels(conversion: Conversion, options: PixelOptions): void {
  const { toPixels, pixelCount, channels, isPlanar } = conversion;
  const [given, target] = toPixels ? [conversion.tensor, conversion.image] : [conversion.image, conversion.tensor];
  const view = viewOf(given);
  const source = mayOverlap(view, viewOf(target)) ? newArray(arrayTypeOf(view) as ArrayType, view) : given;

  const module = wasm();
  const scratch = module.scratchAddress();
  const image = new Side(toPixels ? target : source, 1, pixelCount, scratch);
  const tensor = new Side(
    toPixels ? source : target,
    isPlanar ? channels.length : 1,
    pixelCount,
    scratch + PIECE_BYTES,
  );
  const valueBytes = tensor.type.BYTES_PER_ELEMENT;
  writeLists(
    perChannel(options.scale ?? (valueBytes === 1 ? 1 : 1 / 255), channels.length, "scale"),
    perChannel(options.mean ?? 0, channels.length, "mean"),
    perChannel(options.std ?? 1, channels.length, "std"),
  );
  checked(module, module.preparePixels(toPixels, channels, isPlanar, valueBytes, image.pixelBytes || 4));

  const [from, to] = toPixels ? [tensor, image] : [image, tensor];
  for (let first = 0; first < pixelCount; first += PIECE_PIXELS) {
    const count = Math.min(PIECE_PIXELS, pixelCount - first);
    from.carry("in", first, count);
    module.convertPixels(from.address(first), to.address(first), count, tensor.planeBytes);
    to.carry("out", first, count);
  }
}
