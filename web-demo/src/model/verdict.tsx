import { useEffect, useState } from "preact/hooks";
import { Icon } from "../ui/icon.tsx";
import { messageOf } from "../ui/text.ts";
import { download } from "./files.ts";
import type { Evaluation } from "./outline.ts";
import type { Model } from "./use-model.ts";

/** Whether the present sizes work, and the download of an ONNX model fixed to them. */
export function Verdict(props: { model: Model; title: string; evaluation: Evaluation; problem: string }) {
  const { model, title, evaluation } = props;
  const [isSaving, setSaving] = useState(false);
  const [savingProblem, setSavingProblem] = useState("");
  const problem = props.problem || evaluation.fault?.text;
  const { doubt } = evaluation;
  useEffect(() => setSavingProblem(""), [evaluation]);

  async function save() {
    setSaving(true);
    try {
      download(await model.service.save(evaluation.sizes), `${title.replace(/\.onnx$/i, "")}.fixed.onnx`);
    } catch (error) {
      setSavingProblem(messageOf(error));
    }
    setSaving(false);
  }

  return (
    <div class={`outcome ${problem || savingProblem ? "fails" : doubt ? "unsure" : ""}`}>
      <p role="status">
        {problem ||
          savingProblem ||
          (doubt ? `No fault was found, but not everything could be checked. ${doubt}` : "These sizes work.")}
      </p>
      {model.outline.format === "onnx" && (
        <button type="button" disabled={Boolean(problem) || isSaving} onClick={save}>
          <Icon name="download" />
          {isSaving ? "Writing…" : "Download ONNX with these sizes"}
        </button>
      )}
    </div>
  );
}
