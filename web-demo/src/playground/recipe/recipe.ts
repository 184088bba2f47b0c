export const STEP_KINDS = ["reshape", "transpose", "rearrange"] as const;

export type StepKind = (typeof STEP_KINDS)[number];

/** One step as it was typed, mistakes and all. */
export interface Step {
  readonly kind: StepKind;
  readonly text: string;
  /** The sizes that a rearrange pattern is given, such as "p=2". */
  readonly sizes?: string;
}

/** All that the playground shows, and all that a link holds. */
export interface Recipe {
  readonly shape: string;
  readonly steps: readonly Step[];
  /** The axis of the first tensor that colours the cells. Without one, their order in memory does. */
  readonly colourAxis?: number;
  /** The one step that is drawn. Without one, the drawing goes from the first tensor to the last. */
  readonly shownStep?: number;
}
