import { useState } from "preact/hooks";
import { messageOf } from "../ui/text.ts";
import { formatDims, type TensorRow } from "./outline.ts";

interface Props {
  input: TensorRow;
  onReplace(name: string, shape: string): Promise<void>;
}

/** Gives an input another shape than the model declares, which is how a fixed size gets a slider. */
export function InputEditor({ input, onReplace }: Props) {
  const [text, setText] = useState(input.dims ? formatDims(input.dims) : "");
  const [problem, setProblem] = useState("");

  function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    setProblem("");
    onReplace(input.name, text).catch((error) => setProblem(messageOf(error)));
  }

  return (
    <form class="input-editor" onSubmit={onSubmit}>
      <input
        type="text"
        aria-label="The input's shape"
        aria-invalid={problem !== ""}
        placeholder="batch, 3, h, w"
        spellcheck={false}
        autocapitalize="off"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button type="submit">Apply</button>
      {problem ? (
        <p class="problem" role="alert">
          {problem}
        </p>
      ) : (
        <p class="hint">Write a name in place of a size to get a slider for it.</p>
      )}
    </form>
  );
}
