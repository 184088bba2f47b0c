// Runs a recipe through the library on a tensor that holds 0, 1, 2, ..., so each value says where it began.
import { rearrange, reshape, ShapewrightError, transpose } from "shapewright/layout";
import { at, product, range } from "../../ui/numbers.ts";
import { formatCount, messageOf } from "../../ui/text.ts";
import { type Axis, AxisMaker } from "./axes.ts";
import { readAxes, readGivenSizes, readSizes } from "./fields.ts";
import { namesInPattern } from "./pattern.ts";
import type { Recipe, Step, StepKind } from "./recipe.ts";

export const MAX_CELLS = 2 ** 23;
export const MAX_STEPS = 16;

export interface IndexTensor {
  readonly data: Uint32Array;
  readonly shape: readonly number[];
  readonly axes: readonly Axis[];
}

/** A transpose, with the shape that it applies to. */
export interface Transposition {
  readonly shape: readonly number[];
  readonly perm: readonly number[];
}

/** What a step did. A rearrange is a reshape to `shape`, a transpose by `perm`, and a reshape to the result. */
export type Operation =
  | { readonly kind: "reshape"; readonly target: readonly number[] }
  | ({ readonly kind: "transpose" } & Transposition)
  | ({ readonly kind: "rearrange"; readonly pattern: string; readonly sizes: Record<string, number> } & Transposition);

export interface Mistake {
  /** The index of the step at fault, or -1 for the shape. */
  readonly step: number;
  readonly message: string;
  /** The axis of the step's input that is at fault, if one is. */
  readonly axis: number | undefined;
}

/** The first tensor, then an operation and a tensor for each step up to the first mistake. */
export interface Run {
  readonly tensors: readonly IndexTensor[];
  readonly operations: readonly Operation[];
  readonly mistake: Mistake | null;
}

export function runRecipe({ shape, steps }: Pick<Recipe, "shape" | "steps">): Run {
  const maker = new AxisMaker();
  const tensors: IndexTensor[] = [];
  const operations: Operation[] = [];
  try {
    tensors.push(firstTensor(shape, maker));
    for (const [index, step] of steps.entries()) {
      if (index === MAX_STEPS) throw new Error(`The playground runs at most ${MAX_STEPS} steps.`);
      const [operation, result] = RUNNERS[step.kind](at(tensors, index), step, maker);
      operations.push(operation);
      tensors.push(result);
    }
    return { tensors, operations, mistake: null };
  } catch (error) {
    const axis = error instanceof ShapewrightError ? error.axis : undefined;
    return { tensors, operations, mistake: { step: tensors.length - 1, message: messageOf(error), axis } };
  }
}

function firstTensor(text: string, maker: AxisMaker): IndexTensor {
  if (text.trim() === "") throw new Error("Type a shape, such as 2, 3, 4.");
  const items = readSizes(text);
  const sizes = items.map(({ size }) => size);
  if (sizes.some((size) => size < 1)) throw new Error("Every size must be 1 or more, or there is nothing to draw.");
  if (product(sizes) > MAX_CELLS) throw new Error(`The playground draws at most ${formatCount(MAX_CELLS)} cells.`);
  const values = new Uint32Array(product(sizes));
  for (let index = 0; index < values.length; index++) values[index] = index;
  const { data, shape } = reshape({ data: values, shape: [values.length] }, sizes);
  const names = items.map(({ name }) => name);
  return { data, shape, axes: maker.first(shape, names) };
}

const RUNNERS: Record<StepKind, (input: IndexTensor, step: Step, maker: AxisMaker) => [Operation, IndexTensor]> = {
  reshape(input, { text }, maker) {
    const items = readSizes(text);
    const target = items.map(({ size }) => size);
    const names = items.map(({ name }) => name);
    const { data, shape } = reshape(input, target);
    return [
      { kind: "reshape", target: target.map((size) => Math.max(size, -1)) },
      { data, shape, axes: maker.reshaped(input.axes, shape, names) },
    ];
  },

  transpose(input, { text }) {
    const rank = input.shape.length;
    const names = input.axes.map(({ name }) => name);
    const typed = text.trim() === "" ? range(rank).reverse() : readAxes(text, names);
    const { data, shape } = transpose(input, typed);
    const perm = typed.map((axis) => (axis + rank) % rank);
    return [
      { kind: "transpose", shape: input.shape, perm },
      { data, shape, axes: perm.map((axis) => at(input.axes, axis)) },
    ];
  },

  rearrange(input, step, maker) {
    const sizes = readGivenSizes(step.sizes ?? "");
    const pattern = step.text.trim().replace(/\s+/g, " ").replaceAll("…", "...");
    const { data, shape } = rearrange(input, pattern, sizes);
    const { left, right } = namesInPattern(pattern, input.shape.length);
    const parts = left.flat();
    const grouped = left.map((names) => `(${names.join(" ")})`);
    const split = rearrange(input, `${grouped.join(" ")} -> ${parts.join(" ")}`, sizes);
    const perm = right.flat().map((name) => parts.indexOf(name));
    return [
      { kind: "rearrange", pattern, sizes, shape: split.shape, perm },
      { data, shape, axes: maker.rearranged(input.axes, shape, left, right, pattern) },
    ];
  },
};
