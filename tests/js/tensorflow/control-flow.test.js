import {
  call,
  condV1,
  condV2,
  constant,
  float,
  fn,
  input,
  int64,
  op,
  pack,
  shape,
  sizeOf,
  type,
  types,
  whileV1,
  whileV2,
  zeros,
} from "../support/tensorflow.js";
import { table } from "./table.js";

const x = () => input(["n", "t", 8]);
const flag = () => input([], "bool");
const using = (tensor, build) => build(tensor);
const unary = (body) => fn(["float32"], ["float32"], body);
const doubled = (a) => op.ConcatV2(a, a, 2, { N: 2 });
const floats = { dtype: type("float32") };
const elements = { element_dtype: type("float32") };
const variable = (dims) => op.VarHandleOp({ ...floats, shape: shape(dims), shared_name: "v" });

table("functions", [
  [
    "nested",
    call(
      unary((a) => call(unary(doubled), doubled(a))),
      x(),
    ),
    "float32[n, t, 32]",
  ],
  ["one function at two shapes", using(unary(doubled), (f) => call(f, call(f, x()))), "float32[n, t, 32]"],
  [
    "outputs by name",
    call(
      fn(["float32"], ["int32", "float32"], (a) =>
        using(op.TopKV2(a, 3), (top) => [top.out(1, "indices:0"), top.out(0, "values:0")]),
      ),
      x(),
    ),
    "int32[n, t, 3]",
    "float32[n, t, 3]",
  ],
  [
    "values pass through",
    op.Fill(
      call(
        fn(["float32"], ["int32"], (a) => op.Shape(a)),
        x(),
      ),
      0,
    ),
    "int32[n, t, 8]",
  ],
  [
    "a variable as argument",
    call(
      fn(["float32", "resource"], ["float32"], (a, v) => op.BatchMatMulV2(a, op.ReadVariableOp(v, floats))),
      x(),
      variable([8, 5]),
    ),
    "float32[n, t, 5]",
  ],
]);

table("variables", [
  ["reads", op.ReadVariableOp(variable([8, 5]), floats), "float32[8, 5]"],
  ["of a variable", op.Fill(op.VariableShape(variable([8, 5])), 0), "int32[8, 5]"],
  ["looks rows up", op.ResourceGather(variable([9, 5]), input(["n", "t"], "int32"), floats), "float32[n, t, 5]"],
  ["by reference", op.Identity(op.VariableV2({ ...floats, shape: shape([3]) })), "float32[3]"],
]);

const clip = (a) => op.Slice(a, [0, 0, 0], [-1, 10, -1]);
const pad = (a) => op.Pad(a, pack([0, 0], pack(0, op.Sub(10, sizeOf(a, 1))), [0, 0]));

for (const [style, cond] of Object.entries({ "Switch and Merge": condV1, If: condV2 })) {
  table(`conditions with ${style}`, [
    ["branches agree", cond(flag(), x(), op.Neg, op.Abs), "float32[n, t, 8]"],
    ["branches differ", cond(flag(), x(), doubled, op.Abs), "float32[n, t, ?]"],
    ["ranks differ", cond(flag(), x(), (a) => op.Sum(a, 0), op.Abs), "float32*"],
    ["a constant decides", cond(constant("bool", true), x(), doubled, op.Abs), "float32[n, t, 16]"],
    [
      "the other branch could not run",
      cond(constant("bool", false), x(), (a) => op.Mul(a, op.Fill(pack(op.Sub(sizeOf(a, 2), 5)), float(0))), op.Abs),
      "float32[n, t, 8]",
    ],
    [
      "two sizes decide",
      using(x(), (a) =>
        cond(op.LogicalAnd(op.Greater(sizeOf(a, 1), 10), op.Greater(sizeOf(a, 0), 1)), a, doubled, op.Abs),
      ),
      "float32[n, t, 8 + 8 * (t > 10 && n > 1)]",
    ],
    [
      "sizes decide at two levels",
      using(x(), (a) =>
        cond(op.Greater(sizeOf(a, 1), 15), a, doubled, (b) => cond(op.Greater(sizeOf(b, 0), 2), b, doubled, op.Abs)),
      ),
      "float32[n, t, 8 + 8 * (t > 15 || n > 2)]",
    ],
    ["pads or clips", using(x(), (a) => cond(op.Greater(sizeOf(a, 1), 10), a, clip, pad)), "float32[n, 10, 8]"],
    [
      "a size decides",
      using(x(), (a) => cond(op.Greater(sizeOf(a, 1), 10), a, doubled, op.Abs)),
      "float32[n, t, 8 + 8 * (t > 10)]",
    ],
    [
      "nested",
      cond(flag(), x(), (a) => cond(op.Less(op.Sum(a, [0, 1, 2]), float(0)), a, doubled, doubled), doubled),
      "float32[n, t, 16]",
    ],
  ]);
}

