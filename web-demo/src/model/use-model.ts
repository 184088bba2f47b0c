import { proxy, type Remote, wrap } from "comlink";
import { useRef, useState } from "preact/hooks";
import { messageOf } from "../ui/text.ts";
import type { Evaluation, Outline } from "./outline.ts";
import type { Service } from "./worker/service.ts";

export interface Model {
  /** Differs each time that a model is opened or one of its inputs is replaced. */
  readonly id: number;
  readonly files: readonly File[];
  readonly outline: Outline;
  readonly firstEvaluation: Evaluation;
  readonly replacedInput?: string;
  readonly service: Remote<Service>;
}

/** Opens each model in a worker of its own. A model stays open until another has opened in its place. */
export function useModel() {
  const [model, setModel] = useState<Model | null>(null);
  const [progress, setProgress] = useState<string | null>(null);
  const [problem, setProblem] = useState("");
  const workers = useRef<{ open?: Worker; opening?: Worker }>({}).current;

  function cancel() {
    workers.opening?.terminate();
    workers.opening = undefined;
    setProgress(null);
  }

  async function open(source: Promise<File[]>) {
    cancel();
    const worker = new Worker(new URL("./worker/service.ts", import.meta.url), { type: "module" });
    workers.opening = worker;
    const report = (stage: string) => workers.opening === worker && setProgress(stage);
    const fail = (message: string) => {
      if (workers.opening !== worker) return;
      cancel();
      setProblem(message);
    };
    worker.addEventListener("error", () => fail("The worker that reads models could not start."));
    setProblem("");
    report("Fetching the files");
    try {
      const files = await source;
      report(`Reading ${formatBytes(files.reduce((total, { size }) => total + size, 0))} and inferring shapes`);
      const service = wrap<Service>(worker);
      const started = await service.open(files, proxy(report));
      if (workers.opening !== worker) return;
      workers.open?.terminate();
      Object.assign(workers, { open: worker, opening: undefined });
      setModel((last) => ({ id: (last?.id ?? 0) + 1, files, service, ...started }));
      setProgress(null);
    } catch (error) {
      fail(messageOf(error));
    }
  }

  async function replaceInput(name: string, shape: string) {
    if (!model) return;
    const started = await model.service.replaceInput(name, shape);
    setModel((last) => last && { ...last, ...started, id: last.id + 1, replacedInput: name });
  }

  return { model, progress, problem, open, cancel, replaceInput };
}

function formatBytes(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${Math.round(bytes / 1e6)} MB`;
}
