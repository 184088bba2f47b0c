import type { Graph } from "shapewright";
import type { Sizes, SymbolRange } from "../outline.ts";

const SHORTEST_SLIDER = 32;
const LONGEST_SLIDER = 2 ** 14;
const MOST_SIZES_TO_MEND = 8;

/** Sizes of the usual order for each symbol's place in an input, each moved to the nearest that works. */
export function startingSizes(graph: Graph): Sizes {
  const sizes = new Map<string, number>();
  for (const symbol of graph.symbols) {
    sizes.set(symbol, usualSize(graph, symbol));
    // An earlier size may have to give way, as `total` does when it must hold `past + seq`.
    for (const [name, size] of [...sizes].reverse().slice(0, MOST_SIZES_TO_MEND)) {
      if (works(graph, sizes)) break;
      const [nearest = size] = mendsFor(graph, name, sizes).sort((a, b) => Math.abs(a - size) - Math.abs(b - size));
      sizes.set(name, nearest);
    }
  }
  return sizes;
}

function usualSize(graph: Graph, symbol: string): number {
  const dims = graph.inputs.find(({ shape }) => shape.dims?.includes(symbol))?.shape.dims ?? [];
  if (dims.length > 1 && dims[0] === symbol) return 1;
  const isPicture = dims.length === 4 && !dims.some((dim) => typeof dim === "number" && dim > 4);
  return isPicture ? 256 : 64;
}

const works = (graph: Graph, sizes: Sizes) => graph.check(sizes).every(({ severity }) => severity !== "error");

/** The valid sizes on either side of a symbol's size, if that does not work. */
function mendsFor(graph: Graph, symbol: string, sizes: Sizes): number[] {
  if (works(graph, sizes)) return [];
  const { below, above } = graph.nearestSizes(symbol, sizes);
  return [below, above].filter((size) => size !== null);
}

/** What each slider shows. None is shorter than it was `before`: it must not shrink under a thumb that is dragged. */
export function rangesAt(graph: Graph, sizes: Sizes, before: ReadonlyMap<string, SymbolRange>) {
  // A size that fails by itself is left out of the others' questions, or nothing would work for them.
  const sound = works(graph, sizes) ? [...sizes] : [...sizes].filter((entry) => works(graph, new Map([entry])));
  const ranges = new Map<string, SymbolRange>();
  for (const [symbol, size] of sizes) {
    const given = new Map(sound.filter(([other]) => other !== symbol));
    const reach = before.get(symbol)?.most ?? Math.max(2 * size, SHORTEST_SLIDER);
    const most = Math.min(size > reach ? 2 * size : reach, LONGEST_SLIDER);
    ranges.set(symbol, {
      most,
      valid: runsIn(graph.validSizes(symbol, { from: 1, to: most, given })),
      nearest: mendsFor(graph, symbol, new Map(given).set(symbol, size)),
    });
  }
  return ranges;
}

function runsIn(ascending: readonly number[]): [number, number][] {
  const runs: [number, number][] = [];
  for (const size of ascending) {
    const run = runs.at(-1);
    if (run?.[1] === size - 1) run[1] = size;
    else runs.push([size, size]);
  }
  return runs;
}
