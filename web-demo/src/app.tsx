import { useEffect, useState } from "preact/hooks";
import { Playground } from "./playground/playground.tsx";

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
  return (
    <>
      <header class="masthead">
        <span class="wordmark">
          <img src="./icon.svg" alt="" width="20" height="20" />
          shapewright
        </span>
      </header>
      <main>
        <Playground visit={visit} onLink={() => {}} />
      </main>
      <footer>
        Every shape and position on this page comes from <code>shapewright</code>, running in your browser. Your files
        never leave it.
      </footer>
    </>
  );
}
