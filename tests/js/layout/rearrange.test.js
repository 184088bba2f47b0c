import assert from "node:assert/strict";
import { test } from "node:test";
import { rearrange, reshape, Tensor, transpose } from "shapewright/layout";
import { assertRefused, counting } from "./reference.js";

test("reshape shares the data, and stretches one -1", () => {
  const tensor = counting([2, 3, 4]);
  assert.equal(reshape(tensor, [4, -1]).data, tensor.data);
  assert.deepEqual(reshape(tensor, [4, -1]).shape, [4, 6]);
  assert.deepEqual(reshape({ data: ["a"], shape: [1, 1] }, []), { data: ["a"], shape: [] });
  assert.deepEqual(reshape(counting([3, 0, 4]), [-1, 6]).shape, [0, 6]);
});

test("reshape shares a contiguous view and copies any other", () => {
  const { data } = counting([12]);
  const rows = reshape({ data, shape: [2, 3], stride: [3, 1], offset: 3 }, [6]).data;
  assert.deepEqual([rows.buffer === data.buffer, ...rows], [true, 3, 4, 5, 6, 7, 8]);
  assert.deepEqual([...reshape({ data, shape: [2, 2], stride: [1, 6] }, [-1]).data], [0, 6, 1, 7]);
  assert.deepEqual(reshape(Tensor.from({ data, shape: [12] }), [3, 4]), counting([3, 4]));
});

test("reshape refuses what NumPy refuses", () => {
  assertRefused(() => reshape(counting([2, 3]), [4]), "SHAPE_MISMATCH", /\[2, 3\] \(6 elements\) to \[4\]/);
  assertRefused(() => reshape(counting([2, 3]), [4, -1]), "SHAPE_MISMATCH", /not a multiple of 4/);
  assertRefused(() => reshape(counting([3, 0, 4]), [0, -1]), "SHAPE_MISMATCH");
  assertRefused(() => reshape(counting([2, 3]), [-1, -1]), "INVALID_ARGUMENT", /more than one -1/);
  assertRefused(() => reshape(counting([2, 3]), [-2, -3]), "INVALID_ARGUMENT", /negative/);
});

test("a pattern is a reshape, a transpose and a reshape", () => {
  const tensor = counting([2, 6, 5]);
  const bySteps = (split, perm, merged) => reshape(transpose(reshape(tensor, split), perm), merged);
  for (const [pattern, sizes, expected] of [
    ["b (h p) w -> b h (p w)", { p: 2 }, bySteps([2, 3, 2, 5], [0, 1, 2, 3], [2, 3, 10])],
    ["b (h p) w -> p b (w h)", { h: 2n }, bySteps([2, 2, 3, 5], [2, 0, 3, 1], [3, 2, 10])],
    ["b (h p) w -> p b (w h)", { p: 2 }, bySteps([2, 3, 2, 5], [2, 0, 3, 1], [2, 2, 15])],
    ["... w -> w 1 (...) ()", undefined, bySteps([12, 5], [1, 0], [5, 1, 12, 1])],
    ["b ... h w -> w ... h b", {}, bySteps([2, 6, 5], [2, 1, 0], [5, 6, 2])],
    ["\tgröße  (1 h)w\r\n->w größe h ", { h: 6 }, bySteps([2, 6, 5], [2, 0, 1], [5, 2, 6])],
    ["constructor b c -> b constructor c", {}, bySteps([2, 6, 5], [1, 0, 2], [6, 2, 5])],
  ]) {
    assert.deepEqual(rearrange(tensor, pattern, sizes), expected, pattern);
  }
});

test("rearrange takes strided views, strings and Tensors", () => {
  const view = { data: ["a", "b", "c", "d"], shape: [4], stride: [-1], offset: 3 };
  assert.deepEqual(rearrange(view, "(a b) -> (b a)", { a: 2 }).data, ["d", "b", "c", "a"]);
  const tensor = Tensor.from(counting([6]));
  assert.equal(rearrange(tensor, "(a b) -> (b a)", { a: 2 }, { out: tensor }), tensor);
  assert.deepEqual([...tensor.toArray()], [0, 3, 1, 4, 2, 5]);
});

test("a split that does not divide names the axis and the nearest sizes", () => {
  assert.throws(() => rearrange(counting([3, 30]), "c (h p) -> c h p", { p: 16 }), {
    code: "SHAPE_MISMATCH",
    axis: 1,
    message: /axis 1 has size 30, but \(h p\) needs a multiple of 16; the nearest sizes are 16 and 32/,
  });
});

test("bad patterns and sizes are refused with the cause", () => {
  for (const [pattern, sizes, code, message] of [
    ["a b", {}, "INVALID_ARGUMENT", /->/],
    ["a b -> a", {}, "INVALID_ARGUMENT", /"b" is only on the left/],
    ["a b -> a b b", {}, "INVALID_ARGUMENT", /twice/],
    ["a (b c) -> a b c", {}, "INVALID_ARGUMENT", /size of b or c/],
    ["a b c -> a b c", {}, "SHAPE_MISMATCH", /rank 3/],
    ["a b -> b a", { c: 2 }, "NOT_FOUND", /"c".*\[a, b\]/],
    ["a b -> b a", JSON.parse('{"__proto__": 2}'), "NOT_FOUND", /__proto__/],
    ["a b -> b a", { a: 3 }, "SHAPE_MISMATCH", /axis 0 has size 2/],
    ["a b -> b a", { a: 1.5 }, "INVALID_ARGUMENT", /1\.5/],
    ["a b -> b a", [2], "INVALID_ARGUMENT", /sizes/],
    ["a (b c d) -> a b c d", { b: 2 ** 40, c: 2 ** 40 }, "LIMIT_EXCEEDED", /64 bits/],
    [`a b -> a b ${"1 ".repeat(100_000)}`, {}, "LIMIT_EXCEEDED", /^.{0,400}limit/],
    [[1, 0], {}, "INVALID_ARGUMENT", /string/],
  ]) {
    assertRefused(() => rearrange(counting([2, 3]), pattern, sizes), code, message);
  }
});
