// Seeded damage to a file, and the calls that a damaged file has to survive.
import { Graph, ShapewrightError } from "shapewright";

/** `below(n)` gives a whole number from 0 up to `n`. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) | 1;
  return (limit) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % limit;
  };
}

const BYTES = [0, 1, 2, 3, 0x40, 0x7f, 0x80, 0xfe, 0xff];
const WORDS = [0, -1, -2, 65, 2 ** 16, 2 ** 30, 2 ** 31 - 1, -(2 ** 31)];
const NUMBERS = ["0", "-1", "65", "1e99", "0.5", ...[31n, 32n, 53n, 63n, 64n].map((power) => String(2n ** power - 1n))];

const pick = (list, below) => list[below(list.length)];
const splice = (bytes, at, removed, inserted) =>
  Buffer.concat([bytes.subarray(0, at), Buffer.from(inserted), bytes.subarray(at + removed)]);
const overwrite = (bytes, at, inserted) => splice(bytes, at, inserted.length, inserted).subarray(0, bytes.length);

function pieceOf(bytes, below) {
  const from = below(bytes.length);
  return bytes.subarray(from, from + 1 + below(24));
}

function replaceNumber(bytes, at, below) {
  const found = /\d+/.exec(bytes.toString("latin1", at, at + 400));
  return found ? splice(bytes, at + found.index, found[0].length, pick(NUMBERS, below)) : bytes;
}

/** Those that keep the length come first: in a binary file, they are the ones that get past the parser. */
const MUTATIONS = [
  (bytes, at, below) => overwrite(bytes, at, [bytes[at] ^ (1 << below(8))]),
  (bytes, at, below) => overwrite(bytes, at, [bytes[at] + below(5) - 2]),
  (bytes, at, below) => overwrite(bytes, at, [pick(BYTES, below)]),
  (bytes, at, below) => overwrite(bytes, at & ~3, new Uint8Array(Int32Array.of(pick(WORDS, below)).buffer)),
  (bytes, at, below) => overwrite(bytes, at, pieceOf(bytes, below)),
  (bytes, at, below) => splice(bytes, at, below(8), pieceOf(bytes, below)),
  (bytes, at, below) => splice(bytes, at, 1, [0xff, 0xff, 0xff, 0xff, pick([0x07, 0x0f, 0x1f], below)]),
  replaceNumber,
];

/** A copy of `bytes` with one to three changes. */
export function mutate(bytes, below) {
  let result = Buffer.from(bytes);
  for (let left = 1 + below(2) * below(3); left > 0; left--) {
    result = pick(MUTATIONS, below)(result, below(result.length), below);
  }
  return result;
}

/** Whether `call` ran to its end. It throws whatever is not a ShapewrightError. */
export function accepts(call) {
  try {
    call();
    return true;
  } catch (error) {
    if (error instanceof ShapewrightError) return false;
    throw error;
  }
}

/** Loads a model, reads all of it and asks each question. Returns whether it loaded. */
export function tryModel(bytes, options) {
  let graph;
  if (!accepts(() => (graph = Graph.load(bytes, options)))) return false;
  const { tensors, nodes, symbols, outputs } = graph;
  const sizes = Object.fromEntries(symbols.map((symbol, i) => [symbol, 6 + i]));
  const calls = [
    () => [graph.constraints, graph.diagnostics, tensors.at(-1)?.shape.substitute(sizes)],
    () => graph.attributes(nodes.at(-1)?.name),
    () => graph.check(sizes),
    () => graph.nearestSizes(symbols[0], sizes),
    () => graph.explain(outputs[0]?.name, 0),
    () => graph.with({ dims: sizes }).dispose(),
    () => graph.save(),
  ];
  calls.forEach(accepts);
  graph.dispose();
  return true;
}
