import { useEffect, useState } from "preact/hooks";
import { Icon } from "../ui/icon.tsx";
import { LANGUAGES, type Language } from "./recipe/code.ts";
import type { Run } from "./recipe/run.ts";

interface Props {
  run: Run;
  link: string;
  /** Whether the fields hold a mistake, so that `run` is not what they say. */
  isStale: boolean;
}

export function CodePanel({ run, link, isStale }: Props) {
  const [language, setLanguage] = useState<Language>("shapewright");
  const [status, setStatus] = useState("");
  const code = LANGUAGES[language](run).trimEnd();
  useEffect(() => setStatus(""), [link]);

  async function copy(text: string, what: string) {
    try {
      await navigator.clipboard.writeText(text);
      setStatus(`Copied ${what}.`);
    } catch {
      setStatus(`The browser refused to copy ${what}. Select it and copy it by hand.`);
    }
  }

  return (
    <section class="card code" aria-labelledby="code-title">
      <div class="card-heading">
        <h3 id="code-title">Copy</h3>
        <div class="segments">
          {(Object.keys(LANGUAGES) as Language[]).map((name) => (
            <button
              type="button"
              aria-label={`Copy as ${name}`}
              aria-current={name === language}
              disabled={isStale}
              onClick={() => {
                setLanguage(name);
                copy(LANGUAGES[name](run), `the ${name} code`);
              }}
            >
              {name}
            </button>
          ))}
        </div>
        <button type="button" class="last" onClick={() => copy(new URL(link, location.href).href, "the link")}>
          <Icon name="copy" />
          Copy link
        </button>
      </div>
      <textarea aria-label={`${language} code`} readOnly wrap="off" rows={code.split("\n").length} value={code} />
      <p class="hint" role="status">
        {status || "A transpose in NumPy or PyTorch only swaps the strides. The values move at the next copy."}
      </p>
    </section>
  );
}
