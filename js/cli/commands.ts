import { dirname, join, resolve } from "node:path";
import { invalidArgument } from "../error.js";
import { Graph } from "../index.js";
import { findModel, loadFrom } from "../open/open.js";
import type { Place } from "../open/place.js";
import { pathInsideFolder } from "../open/source.js";
import type { ModelFlags } from "./flags.js";
import { asLines, asText, paint, section, table } from "./terminal.js";
import { copyOf, type Output, realTarget, writeAll } from "./write_model.js";

/** What a command found, in both forms. `ok` is false if the sizes do not work. */
export interface Outcome {
  readonly json: { readonly ok: boolean; readonly [field: string]: unknown };
  lines(): string[];
}

interface InspectFlags extends ModelFlags {
  all?: boolean;
  filter?: string;
  explain?: string;
  axis?: number;
}

type TensorRecord = ReturnType<Graph["tensor"]>;
type Explanation = ReturnType<Graph["explain"]> & { tensor: string; axis: number };

async function load(place: Place, flags: ModelFlags): Promise<Graph> {
  const { "": unnamed, ...inputs } = flags.input ?? {};
  const common = { signature: flags.signature, values: flags.value, onConflict: "collect" } as const;
  const loadWith = (options: object) =>
    loadFrom(place, undefined, (source) => Graph.fromSource(source, { ...common, ...options }));
  if (!unnamed) return loadWith({ inputs, dims: flags.dim });

  const [only, ...others] = (await loadWith({})).inputs.map((input) => input.name);
  if (only === undefined) throw invalidArgument("--input was given, but the model has no inputs.");
  if (others.length > 0) {
    const names = [only, ...others].map((name) => JSON.stringify(name)).join(", ");
    throw invalidArgument(`Write --input as name=shape. The model's inputs are ${names}.`);
  }
  return loadWith({ inputs: { [only]: unnamed, ...inputs }, dims: flags.dim });
}

function summaryOf(graph: Graph) {
  const describe = ({ name, dtype, shape }: TensorRecord) => ({ name, dtype, shape: shape.dims });
  return {
    ok: graph.diagnostics.every(({ severity }) => severity !== "error"),
    format: graph.format,
    inputs: graph.inputs.map(describe),
    outputs: graph.outputs.map(describe),
    constraints: graph.constraints,
    diagnostics: graph.diagnostics,
  };
}

const tensorRow = ({ name, dtype, shape }: TensorRecord): string[] => [name, dtype ?? "?", String(shape)];

const noteLine = (severity: "error" | "warning", message: string): string =>
  `${paint(severity === "error" ? "red" : "yellow", severity)}: ${asLines(message)}`;

const diagnosticLines = (graph: Graph): string[] =>
  graph.diagnostics.map(({ severity, message }) => noteLine(severity, message));

const constraintLines = (graph: Graph): string[] =>
  section("Constraints", table(graph.constraints.map(({ text, node }) => [text, node ? `at ${node}` : ""])));

function interfaceLines(graph: Graph): string[] {
  const rows = table([...graph.inputs, ...graph.outputs].map(tensorRow));
  const { length } = graph.inputs;
  return [...section("Inputs", rows.slice(0, length)), ...section("Outputs", rows.slice(length))];
}

/** Every tensor whose name or op contains `filter`, with that op. */
function tensorsMatching(graph: Graph, filter: string): (TensorRecord & { op: string | null })[] {
  const ops = new Map(graph.nodes.map(({ name, op }) => [name, op]));
  return graph.tensors
    .map((tensor) => ({ ...tensor, op: (tensor.producer === null ? null : ops.get(tensor.producer)) ?? null }))
    .filter(({ name, op }) => [name, op].some((text) => text?.toLowerCase().includes(filter.toLowerCase())));
}

function explain(graph: Graph, tensor: string, only: number | undefined): Explanation[] {
  const axes = only === undefined ? (graph.getTensorShape(tensor).dims ?? []).keys() : [only];
  return [...axes].map((axis) => ({ tensor, axis, ...graph.explain(tensor, axis) }));
}

