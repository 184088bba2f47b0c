import { engine, parsed } from "../engine.js";
import { invalidArgument, ShapewrightError } from "../error.js";
import { toInteger, toIntegers } from "../layout/arguments.js";
import { entriesOf, toText } from "../records.js";
import type { EncodedShape, Json } from "../wasm/engine.js";
import { type Dim, encodeShape, toDim, toDims, toRank } from "./dims.js";

/** A shape, or its dims, where -1 also means unknown. `null` is an unknown rank. */
export type ShapeLike = Shape | readonly (Dim | bigint)[] | Int32Array | BigInt64Array | null;

/** Sizes or formulas, by name. */
export type NamedDims = Readonly<Record<string, Dim | bigint>> | ReadonlyMap<string, Dim | bigint>;

/** Dims that the core printed, which need no check. */
class Canonical {
  constructor(readonly dims: Dim[] | null) {}
}

/** @internal */
export function shapeOfCanonical(dims: Dim[] | null): Shape {
  return new Shape(new Canonical(dims) as never);
}

/** @internal */
export function encodeShapeLike(shape: unknown, what: string): EncodedShape {
  return encodeShape(shape instanceof Shape ? shape.dims : shape === null ? null : toDims(shape, what));
}

const shapeFrom = (json: Json): Shape => shapeOfCanonical(parsed(json));

function canonicalDims(shape: unknown): readonly Dim[] | null {
  if (shape instanceof Canonical || shape instanceof Shape) return shape.dims;
  if (shape === null) return null;
  const dims = toDims(shape, "a shape");
  if (dims.some((dim) => typeof dim === "string")) return parsed(engine().normaliseShape(encodeShape(dims)));
  return dims.map((dim) => (dim === -1 ? null : dim));
}

function encodeNamed(entries: [string, unknown][]): [names: string[], sizes: EncodedShape] {
  return [
    entries.map(([name]) => name),
    encodeShape(entries.map(([name, size]) => toDim(size, `the size of ${name}`))),
  ];
}

/** The shape of a tensor: an immutable list of sizes, formulas and unknowns, or of unknown rank. */
export class Shape {
  /** @internal Minifying would change it. */
  static readonly name = "Shape";
  /** The dims, or `null` if the rank is unknown. A constant is always a number. */
  readonly dims: readonly Dim[] | null;

  /** Formulas are simplified, so `new Shape(["n + n"]).dims` is `["2*n"]`. */
  constructor(shape: ShapeLike) {
    this.dims = Object.freeze(canonicalDims(shape));
    Object.freeze(this);
  }

  /** Reads what `String(shape)` prints, and shapes as people type them: `"1x3x224x224"`, `"(1,3,?,?)"`. */
  static parse(text: string): Shape {
    return shapeFrom(engine().parseShape(toText(text, "the text of a shape")));
  }

  /** A shape of unknown rank, or of `rank` unknown dims. */
  static unknown(rank?: number): Shape {
    return shapeOfCanonical(rank === undefined ? null : new Array(toRank(rank)).fill(null));
  }

  /** A shape of `rank` axes of size 1. */
  static ones(rank: number): Shape {
    return shapeOfCanonical(new Array(toRank(rank)).fill(1));
  }

  /** The number of axes, or `null` if it is unknown. */
  get rank(): number | null {
    return this.dims?.length ?? null;
  }

  /** The element count: 1 for a scalar. */
  get size(): Dim {
    return parsed(engine().shapeSize(encodeShape(this.dims)));
  }

  /** Whether every dim is a number. */
  get isStatic(): boolean {
    return this.dims?.every((dim) => typeof dim === "number") ?? false;
  }

  /** The names that its formulas use. */
  get symbols(): string[] {
    return this.#hasFormulas() ? parsed(engine().shapeSymbols(encodeShape(this.dims))) : [];
  }

