import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../ui/text.ts";
import type { Sizes } from "./outline.ts";
import type { Model } from "./use-model.ts";

/** Follows the sizes with one question to the worker at a time, so that a fast slider builds no queue. */
export function useEvaluation({ service, firstEvaluation }: Model, sizes: Sizes) {
  const [answer, setAnswer] = useState({ evaluation: firstEvaluation, problem: "", asked: sizes, isPending: false });

  useEffect(() => {
    if (answer.isPending || answer.asked === sizes) return;
    setAnswer({ ...answer, isPending: true });
    const settled = { asked: sizes, isPending: false };
    service.evaluate(sizes).then(
      (evaluation) => setAnswer({ ...settled, evaluation, problem: "" }),
      (error) => setAnswer({ ...settled, evaluation: answer.evaluation, problem: messageOf(error) }),
    );
  }, [sizes, answer]);

  return answer;
}
