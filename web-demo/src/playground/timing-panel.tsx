import { useState } from "preact/hooks";
import { formatList, messageOf } from "../ui/text.ts";
import type { Transposition } from "./recipe/run.ts";
import { enlarged, type Timing, timeTranspose } from "./timing.ts";

/** Give it a `key` that changes with the transposition, so that no figure outlives what it measured. */
export function TimingPanel({ transposition }: { transposition: Transposition | undefined }) {
  const [timings, setTimings] = useState<Timing[]>([]);
  const [isRunning, setRunning] = useState(false);
  const [problem, setProblem] = useState("");

  async function time() {
    if (!transposition || isRunning) return;
    setRunning(true);
    try {
      const results = [];
      for (const shape of [transposition.shape, enlarged(transposition.shape)]) {
        if (shape) results.push(await timeTranspose({ shape, perm: transposition.perm }));
      }
      setTimings(results);
    } catch (error) {
      setProblem(messageOf(error));
    }
    setRunning(false);
  }

  return (
    <section class="card timing" aria-labelledby="timing-title">
      <div class="card-heading">
        <h3 id="timing-title">Speed</h3>
        <button type="button" class="last" disabled={!transposition} onClick={time}>
          {isRunning ? "Timing…" : "Time this transpose"}
        </button>
      </div>
      <div role="status">
        {timings.map((timing) => (
          <Race {...timing} />
        ))}
        {problem && <p class="problem">{problem}</p>}
      </div>
      <p class="hint">
        {transposition
          ? `Races transpose ${formatList(transposition.perm)} against a plain JS loop in this browser, on float32. A small tensor is also raced at a real size.`
          : "There is nothing to time: a reshape moves no data. Add a transpose."}
      </p>
    </section>
  );
}

function Race({ shape, library, loop }: Timing) {
  const slowest = Math.max(library, loop);
  const lane = (name: string, time: number) => (
    <div class="lane">
      <span>{name}</span>
      <i style={{ width: `${(100 * time) / slowest}%` }} />
      <span>{formatTime(time)}</span>
    </div>
  );
  return (
    <div class="race">
      <p>
        <code>{formatList(shape)}</code>{" "}
        <strong>
          {(slowest / Math.min(library, loop)).toFixed(1)}× {library <= loop ? "faster" : "slower"}
        </strong>
      </p>
      {lane("shapewright", library)}
      {lane("JS loop", loop)}
    </div>
  );
}

function formatTime(milliseconds: number): string {
  const [scale, unit] = milliseconds >= 1 ? [1, "ms"] : milliseconds >= 0.001 ? [1e3, "µs"] : [1e6, "ns"];
  return `${Number((milliseconds * scale).toPrecision(3))} ${unit}`;
}
