// Writes a run as a program. The only typed text that gets in is a pattern and its names, which the library accepted.
import { at } from "../../ui/numbers.ts";
import { formatList } from "../../ui/text.ts";
import type { Operation, Run } from "./run.ts";

type Sizes = readonly number[];

export const LANGUAGES = {
  shapewright: javascript,
  NumPy: (run: Run) => python(run, "import numpy as np", "np", (axes) => `.transpose(${axes}).copy()`),
  PyTorch: (run: Run) => python(run, "import torch", "torch", (axes) => `.permute(${axes}).contiguous()`),
};

export type Language = keyof typeof LANGUAGES;

function javascript({ tensors, operations }: Run): string {
  const first = at(tensors, 0);
  const kinds = [...new Set(operations.map(({ kind }) => kind))].sort();
  return [
    ...(kinds.length > 0 ? [`import { ${kinds.join(", ")} } from "shapewright/layout";`, ""] : []),
    `const data = Int32Array.from({ length: ${first.data.length} }, (_, i) => i);`,
    `let x = { data, shape: ${formatList(first.shape)} };`,
    ...operations.map(
      (operation, index) =>
        `x = ${operation.kind}(x, ${javascriptArguments(operation)}); // ${formatList(at(tensors, index + 1).shape)}`,
    ),
    "",
  ].join("\n");
}

function javascriptArguments(operation: Operation): string {
  if (operation.kind === "reshape") return formatList(operation.target);
  if (operation.kind === "transpose") return formatList(operation.perm);
  const sizes = Object.entries(operation.sizes).map(
    ([name, size]) => `${/^[a-z]\w*$/i.test(name) ? name : JSON.stringify(name)}: ${size}`,
  );
  return JSON.stringify(operation.pattern) + (sizes.length > 0 ? `, { ${sizes.join(", ")} }` : "");
}

/** A pattern is spelled out as reshapes and a transpose, so that the program needs no einops. */
function python({ tensors, operations }: Run, header: string, module: string, permute: (axes: string) => string) {
  const spread = (sizes: Sizes) => sizes.join(", ") || "()";
  const reshape = (from: Sizes, to: Sizes) => (String(from) === String(to) ? "" : `.reshape(${spread(to)})`);
  const first = at(tensors, 0);
  const steps = operations.flatMap((operation, index) => {
    const { shape } = at(tensors, index + 1);
    const line = (calls: string) => `x = x${calls}  # ${formatList(shape)}`;
    if (operation.kind === "reshape") return [line(`.reshape(${spread(operation.target)})`)];
    const permuted = permute(spread(operation.perm));
    if (operation.kind === "transpose") return [line(permuted)];
    const permutedShape = operation.perm.map((axis) => at(operation.shape, axis));
    const calls = reshape(at(tensors, index).shape, operation.shape) + permuted + reshape(permutedShape, shape);
    return [`# ${operation.pattern}`, line(calls)];
  });
  const start = `x = ${module}.arange(${first.data.length})${reshape([first.data.length], first.shape)}`;
  return [header, "", start, ...steps, ""].join("\n");
}
