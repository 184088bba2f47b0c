// The time from a model's bytes to the shapes of its outputs, by format. If ONNX_PYTHON names a Python that has the
// onnx package, that package's native inference is timed on the same files.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Graph } from "shapewright";
import { mixer } from "./mixer.js";
import { chain, resnet, WRITERS } from "./networks.js";
import { duration, ratio } from "./report.js";
import { race } from "./timing.js";

const NATIVE = `
import sys, timeit, onnx.shape_inference
model = open(sys.argv[1], "rb").read()
print(1000 * min(timeit.repeat(lambda: onnx.shape_inference.infer_shapes(model, data_prop=True), number=1, repeat=3)))`;

const timePrintedBy = (program, args) =>
  Number(execFileSync(program, args, { encoding: "utf8", cwd: import.meta.dirname }));

function* models() {
  for (const format of ["ONNX", "GraphDef", "TFLite"]) yield ["ResNet-50", format, resnet(WRITERS[format]())];
  yield ["10,000 nodes with computed reshapes", "ONNX", mixer(10_000)];
  for (const [format, writer] of Object.entries(WRITERS))
    yield ["A chain of 100,000", format, chain(writer(), 100_000)];
}

function inferOutputs(bytes) {
  const graph = Graph.load(bytes);
  const { outputs, diagnostics } = graph;
  graph.dispose();
  if (diagnostics.length > 0 || outputs[0].shape.rank === null) throw new Error("the model was not fully inferred");
}

export default async function ({ quick }) {
  const folder = mkdtempSync(join(tmpdir(), "shapewright-"));
  const path = join(folder, "model");
  const python = process.env.ONNX_PYTHON;
  const rows = [];
  for (const [name, format, bytes] of models()) {
    writeFileSync(path, bytes);
    const { warm } = await race({ warm: () => inferOutputs(bytes) }, quick ? 100 : 700);
    const inNewProcess = () => timePrintedBy(process.execPath, ["first-result.js", "shapewright", path]);
    const cold = Math.min(...Array.from({ length: quick ? 1 : 3 }, inNewProcess));
    const native = python && format === "ONNX" && timePrintedBy(python, ["-c", NATIVE, path]);
    const size = `${(bytes.length / 1e6).toFixed(1)} MB`;
    const speed = `${Math.round(bytes.length / 1e3 / warm).toLocaleString("en")} MB/s`;
    const beside = native ? `${duration(native)} (${ratio(native / warm)})` : "";
    rows.push([name, format, size, duration(warm), speed, duration(cold), beside]);
  }
  rmSync(folder, { recursive: true });
  const columns = ["Model", "Format", "Size", "Graph.load", "Speed", "Import to first shapes", "onnx, native"];
  return [{ title: "From a model's bytes to its output shapes", columns, rows }];
}
