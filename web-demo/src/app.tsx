import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Playground } from "./playground/playground.tsx";

const MODEL_LINK = "#model";

/** The address the visitor last went to. Each visit is a new object, even to the same address. */
function useVisit(): { hash: string } {
  const [visit, setVisit] = useState({ hash: location.hash });
  useEffect(() => {
    const onChange = () => setVisit({ hash: location.hash });
    addEventListener("hashchange", onChange);
    return () => removeEventListener("hashchange", onChange);
  }, []);
  return visit;
}

export function App() {
  const visit = useVisit();
  const showsModel = visit.hash === MODEL_LINK;
  const [playgroundLink, setPlaygroundLink] = useState("#");
  const [ModelView, setModelView] = useState<ComponentType<{ isShown: boolean }> | null>(null);

  useEffect(() => {
    if (!showsModel) return;
    import("./model/model-view.tsx").then(
      (module) => setModelView(() => module.ModelView),
      () => setModelView(() => LoadFailure),
    );
  }, [showsModel]);

  return (
    <>
      <header class="masthead">
        <span class="wordmark">
          <img src="./icon.svg" alt="" width="20" height="20" />
          shapewright
        </span>
        <nav class="segments" aria-label="Views">
          <a href={playgroundLink} aria-current={showsModel ? undefined : "page"}>
            Playground
          </a>
          <a href={MODEL_LINK} aria-current={showsModel ? "page" : undefined}>
            Model
          </a>
        </nav>
      </header>
      <main>
        {!showsModel && <Playground visit={visit} onLink={setPlaygroundLink} />}
        {/* It stays mounted, so that an open model outlives a trip to the playground. */}
        <div hidden={!showsModel}>{ModelView && <ModelView isShown={showsModel} />}</div>
      </main>
      <footer>
        Every shape and position on this page comes from <code>shapewright</code>, running in your browser. Your files
        never leave it.
      </footer>
    </>
  );
}

function LoadFailure() {
  return (
    <p class="problem" role="alert">
      The model view could not be fetched. Reload the page to try again.
    </p>
  );
}
