import { useRef } from "preact/hooks";
import { Icon } from "../ui/icon.tsx";
import { AxisChips } from "./axis-chips.tsx";
import { withNewStep, withoutStep, withStep } from "./recipe/edits.ts";
import { type Recipe, STEP_KINDS, type StepKind } from "./recipe/recipe.ts";
import { MAX_STEPS, type Run } from "./recipe/run.ts";

const PLACEHOLDERS: Record<StepKind, string> = {
  reshape: "2, -1",
  transpose: "0, 2, 1",
  rearrange: "b h w -> b (w h)",
};

interface Props {
  recipe: Recipe;
  run: Run;
  onChange(recipe: Recipe): void;
}

/** The shape and the steps, each with the axes that it gives or the mistake in it. */
export function Editor({ recipe, run, onChange }: Props) {
  const { tensors, mistake } = run;
  const adders = useRef<HTMLFieldSetElement>(null);

  const field = (step: number) =>
    ({
      type: "text",
      spellcheck: false,
      autocomplete: "off",
      autocapitalize: "off",
      "aria-invalid": mistake?.step === step,
      "aria-describedby": mistake?.step === step ? "mistake" : undefined,
    }) as const;

  function outcome(step: number) {
    const result = tensors[step + 1];
    if (result) return <AxisChips axes={result.axes} faulty={mistake?.step === step + 1 ? mistake.axis : undefined} />;
    if (mistake?.step !== step) return null;
    return (
      <p class="problem" id="mistake" role="alert">
        {mistake.message}
      </p>
    );
  }

  function remove(index: number) {
    onChange(withoutStep(recipe, index));
    adders.current?.querySelector("button")?.focus();
  }

  return (
    <div class="editor">
      <ol>
        <li>
          <label for="shape">Shape</label>
          <input
            {...field(-1)}
            id="shape"
            placeholder="2, 3, 4"
            value={recipe.shape}
            onInput={(event) => onChange({ ...recipe, shape: event.currentTarget.value })}
          />
          {outcome(-1)}
        </li>
        {recipe.steps.map((step, index) => (
          <li data-step={index + 1}>
            <label for={`step-${index}`}>
              <span class="unseen">Step {index + 1}: </span>
              {step.kind}
            </label>
            <input
              {...field(index)}
              id={`step-${index}`}
              placeholder={PLACEHOLDERS[step.kind]}
              value={step.text}
              onInput={(event) => onChange(withStep(recipe, index, { ...step, text: event.currentTarget.value }))}
            />
            {step.kind === "rearrange" && (
              <label class="given">
                with
                <input
                  {...field(index)}
                  aria-label={`with these sizes in step ${index + 1}`}
                  placeholder="p=2"
                  value={step.sizes ?? ""}
                  onInput={(event) => onChange(withStep(recipe, index, { ...step, sizes: event.currentTarget.value }))}
                />
              </label>
            )}
            <button type="button" class="remove" aria-label={`Remove step ${index + 1}`} onClick={() => remove(index)}>
              <Icon name="close" />
            </button>
            {outcome(index)}
          </li>
        ))}
      </ol>
      <fieldset class="adders" aria-label="Add a step" ref={adders}>
        {STEP_KINDS.map((kind) => (
          <button
            type="button"
            aria-label={`Add ${kind}`}
            disabled={recipe.steps.length >= MAX_STEPS}
            onClick={() => onChange(withNewStep(recipe, kind, tensors.at(-1)))}
          >
            <Icon name="plus" />
            {kind}
          </button>
        ))}
      </fieldset>
      <p class="hint">
        Name an axis with <code>h=4</code>. A <code>-1</code> in a reshape takes what is left. Drag the output's axes to
        transpose them.
      </p>
    </div>
  );
}
