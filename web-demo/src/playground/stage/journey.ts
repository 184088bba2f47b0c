import { at } from "../../ui/numbers.ts";
import type { Palette } from "../drawing/colours.ts";
import type { IndexTensor } from "../recipe/run.ts";

/** How the values get from one tensor of a run to a later one. */
export interface Journey {
  readonly input: IndexTensor;
  readonly output: IndexTensor;
  readonly palette: Palette;
  /** For each offset in the input, the offset of the same value in the output. */
  readonly destinations: Uint32Array;
  /** How many values end at another offset. */
  readonly moved: number;
}

/** One value, by its offset on each side. */
export interface Cell {
  readonly input: number;
  readonly output: number;
}

export function journeyBetween(input: IndexTensor, output: IndexTensor, palette: Palette): Journey {
  const count = input.data.length;
  const offsetOfValue = new Uint32Array(count);
  for (let offset = 0; offset < count; offset++) offsetOfValue[at(output.data, offset)] = offset;
  const destinations = new Uint32Array(count);
  let moved = 0;
  for (let offset = 0; offset < count; offset++) {
    destinations[offset] = at(offsetOfValue, at(input.data, offset));
    if (destinations[offset] !== offset) moved++;
  }
  return { input, output, palette, destinations, moved };
}

export function cellAt({ destinations }: Journey, side: keyof Cell, offset: number): Cell {
  if (side === "input") return { input: offset, output: at(destinations, offset) };
  return { input: destinations.indexOf(offset), output: offset };
}
