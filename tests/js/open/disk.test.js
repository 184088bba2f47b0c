import assert from "node:assert/strict";
import { appendFileSync, existsSync, readdirSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Graph } from "shapewright";
import { node, onnxModel, zeros } from "../support/onnx.js";
import { scratchFolder } from "../support/scratch.js";
import { needsSideFile, SIDE_FILE, selfContained, shapeOfY } from "./models.js";

const UNRESOLVED = [null, null];
const large = onnxModel({
  inputs: { x: [1] },
  initializers: { w: zeros([1 << 18]) },
  nodes: [node("Add", ["x", "w"], "y")],
});

test("a path, a file URL and a folder all open, whatever the file is called", async (t) => {
  const folder = scratchFolder(t, { "a b#1.onnx": selfContained(), "notes.txt": "", "._a b#1.onnx": "" });
  const path = join(folder, "a b#1.onnx");
  for (const where of [path, pathToFileURL(path), pathToFileURL(path).href, folder]) {
    assert.deepEqual(shapeOfY(await Graph.open(where)), [8, 3]);
  }
});

test("what cannot be opened is refused with the reason", async (t) => {
  const folder = scratchFolder(t, { "two/a.onnx": "", "two/b.tflite": "", "none/a.txt": "", "none/b.txt": "" });
  await assert.rejects(Graph.open(join(folder, "absent.onnx")), { code: "NOT_FOUND", message: /absent\.onnx/ });
  await assert.rejects(Graph.open(join(folder, "none")), { code: "NOT_FOUND", message: /holds no model/ });
  await assert.rejects(Graph.open(join(folder, "two")), { code: "INVALID_ARGUMENT", message: /"a.onnx", "b.tflite"/ });
  await assert.rejects(Graph.open(join(folder, "two/a.onnx")), { message: /empty/ });
  for (const where of [undefined, null, 3, {}, [1]])
    await assert.rejects(Graph.open(where), { code: "INVALID_ARGUMENT" });
});

test("side files are found beside the model, and the files option comes first", async (t) => {
  const folder = scratchFolder(t, { "m.onnx": needsSideFile("./data/w.bin"), "data/w.bin": SIDE_FILE });
  assert.deepEqual(shapeOfY(await Graph.open(folder)), [8, 3]);
  const files = { "data/w.bin": BigInt64Array.of(0n, 2n, 12n) };
  assert.deepEqual(shapeOfY(await Graph.open(folder, { files })), [2, 12]);
});

test("a path inside a model never leaves the model's folder", async (t) => {
  const outside = scratchFolder(t, { "secret.bin": SIDE_FILE });
  const secret = join(outside, "secret.bin");
  const fromSibling = `../${outside.split(/[/\\]/).at(-1)}/secret.bin`;
  const spellings = [secret, pathToFileURL(secret).href, fromSibling, `a/../${fromSibling}`, "link", "up/secret.bin"];
  for (const location of [...spellings, fromSibling.replaceAll("/", "\\")]) {
    const folder = scratchFolder(t, { "m.onnx": needsSideFile(location) });
    symlinkSync(secret, join(folder, "link"));
    symlinkSync(outside, join(folder, "up"));
    const graph = await Graph.open(join(folder, "m.onnx"));
    assert.deepEqual(shapeOfY(graph), UNRESOLVED, location);
    assert.equal(graph.diagnostics[0].severity, "warning");
  }
});

test("a model and its data may both be links into a download cache", async (t) => {
  const folder = scratchFolder(t, { "blobs/1": needsSideFile("m.data"), "blobs/2": SIDE_FILE, "snapshot/README": "" });
  symlinkSync("../blobs/1", join(folder, "snapshot/m.onnx"));
  symlinkSync("../blobs/2", join(folder, "snapshot/m.data"));
  assert.deepEqual(shapeOfY(await Graph.open(join(folder, "snapshot"))), [8, 3]);
});

test("a 5 GB model opens without being read", async (t) => {
  // The constant's offset is rewritten to lie past 4 GB, in a file that is one hole.
  const small = selfContained(4096);
  const far = 5_000_000_000;
  const head = Buffer.from(small.subarray(0, 4096));
  head.writeBigUInt64LE(BigInt(far), head.indexOf(Buffer.from(BigUint64Array.of(4096n).buffer)));
  const path = join(scratchFolder(t, { "huge.tflite": head }), "huge.tflite");
  truncateSync(path, far);
  appendFileSync(path, small.subarray(4096));

  const before = process.memoryUsage().rss;
  assert.deepEqual(shapeOfY(await Graph.open(path)), [8, 3]);
  assert.ok(process.memoryUsage().rss - before < 100e6);
});

test("an open graph holds no file descriptor", { skip: !existsSync("/dev/fd") }, async (t) => {
  const folder = scratchFolder(t, { "m.onnx": large });
  const before = readdirSync("/dev/fd").length;
  const graph = await Graph.open(folder);
  assert.ok(graph.save().length > large.length);
  assert.equal(readdirSync("/dev/fd").length, before);
});

test("a file that changed is noticed, not mixed into a saved model", async (t) => {
  const path = join(scratchFolder(t, { "m.onnx": large }), "m.onnx");
  const graph = await Graph.open(path);
  appendFileSync(path, "more");
  assert.throws(() => graph.save(), { name: "ShapewrightError", message: /has changed/ });
  assert.deepEqual(shapeOfY(graph), [1 << 18]);
});
