import assert from "node:assert/strict";
import { appendFileSync, mkdtempSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, test } from "node:test";
import protobuf from "protobufjs";
import { external, node, onnxModel } from "../../js/support/onnx.js";
import * as tflite from "../../js/support/tflite.js";
import { needsChromium } from "../support/browser.js";
import { dropFile, expectText, useDemo } from "../support/demo.js";
import { pickFiles, row, search, sizeField, verdict } from "../support/model-view.js";

const relu = onnxModel({ inputs: { x: ["n", 3] }, nodes: [node("Relu", ["x"], "y")], outputs: ["y"] });
const sizeOf = (page, name) => row(page, name).locator("td").last();

describe("opening a model", needsChromium, () => {
  const visit = useDemo();

  test("a dropped file opens, in a worker", async () => {
    const page = await visit("#model");
    await dropFile(page, "dropped.onnx", relu);
    await expectText(sizeOf(page, "y"), "[1, 3]");
    await expectText(page.locator("h1"), "dropped.onnx");
    assert.ok(page.workers().some((worker) => worker.url().includes("service")));
  });

  test("sizes that depend on one another start out at values that work", async () => {
    const page = await visit("#model");
    const inputs = { ids: [1, "seq"], mask: [1, "total"], cache: [1, "past"] };
    const nodes = [
      node("Concat", ["cache", "ids"], "all", { axis: 1 }),
      node("Concat", ["all", "mask"], "y", { axis: 0 }),
    ];
    await dropFile(page, "decoder.onnx", onnxModel({ inputs, nodes, outputs: ["y"] }));
    await expectText(sizeOf(page, "y"), "[2, 128]");
  });

  test("side files are read: ONNX external data, and TF.js shards", async () => {
    const page = await visit("#model");
    const initializers = { target: external("int64", [2], { location: "target.bin" }) };
    const nodes = [node("Reshape", ["x", "target"], "y")];
    await pickFiles(page, {
      "target.bin": BigInt64Array.of(3n, 4n).buffer,
      "model.onnx": onnxModel({ inputs: { x: [2, 6] }, initializers, nodes, outputs: ["y"] }),
    });
    await expectText(sizeOf(page, "y"), "[3, 4]");
    await expectText(page.locator("h1"), "model.onnx");

    const shape = { dim: [{ size: "2" }, { size: "6" }] };
    const topology = [
      { name: "x", op: "Placeholder", attr: { dtype: { type: "DT_FLOAT" }, shape: { shape } } },
      { name: "target", op: "Const", attr: { dtype: { type: "DT_INT32" }, value: { tensor: { dtype: "DT_INT32" } } } },
      { name: "y", op: "Reshape", input: ["x", "target"] },
    ];
    const weightsManifest = [{ paths: ["shard1.bin"], weights: [{ name: "target", shape: [2], dtype: "int32" }] }];
    await pickFiles(page, {
      "shard1.bin": Int32Array.of(4, 3).buffer,
      "model.json": JSON.stringify({ format: "graph-model", modelTopology: { node: topology }, weightsManifest }),
    });
    await expectText(page.locator(".ends li").last(), /\[4, 3\]/);
    await expectText(page.locator(".model-title .hint"), /^TF\.js/);
  });

  test("a TFLite model opens", async () => {
    const page = await visit("#model");
    const model = tflite.tfliteModel({
      inputs: { x: tflite.typed("float32", [2, 5]) },

      nodes: [tflite.node("TRANSPOSE", ["x", tflite.ints(1, 0)], "y")],
      outputs: ["y"],
    });
    await pickFiles(page, { "flip.tflite": model });
    await expectText(sizeOf(page, "y"), "[5, 2]");
    await row(page, "y").click();
    await page.getByRole("link", { name: "Open in the playground" }).waitFor();
  });

  test("a file that is no model gets the library's message, and the open model keeps working", async () => {
    const page = await visit("#model");
    await pickFiles(page, { "good.onnx": relu });
    await expectText(sizeOf(page, "y"), "[1, 3]");
    await pickFiles(page, { "page.onnx": "<!doctype html><html></html>" });
    await expectText(page.getByRole("alert"), /HTML/);
    await sizeField(page, "n").fill("9");
    await expectText(sizeOf(page, "y"), "[9, 3]");
  });

  test("sizes are not said to work when an unknown op hides part of the model", async () => {
    const page = await visit("#model");
    const nodes = [node("Mystery", ["x"], "y"), node("Add", ["x", "y"], "z")];
    await pickFiles(page, { "unknown.onnx": onnxModel({ inputs: { x: ["n"] }, nodes, outputs: ["z"] }) });
    await expectText(verdict(page), /not everything could be checked.*Mystery/);
    await expectText(sizeOf(page, "y"), "unknown rank");
  });

  test("names from a model stay text", async () => {
    const page = await visit("#model");
    const name = '<img src=x onerror="document.title=1">';
    const nodes = [node("Add", ["__proto__", "b"], name, {}, name)];
    const model = onnxModel({ inputs: { ["__proto__"]: ["constructor"], b: [4] }, nodes, outputs: [name] });
    await pickFiles(page, { [`${name}.onnx`]: model });
    await sizeField(page, "constructor").fill("3");
    await expectText(page.locator("tr.failing td:first-child"), name);
    await expectText(page.locator(".vertex.failing span"), name);
    await expectText(page.locator(".constraint .link"), name);
    await expectText(verdict(page), /<img src=x onerror=/);
    assert.equal(await page.locator("main img").count(), 0);
    assert.match(await page.title(), /shapewright/);
  });

  test("the table holds only the rows in view, and searches them all", async () => {
    const page = await visit("#model");
    const nodes = Array.from({ length: 5000 }, (_, index) => node("Relu", [`t${index}`], `t${index + 1}`));
    await pickFiles(page, { "chain.onnx": onnxModel({ inputs: { t0: [2] }, nodes, outputs: ["t5000"] }) });
    await expectText(page.locator(".tensors [role=status]"), "5,001");
    await page.getByRole("grid").evaluate((table) => table.scrollTo(0, table.scrollHeight));
    await expectText(page.locator("tbody tr:last-child td:first-child"), "t5000");
    assert.ok((await page.locator("tbody tr").count()) < 30);
    await search(page, "t2718");
    await expectText(page.locator("tbody td:first-child"), "t2718");
  });

  test("a 400 MB file opens with progress, and the page's own thread never reads it", async (t) => {
    const folder = mkdtempSync(join(tmpdir(), "shapewright-"));
    t.after(() => rmSync(folder, { recursive: true }));
    const path = join(folder, "large.onnx");
    const [docStringTag, length] = [0x32, 400e6];
    writeFileSync(path, relu);
    appendFileSync(path, protobuf.Writer.create().uint32(docStringTag).uint32(length).finish());
    truncateSync(path, statSync(path).size + length);

    const page = await visit("#model");
    const stages = await page.evaluateHandle(() => {
      for (const method of ["arrayBuffer", "bytes", "slice", "stream", "text"]) Blob.prototype[method] = undefined;
      const seen = new Set();
      const observer = new MutationObserver(() => seen.add(document.querySelector("progress + p")?.textContent));
      observer.observe(document.body, { subtree: true, childList: true, characterData: true });
      return seen;
    });
    await page.setInputFiles("[name=model]", path);
    await expectText(sizeOf(page, "y"), "[1, 3]");
    assert.match(await stages.evaluate((seen) => [...seen].join()), /Reading 400 MB/);
    await expectText(page.locator("progress"), []);
  });
});
