import { callback, engine, finish, parsed } from "../engine.js";
import { invalidArgument, ShapewrightError } from "../error.js";
import { newArray, toInteger, toIntegers } from "../layout/arguments.js";
import type { Integers, PlainTensor, TensorLike } from "../layout/input.js";
import type { Tensor } from "../layout/tensor.js";
import { type ModelLocation, openModel } from "../open/open.js";
import { type FileContent, givenFiles, type ModelSource, memorySource, type SideFiles } from "../open/source.js";
import { entriesOf, toList, toOptions, toText } from "../records.js";
import type { Dim } from "../shape/dims.js";
import { encodeShapeLike, type Shape, type ShapeLike, shapeOfCanonical } from "../shape/shape.js";
import type { EncodedOptions, GraphHandle, GraphProperty, Json } from "../wasm/engine.js";
import { Elements } from "./elements.js";
import { encodeNode } from "./nodes.js";
import {
  encodeOptions,
  encodeReader,
  encodeSideFiles,
  encodeSizes,
  GRAPH_OPTIONS,
  LOAD_OPTIONS,
  NO_OPTIONS,
  toSize,
} from "./options.js";
import type {
  ByName,
  Constraint,
  Diagnostic,
  Explanation,
  Format,
  GraphOptions,
  LoadOptions,
  NodeInfo,
  NodeSpec,
  Sizes,
  SupportedOps,
  TensorInfo,
} from "./types.js";

/** @internal */
export type SavedPiece = Uint8Array | { offset: number; length: number };

/** What a graph is made from, when it is not empty. */
class Parts {
  constructor(
    readonly handle: GraphHandle,
    readonly source: ModelSource | undefined,
    readonly options: EncodedOptions,
    readonly elements: Elements,
  ) {}
}

const release = (handle: GraphHandle): void => handle.delete();
const forgotten = new FinalizationRegistry(release);

type TensorTable = [
  types: [dtype: string | null, dims: Dim[] | null][],
  tensors: [name: string, type: number, producer: string | null, consumers: string[]][],
];

function tensorsFrom([typeRows, rows]: TensorTable): TensorInfo[] {
  const types = typeRows.map(([dtype, dims]) => ({ dtype, shape: shapeOfCanonical(dims) }));
  return rows.map(([name, type, producer, consumers]) => {
    const { dtype, shape } = types[type] as (typeof types)[number];
    return { name, dtype, shape, producer, consumers };
  });
}

const tensorName = (name: unknown): string => toText(name, "a tensor's name");

/** A model's nodes and tensors, with every tensor's shape. Tensors are addressed by name. */
export class Graph {
  /** @internal Minifying would change it. */
  static readonly name = "Graph";
  #parts: Parts | undefined;
  /** Lists that were read since the last change. They are frozen, so that callers can share them. */
  #lists: Partial<Record<GraphProperty, readonly unknown[]>> = {};