  /** The dim of an axis, which may be negative. `null` if the rank is unknown. */
  at(axis: number): Dim {
    const index = this.#indexOf(axis);
    return this.dims?.[index] ?? null;
  }

  /** Whether the dim of an axis is a number. */
  isKnown(axis: number): boolean {
    return typeof this.at(axis) === "number";
  }

  /** A copy with one dim replaced. */
  withDim(axis: number, dim: Dim | bigint): Shape {
    if (this.dims === null) throw invalidArgument("cannot set a dim of a shape whose rank is unknown");
    return new Shape(this.dims.with(this.#indexOf(axis), toDim(dim, "a dim")));
  }

  /** All that the two shapes know of one tensor. Throws SHAPE_MISMATCH if they conflict. */
  merge(other: ShapeLike): Shape {
    return shapeFrom(engine().mergeShapes(encodeShape(this.dims), encodeShapeLike(other, "the other shape")));
  }

  /** Whether the two could describe one tensor, so that `merge` succeeds. */
  isCompatibleWith(other: ShapeLike): boolean {
    try {
      this.merge(other);
      return true;
    } catch (error) {
      if (error instanceof ShapewrightError && error.code === "SHAPE_MISMATCH") return false;
      throw error;
    }
  }

  /** Whether the two say the same, dim for dim. */
  equals(other: ShapeLike): boolean {
    return encodeShape(this.dims) === encodeShape(canonicalDims(other));
  }

  /** The result of broadcasting the two, by NumPy's rules. */
  broadcast(other: ShapeLike): Shape {
    return shapeFrom(engine().broadcastShapes(encodeShape(this.dims), encodeShapeLike(other, "the other shape")));
  }

  /** The result of a reshape, by NumPy's rules: one -1 stretches. */
  reshape(target: Exclude<ShapeLike, null>): Shape {
    const dims = toDims(target instanceof Shape ? target.dims : target, "the target");
    return shapeFrom(engine().reshapeShape(encodeShape(this.dims), encodeShape(dims)));
  }

  /** Output axis `i` is axis `permutation[i]`. With no permutation, the axes are reversed. */
  transpose(permutation?: readonly number[]): Shape {
    const axes = permutation === undefined ? undefined : toIntegers(permutation, "the permutation");
    return shapeFrom(engine().transposeShape(encodeShape(this.dims), axes));
  }

  /** The result of an einops pattern, such as `"b (h p) w -> b h (p w)"` with `{ p: 2 }`. */
  rearrange(pattern: string, sizes?: NamedDims): Shape {
    const named = encodeNamed(entriesOf(sizes, "the sizes"));
    return shapeFrom(engine().rearrangeShape(encodeShape(this.dims), toText(pattern, "the pattern"), ...named));
  }

  /** Puts sizes or formulas in place of names. Names that do not occur are ignored. */
  substitute(sizes: NamedDims): Shape {
    const entries = entriesOf(sizes, "the sizes");
    if (!this.#hasFormulas()) return this;
    return shapeFrom(engine().substituteShape(encodeShape(this.dims), ...encodeNamed(entries)));
  }

  /** `"[2, ?, seq]"`, or `"?"` if the rank is unknown. */
  toString(): string {
    return this.dims === null ? "?" : `[${this.dims.map((dim) => dim ?? "?").join(", ")}]`;
  }

  /** The dims, which the constructor takes back. */
  toJSON(): readonly Dim[] | null {
    return this.dims;
  }

  /** @internal */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return `Shape ${this}`;
  }

  #hasFormulas(): boolean {
    return this.dims?.some((dim) => typeof dim === "string") ?? false;
  }

  #indexOf(axis: unknown): number {
    const index = toInteger(axis, "an axis");
    const rank = this.rank ?? Number.POSITIVE_INFINITY;
    if (index < -rank || index >= rank) throw invalidArgument(`axis ${index} is out of range for ${this}`);
    return index < 0 ? index + rank : index;
  }
}
