// The link format of docs/demo.md. People keep these links, so every version that was released stays readable.
import { type Recipe, STEP_KINDS, type Step } from "./recipe.ts";

const VERSION = "1";

export function writeLink({ shape, steps, colourAxis, shownStep }: Recipe): string {
  const fields = new URLSearchParams({ v: VERSION, shape });
  for (const { kind, text, sizes } of steps) {
    fields.append(kind, text);
    if (sizes) fields.append("sizes", sizes);
  }
  if (colourAxis !== undefined) fields.append("colour", String(colourAxis));
  if (shownStep !== undefined) fields.append("step", String(shownStep + 1));
  // Both are legal in a value, and a link that people can read is worth having.
  return `#${String(fields).replaceAll("%2C", ",").replaceAll("%3D", "=")}`;
}

/** The recipe in an address, or null if it holds none. Throws if it holds one that cannot be opened whole. */
export function readLink(hash: string): Recipe | null {
  const fields = new URLSearchParams(hash.slice(1));
  if (!fields.has("v")) return null;
  if (fields.get("v") !== VERSION) throw new Error("This link was made by a newer version of the playground.");

  const steps: Step[] = [];
  let recipe: Recipe = { shape: "", steps };
  for (const [key, text] of fields) {
    const kind = STEP_KINDS.find((candidate) => candidate === key);
    const last = steps.at(-1);
    const isNumber = /^\d+$/.test(text);
    if (kind) steps.push({ kind, text });
    else if (key === "sizes" && last?.kind === "rearrange") steps[steps.length - 1] = { ...last, sizes: text };
    else if (key === "shape") recipe = { ...recipe, shape: text };
    else if (key === "colour" && isNumber) recipe = { ...recipe, colourAxis: Number(text) };
    else if (key === "step" && isNumber) recipe = { ...recipe, shownStep: Number(text) - 1 };
    else if (key !== "v") throw new Error(`This link is damaged: "${key}=${text}" has no meaning here.`);
  }
  return recipe;
}
