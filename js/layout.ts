export type { DType, TypedArray } from "./dtype.js";
export { type ErrorCode, ShapewrightError } from "./error.js";
export type { Integers, PlainTensor, TensorData, TensorLike } from "./layout/input.js";
export { type AxisSizes, type MoveOptions, rearrange, reshape, transpose } from "./layout/operations.js";
export type { PixelChannels, PixelLayout, PixelOptions } from "./layout/pixel-options.js";
export { fromPixels, type Pixels, toPixels } from "./layout/pixels.js";
export { Tensor } from "./layout/tensor.js";
