import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { Graph } from "shapewright";
import { external, node, onnxModel } from "../support/onnx.js";
import { needsSideFile, SIDE_FILE, selfContained, shapeOfY } from "./models.js";

/** Answers each path with its bytes or its handler, and keeps the addresses that were asked for. */
async function serve(t, routes) {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    const route = routes[request.url.split("?")[0]];
    if (typeof route === "function") route(response);
    else response.writeHead(route ? 200 : 404).end(route);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return { asked, origin: `http://127.0.0.1:${server.address().port}` };
}

test("a Blob, a File, a Response, a data URL and plain bytes all open", async () => {
  const bytes = selfContained();
  const dataUrl = `data:;base64,${Buffer.from(bytes).toString("base64")}`;
  for (const where of [new Blob([bytes]), new File([bytes], "m.txt"), new Response(bytes), dataUrl, bytes]) {
    assert.deepEqual(shapeOfY(await Graph.open(where)), [8, 3]);
  }
});

test("a read that spans two pieces of a large Blob is whole", async () => {
  assert.deepEqual(shapeOfY(await Graph.open(new Blob([selfContained(2 ** 26 - 2)]))), [8, 3]);
});

test("a list of Files is a model with its side files", async () => {
  const files = [new File([SIDE_FILE], "w.bin"), new File([needsSideFile("data/w.bin")], "m.onnx")];
  assert.deepEqual(shapeOfY(await Graph.open(files)), [8, 3]);
  await assert.rejects(Graph.open([]), { code: "NOT_FOUND" });
});

test("side files are fetched from beside the address, with its query", async (t) => {
  const { asked, origin } = await serve(t, {
    "/v1/m.onnx": (response) => response.writeHead(302, { location: "/store/4f2a" }).end(),
    "/store/4f2a": needsSideFile("w #1.bin"),
    "/v1/w%20%231.bin": SIDE_FILE,
  });
  assert.deepEqual(shapeOfY(await Graph.open(`${origin}/v1/m.onnx?key=1`)), [8, 3]);
  assert.deepEqual(asked, ["/v1/m.onnx?key=1", "/store/4f2a", "/v1/w%20%231.bin?key=1"]);
});

test("a Response finds its side files too", async (t) => {
  const { origin } = await serve(t, { "/m.onnx": needsSideFile("w.bin"), "/w.bin": SIDE_FILE });
  const response = await fetch(`${origin}/m.onnx`);
  assert.deepEqual(shapeOfY(await Graph.open(response)), [8, 3]);
  await assert.rejects(Graph.open(response), { code: "INVALID_ARGUMENT", message: /already been read/ });
});

test("weights that no shape needs are not fetched", async (t) => {
  const initializers = { w: external("float32", [1000, 1000], { location: "w.bin" }) };
  const model = onnxModel({ inputs: { x: [1, 1000] }, initializers, nodes: [node("MatMul", ["x", "w"], "y")] });
  const { asked, origin } = await serve(t, { "/m.onnx": model });
  assert.deepEqual(shapeOfY(await Graph.open(new URL("/m.onnx", origin))), [1, 1000]);
  assert.deepEqual(asked, ["/m.onnx"]);
});

test("a path inside a model never leaves the model's folder on a server", async (t) => {
  const routes = { "/secret.bin": SIDE_FILE };
  const { asked, origin } = await serve(t, routes);
  for (const location of ["../secret.bin", "/secret.bin", "%2e%2e/secret.bin", `${origin}/secret.bin`]) {
    routes["/models/m.onnx"] = needsSideFile(location);
    assert.deepEqual(shapeOfY(await Graph.open(`${origin}/models/m.onnx`)), [null, null]);
  }
  assert.ok(asked.every((path) => path.startsWith("/models/")));
});

test("a missing side file is a warning, even if the server answers with a page", async (t) => {
  const page = (response) => response.writeHead(200, { "content-type": "text/html" }).end("<html>".repeat(10));
  for (const routes of [{}, { "/w.bin": page }]) {
    const { origin } = await serve(t, { "/m.onnx": needsSideFile("w.bin"), ...routes });
    const graph = await Graph.open(`${origin}/m.onnx`);
    assert.deepEqual(shapeOfY(graph), [null, null]);
    assert.match(graph.diagnostics[0].message, /w\.bin/);
  }
});

test("a failed download names the address and the status, but not the query", async (t) => {
  const { origin } = await serve(t, {
    "/m.onnx": needsSideFile("w.bin"),
    "/w.bin": (response) => response.writeHead(500).end(),
    "/cut.onnx": (response) => response.writeHead(200, { "content-length": 99 }).write("x", () => response.destroy()),
  });
  await assert.rejects(Graph.open(`${origin}/absent?token=1`), { code: "NOT_FOUND", message: /absent": .*404/ });
  await assert.rejects(Graph.open(`${origin}/m.onnx`), { message: /w\.bin.*500/ });
  await assert.rejects(Graph.open(`${origin}/cut.onnx`), { name: "ShapewrightError" });
});
