import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../ui/text.ts";
import { ClassicMistake } from "./mistake/classic-mistake.tsx";
import { readLink, writeLink } from "./recipe/link.ts";
import { PRESETS, type Preset } from "./recipe/presets.ts";
import type { Recipe } from "./recipe/recipe.ts";
import { Workbench } from "./workbench.tsx";

/** Safari refuses more than 100 changes of address in 10 seconds, which a held key would reach. */
const ADDRESS_DELAY = 120;

interface Props {
  visit: { hash: string };
  onLink(link: string): void;
}

interface State {
  readonly recipe: Recipe;
  readonly origin: "default" | "link" | "edit";
  /** Why the link could not be opened. */
  readonly problem?: string;
}

function stateAt(hash: string): State {
  const fallback = { recipe: PRESETS[0].recipe, origin: "default" } as const;
  try {
    const recipe = readLink(hash);
    return recipe ? { recipe, origin: "link" } : fallback;
  } catch (error) {
    return { ...fallback, problem: messageOf(error) };
  }
}

export function Playground({ visit, onLink }: Props) {
  const [{ recipe, origin, problem }, setState] = useState(() => stateAt(visit.hash));
  const [plays, setPlays] = useState(0);
  const section = useRef<HTMLElement>(null);
  const link = writeLink(recipe);
  const preset = PRESETS.find((candidate) => stepsOf(candidate.recipe) === stepsOf(recipe));
  const edit = (edited: Recipe) => setState({ recipe: edited, origin: "edit" });

  useLayoutEffect(() => {
    const state = stateAt(visit.hash);
    setState(state);
    if (state.origin !== "link" && !state.problem) return;
    // The page has its full height only once the drawings have measured their room.
    const frame = requestAnimationFrame(() => section.current?.scrollIntoView());
    return () => cancelAnimationFrame(frame);
  }, [visit]);

  useLayoutEffect(() => {
    onLink(origin === "default" ? "#" : link);
    if (origin !== "edit") return;
    const timer = setTimeout(() => history.replaceState(null, "", link), ADDRESS_DELAY);
    return () => clearTimeout(timer);
  }, [link, origin]);

  function choose(chosen: Preset) {
    edit(chosen.recipe);
    setPlays(plays + 1);
  }

  return (
    <>
      <ClassicMistake />
      <section class="playground" aria-labelledby="playground-title" ref={section}>
        <div class="playground-heading">
          <h2 id="playground-title">Follow every cell</h2>
          <fieldset class="presets" aria-label="Presets">
            {PRESETS.map((candidate) => (
              <button type="button" aria-pressed={candidate === preset} onClick={() => choose(candidate)}>
                {candidate.title}
              </button>
            ))}
          </fieldset>
        </div>
        {problem && (
          <p class="problem" role="alert">
            {problem} The first preset is shown in its place.
          </p>
        )}
        <p class="story">{preset?.story ?? "Each cell holds the offset it began at. Point at one to follow it."}</p>
        <Workbench recipe={recipe} link={link} plays={plays} onChange={edit} />
      </section>
    </>
  );
}

const stepsOf = ({ shape, steps }: Recipe) => writeLink({ shape, steps });
