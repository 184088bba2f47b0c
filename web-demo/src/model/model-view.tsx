import "../styles/model.css";
import "../styles/neighbourhood.css";
import "../styles/tensor-table.css";
import { useFileDrop } from "../ui/hooks.ts";
import { Icon } from "../ui/icon.tsx";
import { droppedFiles, EXAMPLES, fetchExample } from "./files.ts";
import { Inspector } from "./inspector.tsx";
import { useModel } from "./use-model.ts";

export function ModelView({ isShown }: { isShown: boolean }) {
  const { model, progress, problem, open, cancel, replaceInput } = useModel();
  const isDropping = useFileDrop((dropped) => open(droppedFiles(dropped)), isShown);

  function onPick(input: HTMLInputElement) {
    const files = [...(input.files ?? [])];
    // Otherwise the same file could not be picked again after it has changed.
    input.value = "";
    if (files.length > 0) open(Promise.resolve(files));
  }

  return (
    <div class={`model ${model ? "opened" : "empty"} ${isDropping ? "dropping" : ""}`}>
      {!model && (
        <div class="lead">
          <h1>Every shape in your model.</h1>
          <p>See each tensor's shape as a formula, find the input sizes that work, and see why the others fail.</p>
        </div>
      )}
      <div class="opener">
        <label class="button picker">
          <Icon name="upload" />
          <strong>Drop or pick a model</strong>
          <span>ONNX, TensorFlow, SavedModel, TF.js or TFLite, with any files beside it. Nothing is uploaded.</span>
          <input class="unseen" type="file" name="model" multiple onChange={(event) => onPick(event.currentTarget)} />
        </label>
        <p class="hint">or try an example</p>
        {EXAMPLES.map(({ file, title, about }) => (
          <button type="button" class="example" onClick={() => open(fetchExample(file))}>
            <strong>{title}</strong> <span>{about}</span>
          </button>
        ))}
      </div>
      {progress && (
        <div class="progress">
          <progress aria-label="Opening the model" />
          <p role="status">{progress}…</p>
          <button type="button" onClick={cancel}>
            Cancel
          </button>
        </div>
      )}
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      {model && <Inspector key={model.id} model={model} onReplaceInput={replaceInput} />}
    </div>
  );
}