  /** An empty graph, to build node by node. */
  constructor();
  /** @internal */
  constructor(parts: Parts);
  constructor(parts?: Parts) {
    if (parts !== undefined && !(parts instanceof Parts)) {
      throw invalidArgument("new Graph() takes no argument. Graph.load and Graph.open read a model.");
    }
    this.#parts = parts ?? new Parts(finish(engine().createGraph()), undefined, NO_OPTIONS, new Elements());
    forgotten.register(this, this.#parts.handle, this);
  }

  /**
   * Reads a model and infers its shapes. The content tells the format. The bytes are not copied, and `save`, `run`
   * and `with` read them again, so do not change them while the graph is in use.
   */
  static load(source: FileContent, options?: LoadOptions): Graph {
    const { files } = toOptions(options, LOAD_OPTIONS);
    return Graph.fromSource(memorySource(source, files as SideFiles | undefined), options);
  }

  /** Like `load`, from a path or folder in Node, or a File, Blob, URL or Response. It finds the side files itself. */
  static async open(where: ModelLocation, options?: LoadOptions): Promise<Graph> {
    const { files } = toOptions(options, LOAD_OPTIONS);
    return openModel(where, files as SideFiles | undefined, (source) => Graph.fromSource(source, options));
  }

  /** @internal */
  static fromSource(source: ModelSource, options?: LoadOptions): Graph {
    const given = toOptions(options, LOAD_OPTIONS);
    const signature = given.signature === undefined ? undefined : toText(given.signature, "signature");
    const encoded = encodeOptions(given, NO_OPTIONS);
    const sideFiles = encodeSideFiles((path) => source.sideFile(path));
    const handle = finish(engine().loadGraph(encodeReader(source.model), sideFiles, signature, encoded), release);
    return new Graph(new Parts(handle, source, encoded, new Elements()));
  }

  /** The ops that have a shape rule, by dialect and domain. */
  static supportedOps(): SupportedOps[] {
    return parsed(engine().supportedOps());
  }

  /** A new graph of the same model, without parsing it again. `options` are merged into this graph's, name by name. */
  with(options: GraphOptions): Graph {
    const { source, options: earlier, elements } = this.#live();
    const given = toOptions(options, GRAPH_OPTIONS);
    const encoded = encodeOptions(given, earlier);
    const addedFile = givenFiles(given.files as SideFiles | undefined);
    const sideFile: ModelSource["sideFile"] = (path) => addedFile(path) ?? source?.sideFile(path);
    const handle = finish(engine().graphWith(this.#handle, encodeSideFiles(sideFile), encoded), release);
    return new Graph(new Parts(handle, source && { model: source.model, sideFile }, encoded, elements.copy()));
  }

  /** The format that it was read from, or `null` if it was built node by node. */
  get format(): Format | null {
    return parsed(engine().format(this.#handle));
  }

  /** The tensors that must be fed. */
  get inputs(): readonly TensorInfo[] {
    return this.#list("inputs", tensorsFrom);
  }

  /** The model's outputs; in a graph that was built node by node, the results that nothing reads. */
  get outputs(): readonly TensorInfo[] {
    return this.#list("outputs", tensorsFrom);
  }

  /** Every tensor, including those of each branch, loop body or function that is used only once. */
  get tensors(): readonly TensorInfo[] {
    return this.#list("tensors", tensorsFrom);
  }

  /** The nodes that go with `tensors`. Those of the main graph come first, in an order in which they can run. */
  get nodes(): readonly NodeInfo[] {
    return this.#list("nodes");
  }

  /** The names of the input sizes that formulas are written in. */
  get symbols(): readonly string[] {
    return this.#list("symbols");
  }

  /** Ops with no rule, files that would help, and (with `onConflict: "collect"`) faults. */
  get diagnostics(): readonly Diagnostic[] {
    return this.#list("diagnostics");
  }

  /** What the input sizes must satisfy, in plain words. */
  get constraints(): readonly Constraint[] {
    return this.#list("constraints");
  }

  /** Every side file that the model refers to. */
  get externalFiles(): readonly string[] {
    return this.#list("externalFiles");
  }

  /** The side files that were not given, and may decide a shape that is unknown. */
  get missingFiles(): readonly string[] {
    return this.#list("missingFiles");
  }

  /** What is known of one tensor. */
  tensor(name: string): TensorInfo {
    return tensorsFrom(parsed(engine().tensor(this.#handle, tensorName(name))))[0] as TensorInfo;
  }

  /** A tensor's shape. */
  getTensorShape(name: string): Shape {
    return shapeOfCanonical(parsed(engine().tensorShape(this.#handle, tensorName(name))));
  }

  /** A tensor's rank, or -1 if it is unknown. */
  getTensorNumDims(name: string): number {
    return this.getTensorShape(name).rank ?? -1;
  }

  /** Merges `shape` with what is known of a tensor, and propagates it. A conflict anywhere undoes all of it. */
  setTensorShape(name: string, shape: ShapeLike): void {
    const encoded = encodeShapeLike(shape, "the shape");
    finish(engine().setTensorShape(this.#edited(), tensorName(name), encoded));
  }

  /** A node's attributes that are numbers or text, each as a list. An integer past 2^53 is a bigint. */
  attributes(node: string): Record<string, (number | bigint | string)[]> {
    const entries: [string, (number | bigint | string)[]][] = [];
    const keep = (name: string, items: (number | bigint | string)[]): void => {
      entries.push([
        name,
        items.map((item) => (typeof item === "bigint" && Number.isSafeInteger(Number(item)) ? Number(item) : item)),
      ]);
    };
    finish(engine().attributes(this.#handle, toText(node, "a node's name"), keep));
    return Object.fromEntries(entries);
  }

  /** The permutation of a transpose node in any format, or `null` if it is another op or that is not known. */
  permutation(node: string): number[] | null {
    return parsed(engine().permutation(this.#handle, toText(node, "a node's name")));
  }

  /** Adds an input, and returns its name. Its rank is unknown unless `shape` says otherwise. */
  placeholder(name: string, options?: { dtype?: string; shape?: ShapeLike }): string {
    const { dtype = "", shape = null } = toOptions(options, ["dtype", "shape"]);
    const encoded = encodeShapeLike(shape, "the shape");
    return this.#first(engine().addPlaceholder(this.#edited(), tensorName(name), toText(dtype, "dtype"), encoded));
  }

  /** Adds a copy of a tensor as a constant, and returns its name. `dtype` says what its array holds, such as `"bool"`. */
  constant(name: string, tensor: (TensorLike | Tensor) & { dtype?: string }): string {
    const encoded = this.#live().elements.encode(tensorName(name), tensor, tensor?.dtype ?? null);
    return this.#first(engine().addConstant(this.#edited(), encoded));
  }

  /** Adds a node that passes a tensor on, and returns the name of its output. */
  identity(input: string, options?: { name?: string }): string {
    return this.#addBuiltin("Identity", [input], {}, options);
  }

  /** Adds a transpose, and returns the name of its output. With no permutation, the axes are reversed. */
  transpose(input: string, permutation?: Integers, options?: { name?: string }): string {
    const perm = permutation === undefined ? undefined : toIntegers(permutation, "the permutation");
    return this.#addBuiltin("Transpose", [input], { perm }, options);
  }

  /** Adds a reshape by TensorFlow's rules, and returns the name of its output. `target` may name a tensor. */
  reshape(input: string, target: Integers | string, options?: { name?: string }): string {
    if (typeof target === "string") return this.#addBuiltin("Reshape", [input, target], {}, options);
    return this.#addBuiltin("Reshape", [input], { shape: toIntegers(target, "the target") }, options);
  }

  /** Adds any op of a format, infers it, and returns the names of its outputs. */
  addNode(node: NodeSpec): string[] {
    const encoded = encodeNode(node);
    return parsed(engine().addNode(this.#edited(), encoded));
  }

  /** Executes ops that only move data, and returns the tensors named in `outputs` (by default the graph's). */
  run(feeds: ByName<TensorLike | Tensor>, outputs?: readonly string[]): Record<string, PlainTensor> {
    const elements = this.#live().elements.forRun();
    const fed = entriesOf(feeds, "the feeds").map(([name, tensor]) =>
      elements.encode(name, tensor, parsed(engine().tensorDtype(this.#handle, name))),
    );
    const names = outputs === undefined ? this.outputs.map(({ name }) => name) : toList(outputs, "outputs", tensorName);
    const results: PlainTensor[] = [];
    const deliver = callback((dtype: string, shape: Json, view: Uint8Array) => {
      results.push(elements.decode(dtype, JSON.parse(shape), view));
    });
    finish(engine().runGraph(this.#handle, fed, names, deliver));
    return Object.fromEntries(results.map((result, i) => [names[i], result]));
  }

  /** The diagnostics that these sizes cause: none if they work. It does not run inference again. */
  check(sizes?: Sizes): Diagnostic[] {
    const encoded = encodeSizes(sizes, "the sizes");
    return parsed(engine().check(this.#handle, encoded));
  }

  /** The sizes of `symbol` that work, by default from 1 to 4096. `given` fixes the other symbols. */
  validSizes(symbol: string, options?: { from?: number; to?: number; given?: Sizes }): number[] {
    const { from = 1, to = 4096, given } = toOptions(options, ["from", "to", "given"]);
    const range = [toSize(from, "from"), toSize(to, "to"), encodeSizes(given, "given")] as const;
    return parsed(engine().validSizes(this.#handle, toText(symbol, "the symbol"), ...range));
  }

  /** The nearest sizes of `symbol` that work, below and above the one in `sizes`. */
  nearestSizes(symbol: string, sizes: Sizes): { below: number | null; above: number | null } {
    const encoded = encodeSizes(sizes, "the sizes");
    return parsed(engine().nearestSizes(this.#handle, toText(symbol, "the symbol"), encoded));
  }

  /** The nodes and input axes that decide one dimension of a tensor. */
  explain(name: string, axis: number): Explanation {
    return parsed(engine().explain(this.#handle, tensorName(name), toInteger(axis, "the axis")));
  }

  /** The ONNX model with every inferred shape written in, and all else kept byte for byte. */
  save(): Uint8Array {
    const pieces = this.savedPieces();
    const total = pieces.reduce((sum, piece) => sum + piece.length, 0);
    const saved = newArray(Uint8Array, total) as Uint8Array;
    let at = 0;
    for (const piece of pieces) {
      if (piece instanceof Uint8Array) saved.set(piece, at);
      else this.#live().source?.model.read(piece.offset, saved.subarray(at, at + piece.length));
      at += piece.length;
    }
    return saved;
  }

  /** @internal */
  savedPieces(): SavedPiece[] {
    const pieces: SavedPiece[] = [];
    const keepBytes = callback((view: Uint8Array) => pieces.push(view.slice()));
    finish(engine().saveGraph(this.#handle, (offset, length) => pieces.push({ offset, length }), keepBytes));
    return pieces;
  }

  /** Frees its wasm memory now, not when it is garbage collected. Later use is an error. */
  dispose(): void {
    if (!this.#parts) return;
    forgotten.unregister(this);
    release(this.#parts.handle);
    this.#parts = undefined;
    this.#lists = {};
  }

  /** Lets `using` dispose it. */
  [Symbol.dispose](): void {
    this.dispose();
  }

  #live(): Parts {
    if (!this.#parts) throw new ShapewrightError("INVALID_ARGUMENT", "this Graph was disposed");
    return this.#parts;
  }

  get #handle(): GraphHandle {
    return this.#live().handle;
  }

  #edited(): GraphHandle {
    this.#lists = {};
    return this.#handle;
  }

  #list<Item>(property: GraphProperty, convert: (rows: never) => Item[] = (rows) => rows): readonly Item[] {
    this.#lists[property] ??= Object.freeze(convert(parsed<never>(engine()[property](this.#handle))));
    return this.#lists[property] as readonly Item[];
  }

  #first(names: Json): string {
    return parsed<[string]>(names)[0];
  }

  #addBuiltin(op: string, inputs: unknown[], attributes: object, options: unknown): string {
    const { name } = toOptions(options, ["name"]);
    const encoded = encodeNode({ dialect: "shapewright", op, inputs: inputs.map(tensorName), attributes, name });
    return this.#first(engine().addNode(this.#edited(), encoded));
  }
}
