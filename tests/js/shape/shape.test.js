import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import fc from "fast-check";
import { rearrange, Shape } from "shapewright";

const refuses = (call, code, message = /./) => assert.throws(call, { name: "ShapewrightError", code, message });

test("a static shape has a rank and an element count", () => {
  assert.deepEqual(Shape.ones(3).dims, [1, 1, 1]);
  assert.equal(new Shape([]).size, 1);
  assert.equal(new Shape([8, 10]).size, 80);
  assert.equal(new Shape([1, 2n, 3, 4, 5]).size, 120);
  refuses(() => new Shape([2 ** 40, 2 ** 40]).size, "LIMIT_EXCEEDED");
  refuses(() => new Shape([2 ** 30, 2 ** 30]).size, "LIMIT_EXCEEDED");
});

test("a shape is immutable, and withDim gives a copy", () => {
  const dims = [1, 2, 3];
  const shape = new Shape(dims);
  dims[0] = 9;
  assert.equal(shape.withDim(1, 100).size, 300);
  assert.deepEqual(shape.dims, [1, 2, 3]);
  assert.throws(() => shape.dims.push(1), TypeError);
});

test("dims may be unknown or named", () => {
  const shape = new Shape([2, -1, "seq + 0", "3 + 4"]);
  assert.deepEqual(shape.dims, [2, null, "seq", 7]);
  assert.deepEqual(
    [0, 1, 2, -1].map((axis) => shape.isKnown(axis)),
    [true, false, false, true],
  );
  assert.equal(shape.size, null);
  assert.equal(shape.withDim(1, "n").size, "14*n*seq");
  assert.deepEqual(shape.symbols, ["seq"]);
  assert.equal(shape.isStatic, false);
  assert.equal(Shape.unknown().rank, null);
  assert.equal(Shape.unknown().at(3), null);
  assert.deepEqual(Shape.unknown(2).dims, [null, null]);
});

test("shapes are read as people type them", () => {
  const typed = ["1x3x224x?", "1 X 3 X 224 X ?", "1×3×224×-1", "[1,3,224,-1]", "(1, 3, 224, None,)", "1,3,224,?"];
  for (const text of [...typed, "\uFEFF [1,\t3,\r\n224, null]\r\n"]) {
    assert.deepEqual(Shape.parse(text).dims, [1, 3, 224, null], text);
  }
  assert.deepEqual(Shape.parse("Nx3xHxW").dims, ["N", 3, "H", "W"]);
  assert.deepEqual(Shape.parse("batch x 3").dims, ["batch", 3]);
  assert.deepEqual(Shape.parse("[größe, max(a, b)]").dims, ["größe", "max(a, b)"]);
  for (const text of ["", "box1", "1x", "[1, 2", "[1 2]", "[1.5]", "[-2]", "[1,,2]"]) {
    refuses(() => Shape.parse(text), "INVALID_ARGUMENT");
  }
});

// Users store these, so every later release must read each of them to the same values.
test("the printed form of the first release", () => {
  const stored = {
    "?": null,
    "[]": [],
    "[2, ?, seq]": [2, null, 7],
    "[floor((h + 31)/32), 100 - h, 3*(h - 2)*(seq - 2)]": [2, 60, 570],
    "[min(h, 8), max(h, seq), broadcast(h, one), scale(h, 7, 10)]": [8, 40, 40, 28],
    "[if(h >= 8, seq, 2), h != seq]": [7, 1],
    '["batch size", 2*p2o.DynamicDimension.0, "a\\"\\x0a"]': [3, 10, 9],
  };
  const sizes = { seq: 7, h: 40, one: 1, "batch size": 3, "p2o.DynamicDimension.0": 5, 'a"\n': 9 };
  for (const [text, dims] of Object.entries(stored)) {
    assert.equal(String(Shape.parse(text)), text);
    assert.deepEqual(Shape.parse(text).substitute(sizes).dims, dims);
  }
});

test("a shape survives JSON, and prints readably", () => {
  for (const shape of [new Shape([2, null, "seq"]), Shape.unknown()]) {
    assert.ok(new Shape(JSON.parse(JSON.stringify(shape))).equals(shape));
  }
  assert.equal(inspect({ shape: new Shape([2, null, "seq"]) }), "{ shape: Shape [2, ?, seq] }");
});