const choose = (index, ...branches) =>
  op.Case(index, x(), { Tin: types("float32"), Tout: types("float32"), branches: branches.map(unary) });

table("cases", [
  ["any branch", choose(input([], "int32"), op.Neg, doubled, op.Abs), "float32[n, t, ?]"],
  ["a constant index", choose(1, op.Neg, doubled, op.Abs), "float32[n, t, 16]"],
  ["out of range takes the last", choose(-1, op.Neg, op.Abs, doubled), "float32[n, t, 16]"],
]);

for (const [style, loop] of Object.entries({ frames: whileV1, While: whileV2 })) {
  /** Applies `step` to `first` for i = 0, 1, ... up to `limit`. */
  const repeat = (limit, dtype, first, step) =>
    loop(
      ["int32", "int32", dtype],
      [0, limit, first],
      (i, end) => op.Less(i, end),
      (i, end, state) => [op.AddV2(i, 1), end, step(state, i)],
    )[2];
  const grow = (a) =>
    op.Pad(a, [
      [0, 0],
      [0, 0],
      [0, 2],
    ]);
  const lastOf = (a) => op.StridedSlice(a, [0, -1], [0, 0], [1, 1], { ellipsis_mask: 1, end_mask: 2 });
  const count = () => sizeOf(input(["k"]), 0);
  const stack = (list) => op.TensorListStack(list, -1, elements);

  table(`loops with ${style}`, [
    ["keeps a shape", repeat(input([], "int32"), "float32", x(), (a) => op.Neg(a)), "float32[n, t, 8]"],
    ["grows a fixed number of times", repeat(3, "float32", x(), grow), "float32[n, t, 14]"],
    ["grows once for each row", repeat(count(), "float32", x(), grow), "float32[n, t, 8 + 2 * k]"],
    ["grows as data says", repeat(input([], "int32"), "float32", x(), grow), "float32[n, t, ?]"],
    [
      "appends its own last slice",
      repeat(count(), "float32", x(), (a) => op.ConcatV2(a, lastOf(a), 2, { N: 2 })),
      "float32[n, t, 8 + k]",
    ],
    [
      "grows a list by writing past its end",
      stack(
        repeat(count(), "variant", op.TensorListReserve(-1, 0, elements), (list, i) =>
          op.TensorListSetItem(list, i, zeros(3), { resize_if_index_out_of_bounds: true }),
        ),
      ),
      "float32[k, 3]",
    ],
    ["never runs", repeat(0, "float32", x(), grow), "float32[n, t, 8]"],
    ["nested", repeat(2, "float32", x(), (a) => repeat(3, "float32", a, grow)), "float32[n, t, 20]"],
    ["of a counter", op.Fill(pack(repeat(count(), "int32", 1, (sum) => op.AddV2(sum, 2))), 0), "int32[1 + 2 * k]"],
    [
      "fills a reserved list",
      stack(
        repeat(count(), "variant", op.TensorListReserve(-1, count(), elements), (list, i) =>
          op.TensorListSetItem(list, i, zeros(2, 3)),
        ),
      ),
      "float32[k, 2, 3]",
    ],
    [
      "appends to a list",
      stack(
        repeat(count(), "variant", op.EmptyTensorList(-1, -1, elements), (list) =>
          op.TensorListPushBack(list, zeros(3)),
        ),
      ),
      "float32[k, 3]",
    ],
  ]);
}

