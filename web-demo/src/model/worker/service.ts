// The worker's entry. It holds one model, and answers the page's questions about it.
import { expose } from "comlink";
import { Graph, Shape } from "shapewright";
import type { Evaluation, Outline, Sizes } from "../outline.ts";
import { Session } from "./session.ts";

let session: Session;

function start(graph: Graph): { outline: Outline; firstEvaluation: Evaluation } {
  const next = new Session(graph);
  const firstEvaluation = next.evaluate(next.outline.sizes);
  session = next;
  return { outline: next.outline, firstEvaluation };
}

const service = {
  async open(files: File[], report: (stage: string) => void) {
    const graph = await Graph.open(files, { onConflict: "collect" });
    report("Finding the sizes that work");
    return start(graph);
  },
  replaceInput(name: string, shape: string) {
    const { graph } = session;
    const started = start(graph.with({ inputs: new Map([[name, Shape.parse(shape)]]) }));
    graph.dispose();
    return started;
  },
  evaluate: (sizes: Sizes) => session.evaluate(sizes),
  permutation: (node: string) => session.graph.permutation(node),
  save: (sizes: Sizes) => session.save(sizes),
};

export type Service = typeof service;

expose(service);
