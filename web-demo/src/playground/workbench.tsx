import { useMemo, useRef } from "preact/hooks";
import { at } from "../ui/numbers.ts";
import { CodePanel } from "./code-panel.tsx";
import { paletteFor } from "./drawing/colours.ts";
import { Editor } from "./editor.tsx";
import { withAxesReordered } from "./recipe/edits.ts";
import { PRESETS } from "./recipe/presets.ts";
import type { Recipe } from "./recipe/recipe.ts";
import { type Run, runRecipe } from "./recipe/run.ts";
import { journeyBetween } from "./stage/journey.ts";
import { Stage } from "./stage/stage.tsx";
import { TimingPanel } from "./timing-panel.tsx";

interface Props {
  recipe: Recipe;
  link: string;
  plays: number;
  onChange(recipe: Recipe): void;
}

/** The last run with no mistake. A link can open on one, and then the steps before it are all there is to show. */
function useLastGood(run: Run): Run {
  const kept = useRef<Run | null>(null);
  if (!run.mistake) kept.current = run;
  kept.current ??= run.tensors.length > 0 ? run : runRecipe(PRESETS[0].recipe);
  return kept.current;
}

export function Workbench({ recipe, link, plays, onChange }: Props) {
  const run = useMemo(() => runRecipe(recipe), [recipe.shape, recipe.steps]);
  const shown = useLastGood(run);
  const { tensors, operations } = shown;
  const first = at(tensors, 0);
  const within = (index: number | undefined, list: readonly unknown[]) => (list[index ?? -1] ? index : undefined);
  const colourAxis = within(recipe.colourAxis, first.axes);
  const step = within(recipe.shownStep, operations);
  const [from, to] = step === undefined ? [0, operations.length] : [step, step + 1];

  const journey = useMemo(
    () => journeyBetween(at(tensors, from), at(tensors, to), paletteFor(first.shape, first.data.length, colourAxis)),
    [tensors, from, to, colourAxis],
  );
  const transposition = operations.slice(from, to).findLast((operation) => operation.kind !== "reshape");
  const reorder = (order: number[]) => onChange(withAxesReordered(recipe, run, to, order));

  return (
    <div class="workbench">
      <Editor recipe={recipe} run={run} onChange={onChange} />
      <div class="card drawings">
        {run.mistake && <p class="stale">Showing the last steps that worked</p>}
        <Stage journey={journey} plays={plays} onReorder={run.mistake ? null : reorder}>
          {operations.length > 1 && (
            <fieldset class="segments" aria-label="Steps to draw">
              {[undefined, ...operations.keys()].map((index) => (
                <button
                  type="button"
                  aria-pressed={index === step}
                  onClick={() => onChange({ ...recipe, shownStep: index })}
                >
                  {index === undefined ? "All steps" : `Step ${index + 1}`}
                </button>
              ))}
            </fieldset>
          )}
          <label class="colour-by">
            Colour by
            <select
              value={String(colourAxis ?? "")}
              onChange={({ currentTarget: { value } }) =>
                onChange({ ...recipe, colourAxis: value === "" ? undefined : Number(value) })
              }
            >
              <option value="">order</option>
              {first.axes.map(({ name }, axis) => (
                <option value={axis}>axis {name}</option>
              ))}
            </select>
          </label>
        </Stage>
      </div>

      <CodePanel run={shown} link={link} isStale={run.mistake !== null} />
      <TimingPanel key={JSON.stringify(transposition)} transposition={transposition} />
    </div>
  );
}
