import { at, range } from "../../ui/numbers.ts";
import type { Recipe, Step, StepKind } from "./recipe.ts";
import type { IndexTensor, Run } from "./run.ts";

/** Adds a step that works on `input` as it stands, for the visitor to go on from. */
export function withNewStep(recipe: Recipe, kind: StepKind, input: IndexTensor | undefined): Recipe {
  const axes = input?.axes ?? [];
  const given = axes.map(({ name }) => name);
  const isUsable = new Set(given).size === axes.length && given.every((name) => /^[a-z]+\d*$/i.test(name));
  const names = isUsable ? given : given.map((_, axis) => `a${axis}`);
  const texts = {
    reshape: axes.length > 2 ? `-1, ${at(axes, axes.length - 1).size}` : "-1",
    transpose: range(axes.length).reverse().join(", "),
    rearrange: `${names.join(" ")} -> ${names.toReversed().join(" ")}`,
  };
  return { ...recipe, steps: [...recipe.steps, { kind, text: texts[kind] }], shownStep: undefined };
}

export const withStep = (recipe: Recipe, index: number, step: Step): Recipe => ({
  ...recipe,
  steps: recipe.steps.with(index, step),
});

export const withoutStep = (recipe: Recipe, index: number): Recipe => ({
  ...recipe,
  steps: recipe.steps.toSpliced(index, 1),
  shownStep: undefined,
});

/** Puts the axes of the run's tensor number `tensor` in this order, through the transpose that made it or a new one. */
export function withAxesReordered(recipe: Recipe, run: Run, tensor: number, order: readonly number[]): Recipe {
  const maker = run.operations[tensor - 1];
  if (maker?.kind === "transpose") {
    return withStep(recipe, tensor - 1, { kind: "transpose", text: order.map((axis) => maker.perm[axis]).join(", ") });
  }
  const steps = recipe.steps.toSpliced(tensor, 0, { kind: "transpose", text: order.join(", ") });
  return { ...recipe, steps, shownStep: recipe.shownStep === undefined ? undefined : tensor };
}
