// Lays a tensor out as nested grids: a matrix of the last two axes, inside a frame for each index of each outer axis.
import { at, product, range } from "../../ui/numbers.ts";
import type { Axis } from "../recipe/axes.ts";
import type { Box, Frame, Placement, Size, Tick } from "./placement.ts";

export const MAX_GRID_CELLS = 4096;
export const MAX_GRID_RANK = 6;
/** Past this size, a larger cell is hardly easier to read. */
const AMPLE_CELL = 24;
const LABEL_CHARACTER = 6.7;

/** The room that is given to labels and frames, and the smallest cell for which it is worth giving. */
interface Trim {
  readonly padding: number;
  readonly heading: number;
  readonly gutter: number;
  readonly smallestCell: number;
}

const TRIMS: readonly Trim[] = [
  { padding: 6, heading: 14, gutter: 14, smallestCell: 21 },
  { padding: 5, heading: 15, gutter: 0, smallestCell: 7 },
  { padding: 2, heading: 0, gutter: 0, smallestCell: 2 },
];

interface Plan {
  readonly outer: readonly Axis[];
  /** How many frames of each outer axis stand side by side. */
  readonly columns: readonly number[];
  /** The last two axes, or the last one alone when it is so long that it has to wrap. */
  readonly inner: readonly Axis[];
  readonly rowLength: number;
  /** Below 1 for a plan that is harder to read, which must then earn its place with larger cells. */
  readonly merit: number;
}

/** The most readable grid that fits the room, or null if the tensor is too large to be drawn as one. */
export function placeAsGrid(axes: readonly Axis[], room: Size, largestCell: number): Placement | null {
  if (axes.length > MAX_GRID_RANK || cellCount(axes) > MAX_GRID_CELLS) return null;
  const plans = [...plansFor(axes)];
  for (const trim of TRIMS) {
    if (cellCount(axes) * trim.smallestCell ** 2 > room.width * room.height) continue;
    const isLastResort = trim === TRIMS.at(-1);
    let best: { plan: Plan; cell: number } | undefined;
    let scoreToBeat = isLastResort ? 0 : trim.smallestCell * 0.85;
    for (const plan of plans) {
      for (let cell = trim.smallestCell; cell <= largestCell; cell++) {
        const score = plan.merit * Math.min(cell, AMPLE_CELL + cell / 10);
        if (score <= scoreToBeat) continue;
        const { width, height } = at(measure(plan, trim, cell), 0);
        if (width > room.width || height > room.height) break;
        [best, scoreToBeat] = [{ plan, cell }, score];
      }
    }
    if (best) return place(best.plan, trim, best.cell);
  }
  return null;
}

const cellCount = (axes: readonly Axis[]) => product(axes.map(({ size }) => size));

function* plansFor(axes: readonly Axis[]): Generator<Plan> {
  const last = axes.at(-1)?.size ?? 1;
  const blocks = [
    { inner: axes.slice(-2), rowLength: last, merit: 1 },
    ...wrapsOf(last).map((rowLength) => ({ inner: axes.slice(-1), rowLength, merit: 0.4 + rowLength / last / 100 })),
  ];
  for (const { inner, rowLength, merit: blockMerit } of blocks) {
    const outer = axes.slice(0, axes.length - inner.length);
    let choices = [{ columns: [] as number[], merit: blockMerit }];
    for (const { size } of outer) {
      const wraps = wrapsOf(size);
      choices = choices.flatMap(({ columns, merit }) =>
        wraps.map((count) => ({ columns: [...columns, count], merit: merit * meritOfWrap(size, count) })),
      );
    }
    for (const { columns, merit } of choices) yield { outer, columns, inner, rowLength, merit };
  }
}

/** Row lengths worth trying for `size` items, longest first. One that fills the last row is taken if it is close. */
function wrapsOf(size: number): number[] {
  const root = Math.sqrt(size);
  const lengths = [1, 2, 3, root / 2, root, root * 2, size].map((rows) => {
    const length = Math.ceil(size / Math.max(rows, 1));
    const longer = range(Math.ceil(length / 3)).map((extra) => length + extra);
    return longer.find((candidate) => size % candidate === 0) ?? length;
  });
  return [...new Set(lengths)];
}

function meritOfWrap(size: number, columns: number): number {
  if (columns === size) return 1;
  return size % columns === 0 ? 0.9 : 0.6;
}

/** The size of the whole drawing, then of one frame of each outer axis, then of the innermost block. */
function measure({ outer, columns, inner, rowLength }: Plan, trim: Trim, cell: number): Size[] {
  const rows = Math.ceil(cellCount(inner) / rowLength);
  let content = { width: trim.gutter + rowLength * cell, height: trim.gutter + rows * cell };
  const sizes = [content];
  for (let level = outer.length - 1; level >= 0; level--) {
    const axis = at(outer, level);
    const labelWidth = trim.heading > 0 ? labelOf(axis, axis.size - 1).length * LABEL_CHARACTER : 0;
    const width = Math.ceil(Math.max(content.width, labelWidth)) + 2 * trim.padding;
    const height = content.height + trim.heading + 2 * trim.padding;
    sizes.unshift({ width, height });
    content = {
      width: at(columns, level) * (width + trim.padding) - trim.padding,
      height: Math.ceil(axis.size / at(columns, level)) * (height + trim.padding) - trim.padding,
    };
  }
  return [content, ...sizes];
}

const labelOf = (axis: Axis, index: number) => `${axis.name}=${index}`;

function place(plan: Plan, trim: Trim, cell: number): Placement {
  const { outer, columns, inner, rowLength } = plan;
  const sizes = measure(plan, trim, cell);
  const levels = outer.map((axis) => ({ axis, frames: [] as Frame[] }));
  const ticks: Tick[] = [];
  const boxes: Box[] = [];
  const [down, across] = [inner.slice(0, -1), inner.slice(-1)];

  function placeBlock(left: number, top: number) {
    const [x, y] = [left + trim.gutter, top + trim.gutter];
    for (const index of range(cellCount(inner))) {
      const [row, column] = [Math.floor(index / rowLength), index % rowLength];
      boxes.push({ x: x + column * cell, y: y + row * cell, width: cell, height: cell });
      const [columnAxis, rowAxis] = [across[0], down[0]];
      if (trim.gutter === 0 || !columnAxis) continue;
      if (row === 0) ticks.push({ axis: columnAxis, index: column, x: x + (column + 0.5) * cell, y: y - 7 });
      if (column === 0 && rowAxis) ticks.push({ axis: rowAxis, index: row, x: x - 8, y: y + (row + 0.5) * cell });
    }
  }

  function placeLevel(level: number, left: number, top: number) {
    const axis = outer[level];
    if (!axis) return placeBlock(left, top);
    const { width, height } = at(sizes, level + 1);
    for (const index of range(axis.size)) {
      const x = left + (index % at(columns, level)) * (width + trim.padding);
      const y = top + Math.floor(index / at(columns, level)) * (height + trim.padding);
      at(levels, level).frames.push({ x, y, width, height, label: trim.heading > 0 ? labelOf(axis, index) : null });
      placeLevel(level + 1, x + trim.padding, y + trim.padding + trim.heading);
    }
  }

  placeLevel(0, 0, 0);
  return {
    kind: "grid",
    ...at(sizes, 0),
    down,
    across,
    rowLength,
    levels,
    ticks,
    boxOf: (offset) => at(boxes, offset),
    offsetAt(x, y) {
      const offset = boxes.findIndex((box) => x >= box.x && x < box.x + cell && y >= box.y && y < box.y + cell);
      return offset < 0 ? null : offset;
    },
  };
}