test("merge keeps all that both know, and refuses a conflict", () => {
  assert.equal(String(new Shape([2, null, "n"]).merge([null, "m", 5])), "[2, m, 5]");
  assert.equal(String(Shape.unknown().merge([2])), "[2]");
  assert.equal(new Shape(["n"]).isCompatibleWith(["m"]), true);
  assert.equal(new Shape(["n", "n"]).isCompatibleWith([2, 3]), false);
  assert.equal(new Shape(["2*n"]).isCompatibleWith([7]), false);
  refuses(() => new Shape([2, 3]).merge([2, 4]), "SHAPE_MISMATCH", /\[2, 3\] and \[2, 4\].*axis 1/);
  assert.equal(new Shape(["a + b"]).equals(["b + a"]), true);
  assert.equal(new Shape([2]).equals([null]), false);
});

test("broadcast, reshape, transpose and rearrange take formulas", () => {
  assert.equal(String(new Shape(["n", 1]).broadcast(["m", 4])), "[broadcast(m, n), 4]");
  assert.equal(String(new Shape(["b", "h", "w", 8]).reshape(["b", -1, 2])), "[b, 4*h*w, 2]");
  assert.equal(String(new Shape(["b", 3, null]).transpose([-1, 0, 1])), "[?, b, 3]");
  assert.equal(String(Shape.unknown().transpose([1, 0])), "[?, ?]");
  assert.equal(String(new Shape(["b", "2*h", "w"]).rearrange("b (h p) w -> b h (p w)", { p: 2 })), "[b, h, 2*w]");
  refuses(() => new Shape([3, 0, 4]).reshape([0, -1]), "SHAPE_MISMATCH");
  refuses(() => new Shape([7]).rearrange("(h p) -> h p", { p: 2 }), "SHAPE_MISMATCH", /6.*8/);
  refuses(() => new Shape([2, 3]).transpose([0, 0]), "INVALID_ARGUMENT");
});

test("a symbolic rearrange evaluates to the shape that moving the data gives", () => {
  const size = fc.integer({ min: 1, max: 4 });
  const pattern = "b (h p) ... c -> (b c) ... p 1 h";
  const property = fc.property(size, size, size, size, (b, h, p, c) => {
    const moved = rearrange({ data: new Uint8Array(b * h * p * 2 * c), shape: [b, h * p, 2, c] }, pattern, { p });
    const symbolic = new Shape(["b", "n", 2, "c"]).rearrange(pattern, { p: "k" });
    assert.deepEqual(symbolic.substitute({ b, n: h * p, c, k: p }).dims, moved.shape);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test("substitute takes sizes and formulas, all at once", () => {
  const shape = new Shape(["a", "b", "a - 5"]);
  assert.deepEqual(shape.substitute({ a: "b", b: "a", other: 1 }).dims, ["b", "a", "b - 5"]);
  assert.deepEqual(shape.substitute(new Map([["a", 2n]])).dims, [2, "b", null]);
  assert.deepEqual(new Shape(["__proto__"]).substitute(JSON.parse('{ "__proto__": 3 }')).dims, [3]);
  const many = Object.fromEntries(Array.from({ length: 200 }, (_, i) => [`n${i}`, i]));
  assert.deepEqual(new Shape(["n150"]).substitute(many).dims, [150]);
});

test("wrong arguments are refused", () => {
  for (const dims of [[Number.NaN], [1.5], [-2], [undefined], [{}], ["h +"], ["a, b"], ["a\0b"], [2 ** 53], "1x2", 3]) {
    refuses(() => new Shape(dims), "INVALID_ARGUMENT");
  }
  refuses(() => new Shape(), "INVALID_ARGUMENT");
  refuses(() => Shape.ones(65), "LIMIT_EXCEEDED");
  refuses(() => new Shape([1]).at(1), "INVALID_ARGUMENT");
  refuses(() => new Shape(["n"]).substitute({ n: 0.5 }), "INVALID_ARGUMENT");
});
