import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import { fromPixels, reshape, Tensor, toPixels, transpose } from "shapewright/layout";
import { assertRefused, counting } from "./reference.js";

test("a Tensor holds a copy, and gives copies", () => {
  const source = counting([2, 3], Int32Array);
  const tensor = Tensor.from(source);
  source.data.fill(9);
  tensor.toArray().fill(8);
  assert.deepEqual([tensor.dtype, tensor.shape, tensor.size], ["int32", [2, 3], 6]);
  assert.deepEqual(tensor.toArray(), counting([6], Int32Array).data);
  assert.deepEqual(Tensor.from(tensor).toArray(), tensor.toArray());
  assert.match(inspect(tensor), /^Tensor.*int32/s);
});

test("zeros are zeros even in reused memory", () => {
  Tensor.from(counting([1000])).dispose();
  assert.deepEqual(Tensor.zeros([10, 100]).toArray(), new Float32Array(1000));
  assert.deepEqual(Tensor.zeros([], "int64").toArray(), BigInt64Array.of(0n));
  assert.equal(Tensor.zeros([2], "float16").toArray().byteLength, 4);
  assertRefused(() => Tensor.zeros([2], "float"), "INVALID_ARGUMENT", /float32/);
  assertRefused(() => Tensor.zeros([2 ** 20, 2 ** 20]), "LIMIT_EXCEEDED", /4 GiB/);
});

test("borrow reads and writes in place", () => {
  const tensor = Tensor.zeros([2, 2]);
  tensor.borrow((view) => view.set([1, 2, 3, 4]));
  assert.deepEqual([...transpose(tensor).data], [1, 3, 2, 4]);
  tensor.borrow((data) => void transpose({ data, shape: [2, 2] }, [1, 0], { out: tensor }));
  assert.equal(
    tensor.borrow((view) => view.join()),
    "1,3,2,4",
  );
});

test("a borrowed view cannot detach, be freed or be returned", async () => {
  const tensor = Tensor.from(counting([4]));
  const strain = (view) => {
    assertRefused(() => Tensor.zeros([2 ** 26]), "LIMIT_EXCEEDED", /borrow/);
    assertRefused(() => tensor.dispose(), "INVALID_ARGUMENT", /borrowed/);
    assert.equal(transpose(counting([1500, 1000])).data[1], 1000);
    assert.deepEqual([...view], [0, 1, 2, 3]);
  };
  tensor.borrow(strain);
  await tensor.borrow(async (view) => {
    await null;
    strain(view);
  });
  assertRefused(() => tensor.borrow((view) => view.subarray(1)), "INVALID_ARGUMENT", /copy/);
  assert.throws(() => tensor.borrow(() => assert.fail("inner")), /inner/);
  await assert.rejects(
    tensor.borrow(async () => assert.fail("inner")),
    /inner/,
  );
  Tensor.zeros([2 ** 26]).dispose();
  tensor.dispose();
});

test("calls that were made before the memory grew still work after it", () => {
  const tensor = counting([20, 30]);
  const before = transpose(tensor);
  Tensor.zeros([2 ** 27]).dispose();
  assert.deepEqual(transpose(tensor), before);
});

test("a disposed Tensor refuses every use", () => {
  const tensor = Tensor.zeros([1, 3, 1, 1]);
  const live = Tensor.zeros([1, 3, 1, 1]);
  tensor[Symbol.dispose]();
  tensor.dispose();
  assert.ok(tensor.isDisposed);
  for (const use of [
    () => tensor.toArray(),
    () => tensor.borrow(() => {}),
    () => transpose(tensor),
    () => transpose(live, [0, 1, 3, 2], { out: tensor }),
    () => reshape(tensor, [3]),
    () => Tensor.from(tensor),
    () => toPixels(tensor),
    () => fromPixels({ data: new Uint8Array(4), width: 1, height: 1 }, { out: tensor }),
  ]) {
    assertRefused(use, "INVALID_ARGUMENT", /disposed/);
  }
});
