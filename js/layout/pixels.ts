import { type ArrayType, arrayTypeFor, arrayTypeOf, dtypeFor, holds, type TypedArray } from "../dtype.js";
import { invalidArgument, ShapewrightError } from "../error.js";
import { checkOptions, describe, newArray, shapeText, toInteger, wrongLength } from "./arguments.js";
import { type PlainTensor, readInput, type TensorLike } from "./input.js";
import { contiguous } from "./move.js";
import { oneOf, PIXEL_OPTIONS, type PixelOptions, readChannels, readLayout } from "./pixel-options.js";
import { convertPixels } from "./pixel-stream.js";
import { type Storage, storageOf } from "./storage.js";
import { dtypeOf, type Tensor } from "./tensor.js";

/** Rows of pixels with 4 (RGBA, as in `ImageData`), 3 (RGB) or 1 (grey) bytes each. The length tells which. */
export interface Pixels<Data = Uint8ClampedArray | Uint8Array> {
  data: Data;
  width: number;
  height: number;
}

const VALUE_TYPES = ["float32", "float16", "uint8"];
const CHANNELS_BY_COUNT: Record<number, string> = { 1: "grey", 4: "RGBA" };
const LAYOUTS_BY_RANK: Record<number, string> = { 2: "HW", 3: "CHW" };

function readImage(image: unknown): Pixels<TypedArray> {
  const fields = (image ?? {}) as Partial<Pixels<TypedArray>>;
  const type = arrayTypeOf(fields.data);
  if (!type || !holds(type, "uint8")) {
    throw invalidArgument(
      `an image's data must be a Uint8ClampedArray or a Uint8Array, but is ${describe(fields.data)}`,
    );
  }
  const data = fields.data as TypedArray;
  const width = toInteger(fields.width, "width");
  const height = toInteger(fields.height, "height");
  if (width < 0 || height < 0) throw invalidArgument(`an image cannot be ${width} by ${height}`);
  const count = width * height;
  if (![4 * count, 3 * count, count].includes(data.length)) {
    const needs = `${width} by ${height} pixels have ${4 * count} (RGBA), ${3 * count} (RGB) or ${count} (grey)`;
    throw wrongLength("data", data.length, needs);
  }
  return { data, width, height };
}

/** A `Uint16Array` holds the bits of float16 values, unless it is declared to hold something else. */
function valueTypeOf(holder: unknown, type: ArrayType): string {
  const { dtype, type: declared = dtype } = holder as { dtype?: unknown; type?: unknown };
  return type === Uint16Array && declared === undefined ? "float16" : dtypeOf(holder, type);
}

/** `out`, or a new array of `type`, for a result of `length` elements of `dtype`. */
function readOut(out: unknown, dtype: string, type: ArrayType, length: number): TypedArray | Storage {
  if (out === undefined || out === null) return newArray(type, length);
  const storage = storageOf(out);
  const outType = storage?.type ?? arrayTypeOf(out);
  if (!outType || !holds(outType, dtype) || storage?.dtype === "bfloat16") {
    throw invalidArgument(`out must hold ${dtype}, but is ${storage ? out : describe(out)}`);
  }
  const target = storage ?? (out as TypedArray);
  if (target.length !== length) throw wrongLength("out", target.length, `the result has ${length}`);
  return target;
}

/** Converts an image into a `Tensor`, and returns it. */
export function fromPixels<Out extends Tensor>(image: Pixels, options: PixelOptions & { out: Out }): Out;
/** Converts an image into an existing array. */
export function fromPixels<Out extends TypedArray>(
  image: Pixels,
  options: PixelOptions & { out: Out },
): PlainTensor<Out>;
/** Converts an image to a float32 tensor in one pass: value = (byte * scale - mean) / std. */
export function fromPixels(
  image: Pixels,
  options?: PixelOptions & { dtype?: "float32" | undefined; out?: undefined },
): PlainTensor<Float32Array<ArrayBuffer>>;
/** Converts an image to a tensor of any `dtype`. float16 is a `Float16Array`, or without that a `Uint16Array` of bits. */
export function fromPixels(image: Pixels, options?: PixelOptions & { out?: undefined }): PlainTensor<TypedArray>;
export function fromPixels(image: Pixels, options: PixelOptions = {}): unknown {
  checkOptions(options, PIXEL_OPTIONS);
  const { data, width, height } = readImage(image);
  const { out } = options;
  const layout = readLayout(options.layout ?? "NCHW");
  const channels = readChannels(options.channels ?? "RGB");
  const storage = storageOf(out);
  const outType = storage?.type ?? arrayTypeOf(out);
  const dtype = oneOf(VALUE_TYPES, options.dtype ?? (outType ? valueTypeOf(out, outType) : "float32"), "dtype");

  const isPlanar = layout.endsWith("HW");
  const shape = isPlanar ? [channels.length, height, width] : [height, width, channels.length];
  if (layout.startsWith("N")) shape.unshift(1);
  storage?.requireShape(shape);
  const pixelCount = width * height;
  const tensor = readOut(out, dtype, arrayTypeFor(dtype) as ArrayType, channels.length * pixelCount);
  convertPixels({ toPixels: false, pixelCount, channels, isPlanar, image: data, tensor }, options);
  return storage ? out : { data: tensor, shape };
}