const list = () => op.TensorListFromTensor(x(), -1);
const stacked = (handle) => op.TensorListStack(handle, -1, elements);

table("tensor lists", [
  ["round trip", stacked(list()), "float32[n, t, 8]"],
  ["one item", op.TensorListGetItem(list(), 0, -1, elements), "float32[t, 8]"],
  ["some items", op.TensorListGather(list(), [0, 0, 0], -1, elements), "float32[3, t, 8]"],
  ["the last item", op.TensorListPopBack(list(), -1, elements).out(1), "float32[t, 8]"],
  [
    "after a pop",
    stacked(op.TensorListPopBack(op.TensorListPushBack(list(), input(["t", 8])), -1, elements)),
    "float32[n, t, 8]",
  ],
  ["never written", stacked(op.TensorListReserve([2, 3], 4, elements)), "float32[4, 2, 3]"],
  ["resized", stacked(op.TensorListResize(list(), 1)), "float32[1, t, 8]"],
  ["scattered", stacked(op.TensorListScatterV2(input([2, "t"]), [1, 0], -1, -1)), "float32[2, t]"],
  ["joins rows", op.TensorListConcatV2(list(), -1, int64([]), elements), "float32[n * t, 8]", "int64[n]"],
  [
    "split unevenly",
    op.TensorListGetItem(op.TensorListSplit(input([5, "t"]), -1, int64([2, 3])), input([], "int32"), -1, elements),
    "float32[?, t]",
  ],
  ["of the length", op.Fill(pack(op.TensorListLength(list())), 0), "int32[n]"],
]);

/** Makes a TensorArray, applies `write(handle, flow)`, and returns `read(handle, flow)`. */
function array(size, write, read, attributes = {}) {
  const handle = op.TensorArrayV3(size, { ...floats, ...attributes });
  return read(handle, write(handle, handle.out(1)));
}
const writeTwo = (first, second) => (handle, flow) =>
  op.TensorArrayWriteV3(handle, 1, second, op.TensorArrayWriteV3(handle, 0, first, flow));
const readAll = (handle, flow) =>
  op.TensorArrayGatherV3(handle, op.Range(0, op.TensorArraySizeV3(handle, flow), 1), flow, floats);
const fill = (limit) => (handle, first) =>
  whileV1(
    [],
    [0, first],
    (i, _, capture) => op.Less(i, capture(limit)),
    (i, flow, capture) => [op.AddV2(i, 1), op.TensorArrayWriteV3(capture(handle), i, zeros(3), flow)],
  )[1];

table("tensor arrays", [
  ["stacks", array(2, writeTwo(x(), x()), readAll), "float32[2, n, t, 8]"],
  ["grows", array(0, writeTwo(x(), x()), readAll, { dynamic_size: true }), "float32[2, n, t, 8]"],
  [
    "joins",
    array(2, writeTwo(x(), x()), (handle, flow) => op.TensorArrayConcatV3(handle, flow, floats)),
    "float32[2 * n, t, 8]",
    "int64[2]",
  ],
  [
    "items differ",
    array(2, writeTwo(zeros(2, 3), zeros(4, 3)), (handle, flow) =>
      op.TensorArrayReadV3(handle, input([], "int32"), flow, floats),
    ),
    "float32[?, 3]",
  ],
  [
    "unstacks",
    array(
      2,
      (handle, flow) => op.TensorArrayScatterV3(handle, [0, 1], input([2, "t"]), flow),
      (handle, flow) => op.TensorArrayReadV3(handle, 0, flow, floats),
    ),
    "float32[t]",
  ],
  ["filled in a loop", using(sizeOf(x(), 1), (t) => array(t, fill(t), readAll)), "float32[t, 3]"],
]);
