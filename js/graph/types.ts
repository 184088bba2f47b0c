import type { ErrorCode } from "../error.js";
import type { SideFiles } from "../open/source.js";
import type { Dim } from "../shape/dims.js";
import type { Shape, ShapeLike } from "../shape/shape.js";

/** Values by name, as an object or a Map. */
export type ByName<Value> = Readonly<Record<string, Value>> | ReadonlyMap<string, Value>;

/** Sizes of named dimensions, such as `{ batch: 1 }`. */
export type Sizes = ByName<number | bigint>;

/** The file formats that a graph can come from. */
export type Format = "onnx" | "tensorflow" | "savedmodel" | "tfjs" | "tflite";

/** What `graph.with` takes. A misspelt name in any of these is NOT_FOUND. */
export interface GraphOptions {
  /** Replaces the declared shapes of these inputs, static ones too. */
  inputs?: ByName<ShapeLike>;
  /** Fixes named dimensions. */
  dims?: Sizes;
  /** The values of small inputs that decide shapes, such as `{ sr: 16000 }`. */
  values?: ByName<number | bigint | boolean | ArrayLike<number | bigint | boolean>>;
  /** Keeps only what these tensors need. */
  outputs?: readonly string[];
  /** The files beside the model: TF.js shards, or ONNX external data. */
  files?: SideFiles;
  /** `"throw"` (the default), or `"collect"` to list every independent fault in `diagnostics`. */
  onConflict?: "throw" | "collect";
}

/** What `Graph.load` and `Graph.open` take. */
export interface LoadOptions extends GraphOptions {
  /** Which SavedModel or TFLite signature. The serving default otherwise. */
  signature?: string;
}

/** What is known of a tensor. */
export interface TensorInfo {
  readonly name: string;
  /** Such as `"float32"`, or `null` if it is unknown. */
  readonly dtype: string | null;
  readonly shape: Shape;
  /** The name of the node that computes it, if there is one. */
  readonly producer: string | null;
  /** The names of the nodes that read it. */
  readonly consumers: readonly string[];
}

/** A node. An optional input or output that is left out is `""`. */
export interface NodeInfo {
  readonly name: string;
  readonly op: string;
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
}

/** A fault, or something that could not be inferred. */
export interface Diagnostic {
  readonly severity: "error" | "warning";
  readonly code: ErrorCode;
  /** The name of the node that it is about, if there is one. */
  readonly node: string | null;
  readonly message: string;
}

/** Something that the input sizes must satisfy. */
export interface Constraint {
  /** The name of the node that needs it; `null` if it comes from a shape that was set on an input. */
  readonly node: string | null;
  /** In plain words, such as `"width must be a multiple of 8"`. */
  readonly text: string;
  readonly symbols: readonly string[];
}

/** Where a dimension comes from. */
export interface Explanation {
  readonly dim: Dim;
  /** The input axes that it depends on. `symbol` is `null` for a static one. */
  readonly inputs: readonly { readonly name: string; readonly axis: number; readonly symbol: string | null }[];
  /** The nodes that change it on the way, from the inputs on. `axis` is `null` where it is an element of a value. */
  readonly steps: readonly {
    readonly node: string;
    readonly op: string;
    readonly tensor: string;
    readonly axis: number | null;
    readonly dim: Dim;
  }[];
}

/** The value of a node's attribute. */
export type AttributeValue = number | bigint | boolean | string | ArrayLike<number | bigint | boolean | string>;

/** A node for `graph.addNode`, spelt as in its format. */
export interface NodeSpec {
  dialect: "onnx" | "tensorflow" | "tflite";
  op: string;
  /** Tensor names. `null` leaves an optional input out. */
  inputs?: readonly (string | null)[];
  attributes?: ByName<AttributeValue>;
  /** The names of the outputs, or their count. By default there are as many as the op gives. */
  outputs?: readonly string[] | number;
  /** The node's name, which is also that of its first output unless `outputs` names it. */
  name?: string;
  /** An ONNX domain such as `"com.microsoft"`. */
  domain?: string;
  /** An ONNX opset. The newest by default. */
  version?: number;
}

/** The ops of one domain that have a shape rule. */
export interface SupportedOps {
  readonly dialect: NodeSpec["dialect"];
  readonly domain: string;
  readonly ops: readonly string[];
}
