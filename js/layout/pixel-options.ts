import type { TypedArray } from "../dtype.js";
import { invalidArgument } from "../error.js";
import { describe, isList } from "./arguments.js";
import type { Tensor } from "./tensor.js";

/** The order of a tensor's axes. `N` is a batch of one. */
export type PixelLayout = "NCHW" | "NHWC" | "CHW" | "HWC";

/** The channels of a tensor, in order. */
export type PixelChannels = "RGB" | "BGR" | "RGBA" | "BGRA" | "grey" | "gray";

/** How a tensor holds an image: value = (byte * scale - mean) / std. The same options invert a conversion. */
export interface PixelOptions {
  /** `"NCHW"` by default. `toPixels` takes a tensor of rank 3 as `"CHW"`, and one of rank 2 as a grey image. */
  layout?: PixelLayout | undefined;
  /** `"RGB"` by default. `toPixels` takes one channel as grey, and four as `"RGBA"`. */
  channels?: PixelChannels | undefined;
  /** 1/255 by default, or 1 for `"uint8"`. One number, or one per channel of the tensor. */
  scale?: number | ArrayLike<number> | undefined;
  /** 0 by default. One number, or one per channel of the tensor. */
  mean?: number | ArrayLike<number> | undefined;
  /** 1 by default. One number, or one per channel of the tensor. */
  std?: number | ArrayLike<number> | undefined;
  /** The tensor's type: that of `out`, or `"float32"`, by default. `toPixels` reads it from the tensor. */
  dtype?: "float32" | "float16" | "uint8" | undefined;
  /** Where to put the result. */
  out?: TypedArray | Tensor | undefined;
}

/** Every key of `PixelOptions`. */
export const PIXEL_OPTIONS = ["layout", "channels", "scale", "mean", "std", "dtype", "out"];

const LAYOUTS = ["NCHW", "NHWC", "CHW", "HWC"];
const CHANNELS = ["RGB", "BGR", "RGBA", "BGRA", "grey", "gray"];

/** The choice that `value` spells, in any case. */
export function oneOf(choices: readonly string[], value: unknown, what: string): string {
  const wanted = typeof value === "string" && value.toLowerCase();
  const choice = choices.find((name) => name === value) ?? choices.find((name) => name.toLowerCase() === wanted);
  if (!choice) throw invalidArgument(`${what} must be one of ${choices.join(", ")}, but is ${describe(value)}`);
  return choice;
}

/** One letter per axis. */
export function readLayout(layout: unknown): string {
  return oneOf(LAYOUTS, layout, "layout");
}

/** One letter per channel; grey is `Y`. */
export function readChannels(channels: unknown): string {
  const name = oneOf(CHANNELS, channels, "channels");
  return name.startsWith("gr") ? "Y" : name;
}

/** One number per channel. */
export function perChannel(value: unknown, count: number, what: string): number[] {
  const given = isList(value) ? value : [value];
  if (given.length !== 1 && given.length !== count) {
    throw invalidArgument(`${what} has ${given.length} values, but the tensor has ${count} channels`);
  }
  const numbers: number[] = [];
  for (let channel = 0; channel < count; channel++) {
    const number = given[channel % given.length];
    if (!Number.isFinite(number)) throw invalidArgument(`${what} must be a finite number, but is ${describe(number)}`);
    numbers.push(number as number);
  }
  return numbers;
}