function explanationLines({ tensor, axis, dim, inputs, steps }: Explanation): string[] {
  const rows = [
    ...inputs.map((input) => ["input", input.name, `axis ${input.axis}`, String(input.symbol ?? "")]),
    ...steps.map((step) => [step.op, step.node, `axis ${step.axis}`, String(step.dim ?? "?")]),
  ];
  return section(`Axis ${axis} of ${tensor} is ${dim ?? "unknown"}`, rows.length > 0 ? table(rows) : ["  as stored"]);
}

/** `shapewright inspect`. */
export async function inspect(model: string, flags: InspectFlags): Promise<Outcome> {
  if (flags.axis !== undefined && flags.explain === undefined) throw invalidArgument("--axis needs --explain.");
  const graph = await load(await findModel(model), flags);
  const listed = flags.all || flags.filter !== undefined ? tensorsMatching(graph, flags.filter ?? "") : undefined;
  const explanations = flags.explain === undefined ? undefined : explain(graph, flags.explain, flags.axis);
  const tensors = listed?.map(({ name, dtype, shape, op }) => ({ name, dtype, shape: shape.dims, op }));
  const listing = (): string[] => {
    const rows = listed?.map((tensor) => tensorRow(tensor).toSpliced(1, 0, tensor.op ?? ""));
    return rows ? section("Tensors", rows.length > 0 ? table(rows) : ["  none match"]) : [];
  };
  const explained = (): string[] =>
    explanations?.length === 0
      ? section(`${flags.explain} has no known axis`, [`  its shape is ${graph.getTensorShape(flags.explain ?? "")}`])
      : (explanations ?? []).flatMap(explanationLines);
  return {
    json: { ...summaryOf(graph), tensors, explanations },
    lines: () => [
      ...interfaceLines(graph),
      ...listing(),
      ...explained(),
      ...constraintLines(graph),
      ...diagnosticLines(graph),
    ],
  };
}

function verdictOn(graph: Graph): string {
  if (graph.diagnostics.length > 0) return "No conflict was found, but see the warnings.";
  return graph.constraints.length > 0 ? "The sizes work, as long as the constraints hold." : "The sizes work.";
}

/** `shapewright check`. */
export async function check(model: string, flags: ModelFlags): Promise<Outcome> {
  const graph = await load(await findModel(model), flags);
  const json = summaryOf(graph);
  const passed = () => [...constraintLines(graph), ...diagnosticLines(graph), paint("green", verdictOn(graph))];
  return { json, lines: () => (json.ok ? passed() : diagnosticLines(graph)) };
}

/** The copies that keep a model's external data reachable from `output`, and the files that cannot be found. */
async function externalData(graph: Graph, place: Place, output: string) {
  const copies = new Map<string, Output[]>();
  const missing: string[] = [];
  for (const name of graph.externalFiles) {
    const path = pathInsideFolder(name);
    const source = path && (place.sideFile?.(path) ?? (await place.fetchSideFile?.(path)));
    if (!source) {
      missing.push(name);
      continue;
    }
    const target = realTarget(join(dirname(resolve(output)), path));
    const original = place.locate?.(path);
    if ([target, original].includes(realTarget(output))) {
      throw invalidArgument(`${JSON.stringify(output)} is the model's external data. Choose another name.`);
    }
    if (target !== original) copies.set(target, copyOf(source, target));
  }
  return { copies: [...copies.values()].flat(), missing };
}

/** `shapewright fix`. */
export async function fix(model: string, flags: ModelFlags & { output: string }): Promise<Outcome> {
  const place = await findModel(model);
  const graph = await load(place, flags);
  const summary = summaryOf(graph);
  if (!summary.ok) return { json: summary, lines: () => [...diagnosticLines(graph), "Nothing was written."] };

  const pieces = graph.savedPieces();
  const { copies, missing } = await externalData(graph, place, flags.output);
  writeAll([...copies, { path: realTarget(flags.output), source: place.model, pieces }]);
  const copied = copies.map(({ path }) => path);
  return {
    json: { ...summary, written: flags.output, copied, missing },
    lines: () => [
      ...interfaceLines(graph),
      ...diagnosticLines(graph),
      ...missing.map((name) =>
        noteLine("warning", `The external data ${JSON.stringify(name)} is not beside the model.`),
      ),
      ...copied.map((path) => `Copied external data to ${asText(path)}`),
      `Wrote ${asText(flags.output)}`,
    ],
  };
}
