// Grows one random graph, and compares what the library says of it with what onnxruntime does.
import { Graph, ShapewrightError } from "shapewright";
import { elementCount } from "../../support/onnx.js";
import { feed, openSession } from "../../support/onnxruntime.js";
import { RandomGraph } from "./builder.js";
import { STEPS } from "./steps.js";

const SYMBOLS = ["a", "b", "c", "d"];
const TRIES_PER_GRAPH = 6;
const LARGEST_TENSOR = 5000;

/** For each input shape, the tensors by name, or the Error with which onnxruntime refused it. */
async function observe(g, inputShapes) {
  // With no sizes declared, onnxruntime has nothing to infer from, and its kernels decide.
  const session = await openSession(g.model(inputShapes[0].map(() => null))).catch((error) => error);
  if (session instanceof Error) return inputShapes.map(() => session);
  const results = [];
  for (const shape of inputShapes) {
    results.push(await session.run({ x: feed("float32", shape) }, { logSeverityLevel: 4 }).catch((error) => error));
  }
  await session.release();
  return results;
}

/** Adds steps for as long as the graph runs at `shape`. The first step is of the kind `first`. */
async function grow(g, first, shape) {
  let x = { name: "x", shape };
  for (let left = g.int(1, 3); left > 0; left--) {
    const name = (g.nodes.length === 0 ? STEPS[first] : g.pick(...Object.values(STEPS)))(g, x);
    if (name === undefined) continue;
    const [tensors] = await observe(g, [shape]);
    if (tensors instanceof Error) return;
    x = { name, shape: tensors[name].dims };
    if (elementCount(x.shape) === 0 || elementCount(x.shape) > LARGEST_TENSOR) return;
  }
}

function inferAt(bytes, inputShape, sizes) {
  let graph;
  try {
    graph = Graph.load(bytes, { inputs: { x: inputShape } });
    const tensors = graph.tensors.map(({ name, dtype, shape }) => ({ name, dtype, shape: shape.substitute(sizes) }));
    return { tensors, fault: graph.check(sizes).find(({ severity }) => severity === "error") };
  } catch (error) {
    if (!(error instanceof ShapewrightError)) throw error;
    return { fault: error };
  } finally {
    graph?.dispose();
  }
}

function disagreement(inferred, observed, tally) {
  // onnxruntime's kernels treat empty tensors each in a way of its own, and no model is meant to make them.
  const isEmpty = (dims) => dims?.includes(0);
  const makesEmpty =
    observed instanceof Error
      ? inferred.tensors?.some(({ shape }) => isEmpty(shape.dims))
      : inferred.fault && Object.values(observed).some(({ dims }) => isEmpty(dims));
  if (makesEmpty) return undefined;
  if (observed instanceof Error) {
    tally.refused++;
    return inferred.fault ? undefined : `is accepted, but onnxruntime says: ${observed.message}`;
  }
  if (inferred.fault) return `runs, but is refused: ${inferred.fault.message}`;
  for (const { name, dtype, shape } of inferred.tensors) {
    if (!(name in observed)) continue;
    const { type, dims } = observed[name];
    tally[shape.isStatic ? "resolved" : "open"]++;
    if (dtype !== type || !shape.isCompatibleWith(dims)) return `${name} is ${type}[${dims}], not ${dtype}${shape}`;
    if (isEmpty(dims)) break;
  }
  return undefined;
}

/** Gives a line for each disagreement, and counts refused sizes and resolved and open tensors in `tally`. */
export async function compareRandomGraph(first, seed, tally) {
  const g = new RandomGraph(seed);
  const base = g.list(g.pick(1, 2, 3, 3, 4, 4), () => g.pick(1, 2, 4, g.int(1, 12), g.int(1, 12)));
  await grow(g, first, base);
  if (g.nodes.length === 0) return [];

  const symbolic = base.map((size, axis) => (g.int(0, 3) ? SYMBOLS[axis] : size));
  const vary = (size, axis) => (symbolic[axis] === size ? size : g.pick(size, size, 1, size + 1, g.int(1, 14)));
  const shapes = [base, ...g.list(TRIES_PER_GRAPH - 1, () => base.map(vary))];
  const observations = await observe(g, shapes);
  const bytes = g.model(symbolic);

  const lines = [];
  shapes.forEach((shape, i) => {
    const sizes = Object.fromEntries(symbolic.map((dim, axis) => [dim, shape[axis]]).filter(([dim, n]) => dim !== n));
    for (const [inputShape, bound] of [
      [symbolic, sizes],
      [shape, {}],
    ]) {
      const line = disagreement(inferAt(bytes, inputShape, bound), observations[i], tally);
      if (line) lines.push(`seed ${seed}, [${inputShape}] at [${shape}]: ${line}`);
    }
  });
  return lines;
}
