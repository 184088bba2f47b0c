import { range } from "../../ui/numbers.ts";

/** One side of an einops pattern: for each axis, the names of its parts. */
export type Side = readonly (readonly string[])[];

/** The names in a pattern that the library has accepted for a tensor of this rank, with any "..." written out. */
export function namesInPattern(pattern: string, rank: number): { left: Side; right: Side } {
  const [left = "", right = ""] = pattern.split("->");
  let stem = "rest";
  while (pattern.includes(stem)) stem += "x";
  const spelled = range(rank - axesOf(left).length + 1).map((index) => stem + index);
  const expand = (side: string) => axesOf(side.replace("...", ` ${spelled.join(" ")} `));
  return { left: expand(left), right: expand(right) };
}

function axesOf(side: string): Side {
  const axes = side.match(/\([^)]*\)|[^\s()]+/g) ?? [];
  return axes.map((axis) => (axis.match(/[^\s()]+/g) ?? []).filter((name) => !/^\d+$/.test(name)));
}
