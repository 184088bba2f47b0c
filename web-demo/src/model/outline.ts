// What the worker tells the page about a model. All of it is plain data.
import type { Dim, Format, NodeInfo } from "shapewright";

export type Sizes = ReadonlyMap<string, number>;

export interface TensorRow {
  readonly name: string;
  /** The op of the node that makes it, or else "input" or "constant". */
  readonly op: string;
  readonly dtype: string | null;
  readonly dims: readonly Dim[] | null;
  readonly producer: string | null;
  readonly consumers: readonly string[];
}

export interface Note {
  readonly node: string | null;
  readonly text: string;
}

export interface Outline {
  readonly format: Format;
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  readonly tensors: ReadonlyMap<string, TensorRow>;
  readonly nodes: ReadonlyMap<string, NodeInfo>;
  readonly constraints: readonly Note[];
  readonly warnings: readonly Note[];
  /** A size to start from for each input symbol. */
  readonly sizes: Sizes;
}

export interface SymbolRange {
  /** The slider runs from 1 to this. */
  readonly most: number;
  /** The sizes that work, given the other symbols, as runs from one size to another. */
  readonly valid: readonly (readonly [number, number])[];
  /** The valid sizes on either side of the present one, if that does not work. */
  readonly nearest: readonly number[];
}

/** The model at one set of sizes. */
export interface Evaluation {
  readonly sizes: Sizes;
  /** What each formula in the model comes to. */
  readonly formulas: ReadonlyMap<string, Dim>;
  /** The first node that fails, if one does. */
  readonly fault: Note | null;
  /** Why a part of the model could not be checked, if one could not. */
  readonly doubt: string | null;
  /** The tensors that are never computed, since they follow from a node that fails. */
  readonly unreached: ReadonlySet<string>;
  readonly ranges: ReadonlyMap<string, SymbolRange>;
}

export const formatDims = (dims: readonly Dim[] | null): string =>
  dims ? `[${dims.map((dim) => dim ?? "?").join(", ")}]` : "unknown rank";

export const currentDims = ({ dims }: TensorRow, { formulas }: Evaluation): Dim[] | null =>
  dims?.map((dim) => (typeof dim === "string" ? (formulas.get(dim) ?? null) : dim)) ?? null;

export const formatCurrent = (tensor: TensorRow, evaluation: Evaluation): string =>
  evaluation.unreached.has(tensor.name) ? "—" : formatDims(currentDims(tensor, evaluation));

export const isConstant = ({ op }: TensorRow): boolean => /^const(ant)?$/i.test(op);
