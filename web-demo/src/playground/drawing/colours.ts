import { at, stridesOf } from "../../ui/numbers.ts";
import type { Axis } from "../recipe/axes.ts";

/** How many `--axis-N` colours base.css defines. */
const AXIS_COLOURS = 10;

/** A style that sets `--axis` to the colour of this axis. */
export const axisStyle = ({ colour }: Axis) => ({ "--axis": `var(--axis-${colour % AXIS_COLOURS})` });

// All are light enough to carry dark numbers, on a light page and on a dark one.
const RAMP = [0xffdd8f, 0xffab8a, 0xf58fc0, 0xb79cf7, 0x7fb6fa, 0x76dfd0];
const DISTINCT = [0xff8577, 0x5fcf8f, 0x74a9ff, 0xffc857, 0xc49bff, 0x52d3d8, 0xff9bd0, 0xb9d75a];
const WHITE = 0xffffff;

/** The colour, as 0xRRGGBB, of the cell that began at this offset in the first tensor. */
export type Palette = (value: number) => number;

/** Colours by the index along one axis of `shape`, paler as the other indices grow; or else by the order in memory. */
export function paletteFor(shape: readonly number[], count: number, axis: number | undefined): Palette {
  if (axis === undefined) return (value) => ramp(value / count);
  const size = at(shape, axis);
  const stride = at(stridesOf(shape), axis);
  return (value) => {
    const index = Math.floor(value / stride) % size;
    const rest = Math.floor(value / (stride * size)) * stride + (value % stride);
    return mix(size <= DISTINCT.length ? at(DISTINCT, index) : ramp(index / size), WHITE, (0.55 * rest * size) / count);
  };
}

export const cssColour = (colour: number): string => `#${colour.toString(16).padStart(6, "0")}`;

function ramp(fraction: number): number {
  const position = fraction * (RAMP.length - 1);
  const stop = Math.floor(position);
  return mix(at(RAMP, stop), at(RAMP, stop + 1), position - stop);
}

function mix(from: number, to: number, fraction: number): number {
  let mixed = 0;
  for (let shift = 0; shift < 24; shift += 8) {
    mixed |= Math.round(((from >> shift) & 255) * (1 - fraction) + ((to >> shift) & 255) * fraction) << shift;
  }
  return mixed;
}