/** The elements of a tensor in row-major order, in a type that the kernels read. */
function readValues(tensor: unknown): { values: TypedArray | Storage; shape: readonly number[] } {
  const input = readInput(tensor);
  const { type } = input;
  if (!type || type.name.startsWith("Big") || dtypeOf(tensor, type) === "bfloat16") {
    throw invalidArgument("toPixels needs a typed array of numbers, and takes no bfloat16");
  }
  const storage = storageOf(tensor);
  const isReadable = dtypeFor(type) === "uint8" || VALUE_TYPES.includes(valueTypeOf(tensor, type));
  if (storage && isReadable) return { values: storage, shape: storage.shape };
  const { data, shape } = contiguous(input, input.shape) as PlainTensor<TypedArray>;
  return { values: isReadable ? data : newArray(Float32Array as ArrayType, data), shape };
}

/** Converts a tensor to RGBA bytes in a `Tensor` of uint8, which becomes the image's `data`. */
export function toPixels<Out extends Tensor>(
  tensor: TensorLike<TypedArray> | Tensor,
  options: PixelOptions & { out: Out },
): Pixels<Out>;
/**
 * Converts a tensor to RGBA bytes in one pass, rounding and clamping: the inverse of `fromPixels` with the same
 * options. One channel is painted as grey. Without an alpha channel the image is opaque.
 */
export function toPixels(
  tensor: TensorLike<TypedArray> | Tensor,
  options?: PixelOptions & { out?: Uint8ClampedArray | Uint8Array | undefined },
): Pixels<Uint8ClampedArray<ArrayBuffer>>;
export function toPixels(tensor: unknown, options: PixelOptions = {}): unknown {
  checkOptions(options, PIXEL_OPTIONS);
  const { values, shape } = readValues(tensor);
  const layout = (options.layout ? undefined : LAYOUTS_BY_RANK[shape.length]) ?? readLayout(options.layout ?? "NCHW");
  const sizeOf = (letter: string) => shape[layout.indexOf(letter)] ?? 1;
  const refusal = (reason: string, letter?: string) =>
    new ShapewrightError("SHAPE_MISMATCH", `cannot paint ${shapeText(shape)} as ${layout}: ${reason}`, {
      axis: letter && layout.includes(letter) ? layout.indexOf(letter) : undefined,
    });
  if (shape.length !== layout.length) throw refusal(`that layout has ${layout.length} axes`);
  if (sizeOf("N") !== 1) throw refusal("the batch must be 1", "N");
  const channels = readChannels(options.channels ?? CHANNELS_BY_COUNT[sizeOf("C")] ?? "RGB");
  if (sizeOf("C") !== channels.length) {
    throw refusal(`it has ${sizeOf("C")} channels, not ${options.channels ? channels.length : "1, 3 or 4"}`, "C");
  }

  const [width, height] = [sizeOf("W"), sizeOf("H")];
  const pixelCount = width * height;
  const image = readOut(options.out, "uint8", Uint8ClampedArray as ArrayType, 4 * pixelCount);
  convertPixels(
    { toPixels: true, pixelCount, channels, isPlanar: layout.endsWith("HW"), image, tensor: values },
    options,
  );
  // `ImageData` takes only clamped bytes.
  const data =
    image instanceof Uint8Array ? new Uint8ClampedArray(image.buffer, image.byteOffset, image.length) : image;
  return { data: storageOf(options.out) ? options.out : data, width, height };
}
