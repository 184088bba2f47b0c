import { useId, useState } from "preact/hooks";
import type { Evaluation, SymbolRange } from "./outline.ts";

interface Props {
  symbol: string;
  size: number;
  evaluation: Evaluation;
  onChange(size: number): void;
}

/** A field and a slider for one input symbol, with the sizes that work marked under the slider. */
export function SizeControl({ symbol, size, evaluation, onChange }: Props) {
  const id = useId();
  const range = evaluation.ranges.get(symbol) as SymbolRange;
  /** What is in the field while it is not a size. */
  const [draft, setDraft] = useState<string | null>(null);

  function choose(chosen: number) {
    setDraft(null);
    onChange(chosen);
  }

  function onType({ value, valueAsNumber }: HTMLInputElement) {
    if (Number.isSafeInteger(valueAsNumber) && valueAsNumber >= 0) choose(valueAsNumber);
    else setDraft(value);
  }

  return (
    <div class="size">
      <label for={id} title={symbol}>
        {symbol}
      </label>
      <input
        id={id}
        type="number"
        min={0}
        value={draft ?? size}
        aria-invalid={draft !== null || range.nearest.length > 0}
        onInput={(event) => onType(event.currentTarget)}
        onBlur={() => setDraft(null)}
      />
      <div class="slider">
        <input
          type="range"
          aria-label={symbol}
          min={1}
          max={range.most}
          value={size}
          onInput={(event) => choose(event.currentTarget.valueAsNumber)}
        />
        <svg viewBox={`1 0 ${range.most - 1} 1`} preserveAspectRatio="none" aria-hidden="true">
          <path d={range.valid.map(([from, to]) => `M${from} 0H${to}V1H${from}z`).join("")} />
        </svg>
      </div>
      {range.nearest.length > 0 && (
        <p class="nearest">
          try
          {range.nearest.map((nearest) => (
            <button type="button" aria-label={`Set ${symbol} to ${nearest}`} onClick={() => choose(nearest)}>
              {nearest}
            </button>
          ))}
        </p>
      )}
    </div>
  );
}
