import type { WasmModule } from "../boundary.js";

/** A C++ Graph. */
export interface GraphHandle {
  delete(): void;
}

/** A shape as `encodeShape` writes it. */
export type EncodedShape = string;

/** JSON text. It is empty if the call failed. */
export type Json = string;

export interface EncodedReader {
  size: number;
  read(offset: number, address: number, length: number): boolean;
}
export type OpenSideFile = (path: string) => EncodedReader | undefined;
export type EncodedSizes = [name: string, size: number][];

export interface EncodedOptions {
  inputs: [name: string, shape: EncodedShape][];
  dims: EncodedSizes;
  inheritedDims: EncodedSizes;
  values: [name: string, elements: number | number[]][];
  outputs: string[] | undefined;
  collectsFaults: boolean;
}

export interface EncodedTensor {
  name: string;
  dtype: string;
  shape: number[];
  bytes: Uint8Array;
}

export interface EncodedAttribute {
  name: string;
  kind: "integers" | "reals" | "strings";
  items: (number | bigint | string)[];
}

export interface EncodedNode {
  name: string;
  dialect: string;
  domain: string;
  op: string;
  version: number;
  inputs: (string | null)[];
  outputs: number | string[] | undefined;
  attributes: EncodedAttribute[];
}

/** What a graph tells with no argument. */
export type GraphProperty =
  | "inputs"
  | "outputs"
  | "tensors"
  | "nodes"
  | "format"
  | "symbols"
  | "diagnostics"
  | "constraints"
  | "externalFiles"
  | "missingFiles";

/** The functions of bindings/engine. */
export interface EngineModule extends WasmModule, Record<GraphProperty, (graph: GraphHandle) => Json> {
  normaliseShape(shape: EncodedShape): Json;
  parseShape(text: string): Json;
  shapeSize(shape: EncodedShape): Json;
  shapeSymbols(shape: EncodedShape): Json;
  mergeShapes(shape: EncodedShape, other: EncodedShape): Json;
  broadcastShapes(shape: EncodedShape, other: EncodedShape): Json;
  reshapeShape(shape: EncodedShape, target: EncodedShape): Json;
  transposeShape(shape: EncodedShape, permutation: number[] | undefined): Json;
  rearrangeShape(shape: EncodedShape, pattern: string, names: string[], sizes: EncodedShape): Json;
  substituteShape(shape: EncodedShape, names: string[], sizes: EncodedShape): Json;

  createGraph(): GraphHandle;
  loadGraph(
    model: EncodedReader,
    open: OpenSideFile,
    signature: string | undefined,
    options: EncodedOptions,
  ): GraphHandle;
  graphWith(graph: GraphHandle, open: OpenSideFile, options: EncodedOptions): GraphHandle;
  addPlaceholder(graph: GraphHandle, name: string, dtype: string, shape: EncodedShape): Json;
  addConstant(graph: GraphHandle, tensor: EncodedTensor): Json;
  addNode(graph: GraphHandle, node: EncodedNode): Json;
  setTensorShape(graph: GraphHandle, name: string, shape: EncodedShape): boolean;
  runGraph(
    graph: GraphHandle,
    feeds: EncodedTensor[],
    outputs: string[],
    deliver: (dtype: string, shape: Json, view: Uint8Array) => void,
  ): boolean;
  saveGraph(
    graph: GraphHandle,
    keepRange: (offset: number, length: number) => void,
    keepBytes: (view: Uint8Array) => void,
  ): boolean;

  tensor(graph: GraphHandle, name: string): Json;
  tensorShape(graph: GraphHandle, name: string): Json;
  tensorDtype(graph: GraphHandle, name: string): Json;
  attributes(graph: GraphHandle, node: string, keep: (name: string, items: EncodedAttribute["items"]) => void): boolean;
  permutation(graph: GraphHandle, node: string): Json;
  supportedOps(): Json;

  check(graph: GraphHandle, sizes: EncodedSizes): Json;
  validSizes(graph: GraphHandle, symbol: string, from: number, to: number, given: EncodedSizes): Json;
  nearestSizes(graph: GraphHandle, symbol: string, sizes: EncodedSizes): Json;
  explain(graph: GraphHandle, tensor: string, axis: number): Json;
}

export default function instantiate(): EngineModule;
