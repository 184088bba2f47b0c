import { fromPixels, ShapewrightError, Tensor, transpose } from "shapewright/layout";

const matrix = { data: new Int16Array(6), shape: [2, 3] };
export const transposed: Int16Array = transpose(matrix).data;
// @ts-expect-error The result has the input's array type.
export const wrong: Float32Array = transpose(matrix).data;
export const pixels = fromPixels({ data: new Uint8ClampedArray(4), width: 1, height: 1 }, { layout: "NCHW" });
export const disposable: Disposable = Tensor.from(matrix);
export const isMissing = (error: unknown) => error instanceof ShapewrightError && error.code === "NOT_FOUND";
