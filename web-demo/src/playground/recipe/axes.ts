// Follows each axis through the steps, so that it keeps its name and its colour for as long as it exists.
import { at, product, range, stridesOf } from "../../ui/numbers.ts";
import type { Side } from "./pattern.ts";

export interface Axis {
  readonly name: string;
  readonly size: number;
  /** Counts up from 0 as axes come into being. */
  readonly colour: number;
}

/** Makes the axes of one run of a recipe. */
export class AxisMaker {
  /** An axis that comes back under its old name and size gets its old colour. */
  readonly #colours = new Map<string, number>();

  #create(name: string, size: number): Axis {
    const key = `${name}=${size}`;
    const colour = this.#colours.get(key) ?? this.#colours.size;
    this.#colours.set(key, colour);
    return { name, size, colour };
  }

  first(shape: readonly number[], names: readonly (string | undefined)[]): Axis[] {
    const taken = new Set(names);
    return shape.map((size, axis) => this.#create(names[axis] ?? unusedName(taken), size));
  }

  /** An axis outlives a reshape if it keeps its size and its stride. One that joins whole axes is named after them. */
  reshaped(before: readonly Axis[], shape: readonly number[], names: readonly (string | undefined)[]): Axis[] {
    const oldStrides = stridesOf(before.map(({ size }) => size));
    const taken = new Set([...names, ...before.map(({ name }) => name)]);
    const unclaimed = new Set(range(before.length));
    return stridesOf(shape).map((stride, axis) => {
      const size = at(shape, axis);
      const same = [...unclaimed].find((old) => at(before, old).size === size && at(oldStrides, old) === stride);
      if (same !== undefined) {
        unclaimed.delete(same);
        return { ...at(before, same), name: names[axis] ?? at(before, same).name };
      }
      const parts = before.filter(
        (old, index) => old.size > 1 && at(oldStrides, index) >= stride && at(oldStrides, index) < stride * size,
      );
      const isJoin = size > 1 && oldStrides.includes(stride) && product(parts.map((part) => part.size)) === size;
      return this.#create(names[axis] ?? (isJoin ? groupName(parts.map(({ name }) => name)) : unusedName(taken)), size);
    });
  }

  /** An axis outlives a rearrange if both sides of the pattern write it the same way. */
  rearranged(before: readonly Axis[], shape: readonly number[], left: Side, right: Side, pattern: string): Axis[] {
    const leftNames = left.map(groupName);
    return right.map((parts, axis) => {
      const name = groupName(parts);
      const same = parts.length > 0 ? before[leftNames.indexOf(name)] : undefined;
      if (!same) return this.#create(name, at(shape, axis));
      // What an ellipsis stands for has no name in the pattern, and keeps its own.
      return parts.every((part) => pattern.includes(part)) ? { ...same, name } : same;
    });
  }
}

const groupName = (parts: readonly string[]): string =>
  parts.length === 1 ? at(parts, 0) : `(${parts.join(" ").replace(/[()]/g, "")})`;

/** The first of a, b, c, ... that is not taken, which it then takes. */
function unusedName(taken: Set<string | undefined>): string {
  const name = [..."abcdefghijkmnpqrstuvwxyz"].find((letter) => !taken.has(letter)) ?? `a${taken.size}`;
  taken.add(name);
  return name;
}
