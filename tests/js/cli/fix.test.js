import assert from "node:assert/strict";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Graph } from "shapewright";
import { external, node, onnxModel, zeros } from "../support/onnx.js";
import { feed, openSession } from "../support/onnxruntime.js";
import { scratchFolder } from "../support/scratch.js";
import { tfliteModel } from "../support/tflite.js";
import { shapewright } from "./run.js";

const adding = (w) =>
  onnxModel({ inputs: { x: ["batch", "n"] }, initializers: { w }, nodes: [node("Add", ["x", "w"], "y")] });
const large = adding(zeros([1_500_000]));
const withData = {
  "m.onnx": adding(external("float32", [2], { location: "data/w.bin" })),
  "data/w.bin": new Uint8Array(Float32Array.of(5, 6).buffer),
};
const listing = (folder) => readdirSync(folder, { recursive: true }).sort();

test("fix writes what save gives, in place too, keeping the file's mode and links to it", (t) => {
  const folder = scratchFolder(t, { "m.onnx": large });
  const path = join(folder, "m.onnx");
  chmodSync(path, 0o640);
  symlinkSync("m.onnx", join(folder, "link"));
  assert.equal(shapewright(folder, "fix", "m.onnx", "--dim", "batch=2", "-o", "link").status, 0);
  assert.ok(readFileSync(path).equals(Graph.load(large, { dims: { batch: 2 } }).save()));
  assert.equal(statSync(path).mode & 0o777, 0o640);
  assert.ok(lstatSync(join(folder, "link")).isSymbolicLink());
  assert.deepEqual(listing(folder), ["link", "m.onnx"]);
});

test("a fix that fails leaves everything as it was", (t) => {
  const other = { "old.onnx": "old", "m.tflite": tfliteModel({ inputs: { x: [1] } }), "taken/data/w.bin": "12345678" };
  const folder = scratchFolder(t, { ...withData, ...other });
  const before = listing(folder);
  const cases = [
    [1, "m.onnx", "--dim", "n=3", "-o", "old.onnx"],
    [2, "m.tflite", "-o", "old.onnx"],
    [2, "m.onnx", "-o", "data"],
    [2, "m.onnx", "-o", "data/w.bin"],
    [2, "m.onnx", "-o", "taken/m.onnx"],
    [2, "m.onnx", "-o", "old.onnx/m.onnx"],
  ];
  for (const [status, ...args] of cases) {
    assert.equal(shapewright(folder, "fix", ...args).status, status, args.join(" "));
    assert.deepEqual(listing(folder), before);
  }
  for (const [path, content] of Object.entries({ ...withData, ...other })) {
    assert.ok(readFileSync(join(folder, path)).equals(Buffer.from(content)), path);
  }
});

test("external data stays reachable from another folder, and fixing twice works", async (t) => {
  const folder = scratchFolder(t, withData);
  const fix = () => JSON.parse(shapewright(folder, "fix", "m.onnx", "-i", "1x2", "-o", "out/m.onnx", "--json").stdout);
  assert.deepEqual(fix().copied, [join(folder, "out/data/w.bin")]);
  assert.deepEqual(fix().copied, []);
  const session = await openSession(join(folder, "out/m.onnx"));
  assert.deepEqual([...(await session.run({ x: feed("float32", [1, 2]) })).y.data], [5, 6]);
});

test("external data outside the model's folder is reported, not copied", (t) => {
  const model = adding(external("float32", [2], { location: "../secret.bin" }));
  const folder = scratchFolder(t, { "in/m.onnx": model, "secret.bin": "12345678" });
  assert.match(shapewright(folder, "fix", "in", "-o", "a/b/m.onnx").stdout, /warning: .*secret\.bin/);
  assert.deepEqual(listing(join(folder, "a")), ["b", join("b", "m.onnx")]);
});
