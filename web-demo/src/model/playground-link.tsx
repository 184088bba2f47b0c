import { useEffect, useState } from "preact/hooks";
import { writeLink } from "../playground/recipe/link.ts";
import { Icon } from "../ui/icon.tsx";
import { formatList } from "../ui/text.ts";
import { currentDims, type Evaluation, type TensorRow } from "./outline.ts";
import { scaledDown, scaledDownReshape } from "./scale-down.ts";
import type { Model } from "./use-model.ts";

interface Props {
  model: Model;
  evaluation: Evaluation;
  tensor: TensorRow;
}

/** For the result of a Reshape or a Transpose, a link to the same step in the playground. */
export function PlaygroundLink({ model: { outline, service }, evaluation, tensor }: Props) {
  const kind = tensor.op.toLowerCase();
  const node = outline.nodes.get(tensor.producer ?? "");
  const [perm, setPerm] = useState<readonly number[] | null>();

  useEffect(() => {
    if (node && kind === "transpose") service.permutation(node.name).then(setPerm);
  }, [node]);

  if ((kind !== "reshape" && kind !== "transpose") || (kind === "transpose" && perm === undefined)) return null;
  const input = outline.tensors.get(node?.inputs[0] ?? "");
  const [from, to] = [input, tensor].map((end) => end && drawableShape(end, evaluation));
  if (!from || !to || perm === null) {
    return <p class="hint">To open this step in the playground, its sizes must be known, above 0, and work.</p>;
  }

  const [shape, argument] = perm ? [scaledDown(from), perm] : scaledDownReshape(from, to);
  const link = writeLink({ shape: formatList(shape), steps: [{ kind, text: formatList(argument) }] });
  return (
    <p class="hint to-playground">
      <a class="button" href={link}>
        Open in the playground
        <Icon name="arrow" />
      </a>
      {String(shape) !== String(from) && `scaled down to ${formatList(shape)}`}
    </p>
  );
}

function drawableShape(tensor: TensorRow, evaluation: Evaluation): number[] | null {
  const dims = evaluation.unreached.has(tensor.name) ? null : currentDims(tensor, evaluation);
  return dims?.every((dim) => typeof dim === "number" && dim > 0) ? (dims as number[]) : null;
}
