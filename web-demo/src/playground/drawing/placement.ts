import type { Axis } from "../recipe/axes.ts";

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Box extends Size {
  readonly x: number;
  readonly y: number;
}

/** The outline of one index of an outer axis. */
export interface Frame extends Box {
  readonly label: string | null;
}

/** The index of a row or a column, centred on a point. */
export interface Tick {
  readonly axis: Axis;
  readonly index: number;
  readonly x: number;
  readonly y: number;
}

/** Where the cells of a tensor are drawn, in CSS pixels. */
export interface Placement extends Size {
  readonly kind: "grid" | "pixels";
  /** The axes that run down and across the innermost block. */
  readonly down: readonly Axis[];
  readonly across: readonly Axis[];
  /** How many cells are drawn in one row of the innermost block. */
  readonly rowLength: number;
  /** The frames of each outer axis, outermost first. */
  readonly levels: readonly { axis: Axis; frames: readonly Frame[] }[];
  readonly ticks: readonly Tick[];
  boxOf(offset: number): Box;
  offsetAt(x: number, y: number): number | null;
}
