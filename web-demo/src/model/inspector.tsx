import { useEffect, useState } from "preact/hooks";
import type { Format } from "shapewright";
import { formatCount } from "../ui/text.ts";
import { Neighbourhood } from "./graph/neighbourhood.tsx";
import { InputEditor } from "./input-editor.tsx";
import { type Evaluation, formatCurrent, formatDims, type Note, type Outline, type TensorRow } from "./outline.ts";
import { PlaygroundLink } from "./playground-link.tsx";
import { SizeControl } from "./size-control.tsx";
import { TensorTable } from "./tensor-table.tsx";
import { useEvaluation } from "./use-evaluation.ts";
import type { Model } from "./use-model.ts";
import { Verdict } from "./verdict.tsx";

const FORMATS: Record<Format, string> = {
  onnx: "ONNX",
  tensorflow: "TensorFlow",
  savedmodel: "SavedModel",
  tfjs: "TF.js",
  tflite: "TFLite",
};

interface Props {
  model: Model;
  onReplaceInput(name: string, shape: string): Promise<void>;
}

/** An open model: its sizes, what they must satisfy, and its tensors. */
export function Inspector({ model, onReplaceInput }: Props) {
  const { outline, files } = model;
  const [sizes, setSizes] = useState(outline.sizes);
  const [selected, setSelected] = useState(model.replacedInput ?? outline.inputs[0] ?? outline.outputs[0]);
  const { evaluation, problem } = useEvaluation(model, sizes);
  const { fault } = evaluation;
  const title =
    (files.find(({ name }) => /\.(onnx|pb|pbtxt|tflite)$|model\.json$/i.test(name)) ?? files[0])?.name ?? "";
  const tensor = outline.tensors.get(selected ?? "");
  const selectNode = (node: string | null) => setSelected(outline.nodes.get(node ?? "")?.outputs[0] ?? selected);

  useEffect(() => selectNode(fault?.node ?? null), [fault?.node]);

  const notes = (items: readonly Note[], kind: string) =>
    items.map(({ node, text }) => (
      <li class={kind}>
        {text}{" "}
        {node && (
          <button type="button" class="link" onClick={() => selectNode(node)}>
            {node}
          </button>
        )}
      </li>
    ));

  return (
    <>
      <div class="model-title">
        <h1>{title}</h1>
        <p class="hint">
          {FORMATS[outline.format]} · {formatCount(outline.nodes.size)} nodes · {formatCount(outline.tensors.size)}{" "}
          tensors
        </p>
      </div>
      <div class="overview">
        <section class="card" aria-labelledby="sizes-title">
          <div class="card-heading">
            <h2 id="sizes-title">Sizes</h2>
            {sizes.size > 0 && <p class="hint legend">marks the sizes that work</p>}
          </div>
          <div class="scrolls">
            {[...sizes].map(([symbol, size]) => (
              <SizeControl
                symbol={symbol}
                size={size}
                evaluation={evaluation}
                onChange={(changed) => setSizes((last) => new Map(last).set(symbol, changed))}
              />
            ))}
            {sizes.size === 0 && (
              <p class="hint">Every input size is fixed or unknown. Select an input to give it another shape.</p>
            )}
          </div>
        </section>
        <section class="card" aria-labelledby="constraints-title">
          <div class="card-heading">
            <h2 id="constraints-title">Constraints</h2>
          </div>
          <ul class="scrolls notes">
            {notes(outline.constraints, "constraint")}
            {outline.constraints.length === 0 && <li class="hint">None was found on the input sizes.</li>}
            {notes(outline.warnings, "warning")}
          </ul>
        </section>
        <section class="card" aria-labelledby="ends-title">
          <div class="card-heading">
            <h2 id="ends-title">Inputs and outputs</h2>
          </div>
          <Ends outline={outline} evaluation={evaluation} onSelect={setSelected} />
        </section>
      </div>
      <Verdict model={model} title={title} evaluation={evaluation} problem={problem} />
      <div class="details">
        <TensorTable outline={outline} evaluation={evaluation} selected={selected} onSelect={setSelected} />
        {tensor && (
          <section class="card selection" aria-label="The selected tensor">
            <h2>{tensor.name}</h2>
            <code class="formula">
              {tensor.dtype ?? "?"} {formatDims(tensor.dims)}
            </code>
            {outline.inputs.includes(tensor.name) ? (
              <InputEditor key={tensor.name} input={tensor} onReplace={onReplaceInput} />
            ) : (
              <PlaygroundLink key={tensor.name} model={model} evaluation={evaluation} tensor={tensor} />
            )}
            <Neighbourhood outline={outline} evaluation={evaluation} tensor={tensor} onSelect={setSelected} />
          </section>
        )}
      </div>
    </>
  );
}

function Ends(props: { outline: Outline; evaluation: Evaluation; onSelect(name: string): void }) {
  const { outline, evaluation, onSelect } = props;
  const list = (names: readonly string[], kind: string) =>
    names.map((name) => {
      const tensor = outline.tensors.get(name) as TensorRow;
      const [formula, current] = [formatDims(tensor.dims), formatCurrent(tensor, evaluation)];
      return (
        <li>
          <span class="tag">{kind}</span>
          <button type="button" class="link" onClick={() => onSelect(name)}>
            {name}
          </button>
          <code>{current}</code>
          <code class="formula">
            {tensor.dtype ?? "?"} {formula !== current && formula}
          </code>
        </li>
      );
    });
  return (
    <ul class="scrolls ends">
      {list(outline.inputs, "in")}
      {list(outline.outputs, "out")}
    </ul>
  );
}
