import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import * as library from "shapewright";
import { listOps, opsPage } from "../../../scripts/list-ops.js";
import { root } from "../../../scripts/shell.js";
import { floats, node, onnxModel } from "../support/onnx.js";
import { scratchFolder } from "../support/scratch.js";
import { graphDef, input, op, toTfjs } from "../support/tensorflow.js";

const read = (path) => readFileSync(join(root, path), "utf8");
const inDocs = readdirSync(join(root, "docs"), { recursive: true }).filter((name) => name.endsWith(".md"));
const PAGES = ["README.md", "CONTRIBUTING.md", ...inDocs.map((name) => join("docs", name))];
const runNode = (script, cwd) => promisify(execFile)(process.execPath, [script], { cwd });
const oneLine = (text) => text.replace(/\s+/g, " ").trim();

/** A folder with the models that the examples open, from which packages resolve as they do for the tests. */
function readersFolder(t) {
  const nodes = [
    node("MaxPool", ["image"], "half", { kernel_shape: [1, 1], strides: [2, 2] }),
    node("Resize", ["half", "", "twice"], "up"),
    node("Add", ["image", "up"], "mask"),
  ];
  const window = { ksize: [1, 2, 2, 1], strides: [1, 2, 2, 1], padding: "SAME" };
  const pooled = op.MaxPool(input([-1, -1, -1, 3]).named("image"), window);
  const folder = scratchFolder(t, {
    "model.onnx": onnxModel({
      inputs: { image: ["n", 3, "y", "x"] },
      initializers: { twice: floats(1, 1, 2, 2) },
      nodes,
    }),
    "web_model/model.json": JSON.stringify(toTfjs(graphDef(pooled)).model),
  });
  symlinkSync(join(root, "docs"), join(folder, "docs"));
  symlinkSync(join(root, "tests/node_modules"), join(folder, "node_modules"));
  return folder;
}

/** The comment after each `console.log`, on its line or on the lines that follow. */
function promisedOutput(code) {
  const comments = code.matchAll(/console\.log\(.*\);(?: \/\/ (.*)|((?:\n *\/\/ .*)+))/g);
  return [...comments].map(([, inline, below]) => oneLine(inline ?? below.replaceAll(/\n *\/\//g, "")));
}

for (const page of PAGES) {
  for (const [index, [, code]] of [...read(page).matchAll(/^```js\n(.*?)^```/gms)].entries()) {
    test(`${page}: example ${index + 1} runs and prints what it says`, async (t) => {
      const folder = readersFolder(t);
      writeFileSync(join(folder, "example.mjs"), code);
      const printed = (await runNode("example.mjs", folder)).stdout.split("\n").map(oneLine);
      const promised = promisedOutput(code);
      assert.deepEqual(
        printed.filter((line) => promised.includes(line)),
        promised,
        printed.join("\n"),
      );
    });
  }
}

test("links between pages lead somewhere", () => {
  const broken = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\w\]\((?!https?:)([^)#]+)/g)]
      .filter(([, target]) => !existsSync(join(root, dirname(page), target)))
      .map(([, target]) => `${page}: ${target}`),
  );
  assert.deepEqual(broken, []);
});

test("the tour that npm start runs shows shapes, the failing size and a transpose", async () => {
  const { stdout } = await runNode("docs/examples/tour.js", root);
  assert.match(stdout, /floor\(\(height \+ 31\)\/32\).*704 and 733.*0 3 6 9 12/s);
});

test("the list of ops is that of the op tables", () => {
  assert.equal(readFileSync(opsPage, "utf8"), listOps(), "run node scripts/list-ops.js");
});

test("every public name is in the API reference", () => {
  const types = ["index", "layout", "graph/types"].map((name) => read(`dist/types/${name}.d.ts`)).join("");
  const exported = [...types.matchAll(/^export (?:type )?\{(.*?)\}|^export (?:interface|type) (\w+)/gms)].flatMap(
    ([, list, name]) => name ?? list.match(/\w+(?=\s*(,|$))/g),
  );
  const declared = ["graph/graph", "shape/shape", "layout/tensor"]
    .map((name) => read(`dist/types/${name}.d.ts`))
    .join("");
  const members = [library.Graph, library.Shape, library.Tensor]
    .flatMap((type) => [...Object.getOwnPropertyNames(type), ...Object.getOwnPropertyNames(type.prototype)])
    .filter((name) => name !== "constructor" && new RegExp(`^ +(static |get )?${name}[(<]`, "m").test(declared));
  assert.ok(exported.length > 30 && members.length > 40);
  const code = read("docs/api.md")
    .match(/`[^`\n]+`/g)
    .join(" ");
  assert.deepEqual(
    [...exported, ...members].filter((name) => !new RegExp(`\\b${name}\\b`).test(code)),
    [],
  );
});
