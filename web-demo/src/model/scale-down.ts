// Shrinks a model's reshape or transpose to a size at which the playground can show each cell.
import { MAX_GRID_CELLS } from "../playground/drawing/grid.ts";
import { at, product } from "../ui/numbers.ts";

/** Once a tensor has to shrink at all, it shrinks until its cells are large enough to read. */
const READABLE_CELLS = 150;

/** Halves the largest factor, again and again. A factor of 1 stays 1 and no other gets there, so no axis vanishes. */
export function scaledDown(factors: readonly number[]): number[] {
  const scaled = [...factors];
  if (product(scaled) <= MAX_GRID_CELLS) return scaled;
  while (product(scaled) > READABLE_CELLS && Math.max(...scaled) > 2) {
    const largest = scaled.indexOf(Math.max(...scaled));
    scaled[largest] = Math.ceil(at(scaled, largest) / 2);
  }
  return scaled;
}

/** Shrinks the factors that the two shapes share, so that the same axes are still split and joined. */
export function scaledDownReshape(from: readonly number[], to: readonly number[]): [number[], number[]] {
  const unshared = [...to];
  const factors = from.flatMap((size, fromAxis) => {
    let rest = size;
    return to.map((_, toAxis) => {
      const factor = greatestCommonDivisor(rest, at(unshared, toAxis));
      rest /= factor;
      unshared[toAxis] = at(unshared, toAxis) / factor;
      return { fromAxis, toAxis, factor };
    });
  });
  const scaled = scaledDown(factors.map(({ factor }) => factor));
  const rebuild = (shape: readonly number[], side: "fromAxis" | "toAxis") =>
    shape.map((_, axis) => product(scaled.filter((_, index) => at(factors, index)[side] === axis)));
  return [rebuild(from, "fromAxis"), rebuild(to, "toAxis")];
}

const greatestCommonDivisor = (a: number, b: number): number => (b === 0 ? a : greatestCommonDivisor(b, a % b));
