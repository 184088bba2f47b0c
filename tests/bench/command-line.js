// Each command from start to exit, on models of three sizes, beside a Node that does nothing.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "../../scripts/shell.js";
import { mixer } from "./mixer.js";
import { growthTable } from "./report.js";
import { race } from "./timing.js";

const NODE_COUNTS = [10, 1000, 10_000];
const COMMANDS = [
  "inspect model.onnx",
  "inspect model.onnx --all",
  "inspect model.onnx --all --json",
  "inspect model.onnx --explain /layers.1/input",
  "check model.onnx --input 1,8,64,64",
  "fix model.onnx --dim batch=1 -o fixed.onnx",
];

export default async function ({ quick }) {
  const cwd = mkdtempSync(join(tmpdir(), "shapewright-"));
  const node = (args) => () => execFileSync(process.execPath, args, { cwd, maxBuffer: Infinity });
  const contenders = {
    "an empty script": node(["--eval", ""]),
    ...Object.fromEntries(
      COMMANDS.map((line) => [`\`${line}\``, node([join(root, "dist/cli.js"), ...line.split(" ")])]),
    ),
  };
  const measured = [];
  for (const nodeCount of NODE_COUNTS) {
    writeFileSync(join(cwd, "model.onnx"), mixer(nodeCount));
    measured.push(await race(contenders, 0, quick ? 1 : 4));
  }
  rmSync(cwd, { recursive: true });
  return [growthTable("The command line, by the model's nodes", NODE_COUNTS, measured)];
}
