import { at, clamp, product, range } from "../../ui/numbers.ts";
import type { Axis } from "../recipe/axes.ts";
import type { Placement, Size } from "./placement.ts";

/** Folds a tensor into one picture that fills the room: leading axes run down, the rest across, as square as can be. */
export function placeAsPixels(axes: readonly Axis[], { width, height }: Size): Placement {
  const shape = axes.map(({ size }) => size);
  const count = product(shape);
  const skew = (fold: number) => Math.abs(Math.log(product(shape.slice(fold)) ** 2 / count));
  const folds = range(Math.max(shape.length, 1)).sort((a, b) => skew(a) - skew(b));
  const fold = at(folds, 0);
  const rowLength = product(shape.slice(fold));
  const rows = count / rowLength;
  const cell = { width: width / rowLength, height: height / rows };
  return {
    kind: "pixels",
    width,
    height,
    down: axes.slice(0, fold),
    across: axes.slice(fold),
    rowLength,
    levels: [],
    ticks: [],
    boxOf: (offset) => ({
      x: (offset % rowLength) * cell.width,
      y: Math.floor(offset / rowLength) * cell.height,
      ...cell,
    }),
    offsetAt: (x, y) =>
      clamp(Math.floor(y / cell.height), 0, rows - 1) * rowLength + clamp(Math.floor(x / cell.width), 0, rowLength - 1),
  };
}
