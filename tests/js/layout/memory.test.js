import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { freemem } from "node:os";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { inFreshProcess } from "./reference.js";

const MB = 2 ** 20;
const needsMemory = { skip: freemem() < 6000 * MB && "needs 6 GB of free memory" };

test("shapewright/layout is at most 50 kB gzipped", () => {
  const gzippedSize = (url) => {
    const source = readFileSync(url, "utf8");
    const imports = [...source.matchAll(/from ?"(\.\/[^"]+)"/g)].map(([, path]) => new URL(path, url));
    return imports.reduce((sum, imported) => sum + gzippedSize(imported), gzipSync(source).length);
  };
  const size = gzippedSize(new URL(import.meta.resolve("shapewright/layout")));
  assert.ok(size > 10_000 && size <= 50_000, `it is ${size} bytes`);
});

test("a tensor over 2 GiB is transposed in a heap of at most 32 MB", needsMemory, () => {
  const { wrong, heap } = inFreshProcess(({ transpose }, heapBytes) => {
    const [rows, columns] = [20_011, 27_001];
    const data = new Uint32Array(rows * columns);
    const marks = Array.from({ length: 5000 }, (_, i) => data.length - 1 - i * 108_061);
    for (const at of marks) data[at] = at;
    const result = transpose({ data, shape: [rows, columns] }).data;
    const isWrong = (at) => result[(at % columns) * rows + Math.floor(at / columns)] !== at;
    return { wrong: marks.filter(isWrong), heap: heapBytes() };
  });
  assert.deepEqual(wrong, []);
  assert.ok(heap <= 32 * MB, `the heap has ${heap} bytes`);
});

test("100,000 refusals and ever-new shapes leave memory flat", () => {
  const { before, after, refusals } = inFreshProcess(({ rearrange }, heapBytes) => {
    const data = new Float32Array(1);
    let refused = 0;
    const churn = (from, to) => {
      for (let i = from; i < to; i++) {
        if (i % 4 === 0) rearrange({ data, shape: [9, 9], stride: [0, 0] }, `a b${i} -> b${i} a`);
        try {
          rearrange({ data, shape: [1] }, `(a b${i}) -> a b${i}`, { a: 2 });
        } catch {
          refused++;
        }
      }
      gc();
      return { wasm: heapBytes(), js: process.memoryUsage().heapUsed };
    };
    churn(0, 2000);
    return { before: churn(2000, 4000), after: churn(4000, 100_000), refusals: refused };
  });
  assert.equal(refusals, 100_000);
  assert.equal(after.wasm, before.wasm);
  assert.ok(after.js - before.js < MB, `the JavaScript heap grew by ${after.js - before.js} bytes`);
});

test("forgotten Tensors are freed by the garbage collector", () => {
  const heap = inFreshProcess(async ({ Tensor }, heapBytes) => {
    for (let i = 0; i < 40; i++) {
      Tensor.zeros([2 ** 23], "uint8");
      gc();
      await new Promise((resolve) => setTimeout(resolve));
    }
    return heapBytes();
  });
  assert.ok(heap < 80 * MB, `the heap has ${heap} bytes`);
});

test("running out of wasm memory is an error, and the top of the memory works", needsMemory, () => {
  const { error, top, later } = inFreshProcess(({ Tensor, transpose }) => {
    const held = [];
    let refusal;
    for (let side = 2 ** 14; side >= 2; side /= 2) {
      try {
        while (true) held.push(Tensor.zeros([side, side], "uint8"));
      } catch ({ code, message }) {
        refusal = { code, message };
      }
    }
    const [input, out] = held.filter((tensor) => tensor.shape[0] === 2 ** 14).slice(-2);
    held[0].dispose();
    input.borrow((view) => view.set([1, 2, 3]));
    transpose(input, [1, 0], { out });
    return {
      error: refusal,
      top: out.borrow((view) => [0, 1, 2].map((row) => view[row * 2 ** 14])),
      later: [...transpose(Tensor.from({ data: Int8Array.of(1, 2, 3, 4), shape: [2, 2] })).data],
    };
  });
  assert.equal(error.code, "LIMIT_EXCEEDED");
  assert.match(error.message, /dispose/);
  assert.deepEqual(
    [top, later],
    [
      [1, 2, 3],
      [1, 3, 2, 4],
    ],
  );
});
