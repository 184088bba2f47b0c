import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { node, onnxModel, typed } from "../support/onnx.js";
import { scratchFolder } from "../support/scratch.js";
import { PROGRAM, shapewright } from "./run.js";

const INPUT = "in/image:0";
const files = {
  "m.onnx": onnxModel({
    inputs: { [INPUT]: ["batch", 3, "h", "w"] },
    nodes: [node("Relu", [INPUT], "active"), node("SpaceToDepth", ["active"], "blocks", { blocksize: 8 })],
  }),
};
const json = (...args) => JSON.parse(shapewright(...args, "--json").stdout);

test("inspect prints aligned inputs and outputs, and the constraints, with no colour in a pipe", (t) => {
  const { status, stdout } = shapewright(scratchFolder(t, files), "inspect", "m.onnx", "--dim", "batch=1,w=16");
  assert.equal(status, 0);
  assert.match(
    stdout,
    /^Inputs\n {2}in\/image:0 {2}float32 {2}\[1, 3, h, 16\]\n\nOutputs\n {2}blocks {6}float32 {2}\[1, 192, /,
  );
  assert.match(stdout, /Constraints\n {2}h must be a multiple of 8 {2}at blocks_node/);
  assert.ok(!stdout.includes("\x1b"));
});

test("shapes are accepted as people type them", (t) => {
  const folder = scratchFolder(t, files);
  const shapeFor = (input) => json(folder, "inspect", "m.onnx", "--input", input).inputs[0].shape;
  for (const input of [`${INPUT}=1,3,16,8`, `${INPUT} = [1, 3, 16, 8]`, `'${INPUT}=1x3x16x8'`, "1x3x16x8"]) {
    assert.deepEqual(shapeFor(input), [1, 3, 16, 8]);
  }
  assert.deepEqual(shapeFor(`${INPUT}=(1,3,?,?)`).map(Number.isInteger), [true, true, false, false]);
});

test("--value gives an input that decides a shape", (t) => {
  const inputs = { sizes: typed("int64", [2]), limit: typed("int64", []) };
  const nodes = [node("ConstantOfShape", ["sizes"], "y"), node("Range", ["limit", "limit", "limit"], "z")];
  const folder = scratchFolder(t, { "m.onnx": onnxModel({ inputs, nodes, outputs: ["y", "z"] }) });
  const { outputs } = json(folder, "inspect", "m.onnx", "--value", "sizes=[2, 3]", "--value", "limit=16000");
  assert.deepEqual(
    outputs.map(({ shape }) => shape),
    [[2, 3], [0]],
  );
});

test("--all lists every tensor, --filter some, and --explain traces an axis", (t) => {
  const folder = scratchFolder(t, files);
  const listed = (...flags) => json(folder, "inspect", "m.onnx", ...flags).tensors.map(({ name }) => name);
  assert.deepEqual(listed("--all"), [INPUT, "active", "blocks"]);
  assert.deepEqual(listed("--filter", "relu"), ["active"]);
  const { stdout } = shapewright(folder, "inspect", "m.onnx", "--explain", "blocks", "--axis", "2");
  assert.match(
    stdout,
    /Axis 2 of blocks is .*\n {2}input +in\/image:0 +axis 2 +h\n(.*\n)* {2}SpaceToDepth +blocks_node/,
  );
});

test("check exits with 0 if the sizes work and 1 if they do not", (t) => {
  const folder = scratchFolder(t, files);
  assert.equal(shapewright(folder, "check", "m.onnx", "--input", "1x3x16x8").status, 0);
  const { status, stdout } = shapewright(folder, "check", "m.onnx", "--input", "1x3x15x8");
  assert.equal(status, 1);
  assert.match(stdout, /^error: .*blocks_node/);
  const { ok, diagnostics } = json(folder, "check", "m.onnx", "--dim", "h=15");
  assert.deepEqual([ok, diagnostics[0].node], [false, "blocks_node"]);
});

test("other failures exit with 2 and say why in a line or two", (t) => {
  const folder = scratchFolder(t, { ...files, "lfs.onnx": "version https://git-lfs.github.com/spec/v1\nsize 1\n" });
  const cases = [
    [["inspect", "absent.onnx"], /no file or folder "absent.onnx"/],
    [["inspect", "lfs.onnx"], /Git LFS pointer/],
    [["inspect", "m.onnx", "--input", "x=1"], /in\/image:0/],
    [["inspect", "m.onnx", "--dim", "h=big"], /name=size/],
    [["inspekt"], /Did you mean inspect/],
    [["fix", "m.onnx"], /--output/],
  ];
  for (const [args, reason] of cases) {
    const { status, stdout, stderr } = shapewright(folder, ...args);
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, reason);
    assert.ok(stderr.split("\n").length <= 5, stderr);
  }
  assert.equal(json(folder, "check", "absent.onnx").error.code, "NOT_FOUND");
});

test("text from a model cannot control the terminal", (t) => {
  const name = "a\x1b[2J\r\x9b\u202eb";
  const model = onnxModel({ inputs: { [name]: [name] }, nodes: [node(name, [name], `${name}\nerror: forged`)] });
  const folder = scratchFolder(t, { "m.onnx": model });
  for (const flags of [["--all"], ["--json"], ["--input", "other=1"]]) {
    const { stdout, stderr } = shapewright(folder, "inspect", "m.onnx", ...flags);
    assert.doesNotMatch((stdout + stderr).replaceAll("\n", ""), /[\p{Cc}\u202e]/u);
    assert.doesNotMatch(stdout, /^error/m);
  }
  assert.equal(json(folder, "inspect", "m.onnx").inputs[0].name, name);
});

test("wide characters and very long names keep the columns aligned", (t) => {
  const inputs = { 画像: [1], abcdef: [1], ["n".repeat(100)]: [1] };
  const folder = scratchFolder(t, { "m.onnx": onnxModel({ inputs, outputs: [] }) });
  const lines = shapewright(folder, "inspect", "m.onnx").stdout.split("\n").slice(1, 5);
  const rest = "float32  [1]";
  assert.deepEqual(lines, [`  画像    ${rest}`, `  abcdef  ${rest}`, `  ${"n".repeat(100)}`, `          ${rest}`]);
});

test("a closed pipe is quiet", async (t) => {
  const nodes = Array.from({ length: 9000 }, (_, i) => node("Relu", [`t${i}`], `t${i + 1}`));
  const cwd = scratchFolder(t, { "m.onnx": onnxModel({ inputs: { t0: [1] }, nodes }) });
  const child = spawn(process.execPath, [PROGRAM, "inspect", "m.onnx", "--all"], { cwd });
  child.stdout.destroy();
  assert.deepEqual(await Promise.all([text(child.stderr), once(child, "exit")]), ["", [0, null]]);
});

test("--help has examples", () => {
  for (const command of [[], ["inspect"], ["check"], ["fix"]]) {
    const { status, stdout } = shapewright(".", ...command, "--help");
    assert.equal(status, 0);
    assert.match(stdout, /Examples:\n {2}shapewright /);
  }
});
