import { type Diagnostic, type Dim, type Format, type Graph, Shape, ShapewrightError } from "shapewright";
import type { Evaluation, Note, Outline, Sizes, SymbolRange, TensorRow } from "../outline.ts";
import { rangesAt, startingSizes } from "./sizes.ts";

/** A graph, and what it comes to at each set of sizes. */
export class Session {
  readonly graph: Graph;
  readonly outline: Outline;
  /** Thousands of tensors share a few dozen formulas, so each is worked out once. */
  readonly #formulas: ReadonlyMap<string, Shape>;
  #ranges = new Map<string, SymbolRange>();

  constructor(graph: Graph) {
    this.graph = graph;
    this.outline = outlineOf(graph);
    const dims = new Set(graph.tensors.flatMap(({ shape }) => shape.dims ?? []));
    this.#formulas = new Map([...dims].filter((dim) => typeof dim === "string").map((dim) => [dim, new Shape([dim])]));
  }

  evaluate(sizes: Sizes): Evaluation {
    const diagnostics = this.graph.check(sizes);
    const faults = diagnostics.filter(({ severity }) => severity === "error");
    this.#ranges = rangesAt(this.graph, sizes, this.#ranges);
    return {
      sizes,
      formulas: new Map([...this.#formulas].map(([formula, shape]) => [formula, evaluated(shape, sizes)])),
      fault: faults.map(noteOf)[0] ?? null,
      doubt: diagnostics.find(({ severity }) => severity === "warning")?.message ?? null,
      unreached: this.#tensorsAfter(faults.flatMap(({ node }) => node ?? [])),
      ranges: this.#ranges,
    };
  }

  save(sizes: Sizes): Blob {
    const fixed = this.graph.with({ dims: sizes });
    try {
      return new Blob([fixed.save() as Uint8Array<ArrayBuffer>]);
    } finally {
      fixed.dispose();
    }
  }

  #tensorsAfter(failing: readonly string[]): Set<string> {
    const { nodes, tensors } = this.outline;
    const visited = new Set(failing);
    const after = new Set<string>();
    for (const node of visited) {
      for (const output of nodes.get(node)?.outputs ?? []) {
        after.add(output);
        for (const consumer of tensors.get(output)?.consumers ?? []) visited.add(consumer);
      }
    }
    return after;
  }
}

const noteOf = ({ node, message }: Diagnostic): Note => ({ node, text: message });

function outlineOf(graph: Graph): Outline {
  const inputs = new Set(graph.inputs.map(({ name }) => name));
  const nodes = new Map(graph.nodes.map((node) => [node.name, node]));
  const tensors = new Map<string, TensorRow>();
  for (const { name, dtype, shape, producer, consumers } of graph.tensors) {
    const op = inputs.has(name) ? "input" : (nodes.get(producer ?? "")?.op ?? "constant");
    tensors.set(name, { name, op, dtype, dims: shape.dims, producer, consumers });
  }
  return {
    format: graph.format as Format,
    inputs: [...inputs],
    outputs: graph.outputs.map(({ name }) => name),
    tensors,
    nodes,
    constraints: graph.constraints,
    warnings: graph.diagnostics.filter(({ severity }) => severity === "warning").map(noteOf),
    sizes: startingSizes(graph),
  };
}

/** A formula has no value where sizes that break the model make it negative or divide by zero. */
function evaluated(formula: Shape, sizes: Sizes): Dim {
  try {
    return formula.substitute(sizes).at(0);
  } catch (error) {
    if (error instanceof ShapewrightError) return null;
    throw error;
  }
}
