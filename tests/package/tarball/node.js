import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { describe, test } from "node:test";
import { build } from "esbuild";
import { pinnedNodes } from "../../../scripts/toolchain.js";
import { node, onnxModel } from "../../js/support/onnx.js";
import { assertAnswers, execute } from "../support/app.js";
import { app } from "../support/packed.js";

const SCRIPTS = {
  import: "import.js",
  require: "require.cjs",
  "import and require together": "mixed.cjs",
  "a worker thread": "thread.js",
};

const { version } = JSON.parse(readFileSync(join(app, "node_modules/shapewright/package.json"), "utf8"));
const model = onnxModel({ inputs: { x: ["n", 3] }, nodes: [node("Transpose", ["x"], "y")], outputs: ["y"] });
writeFileSync(join(app, "a model.onnx"), model);

for (const [name, program] of Object.entries({ "this Node": process.execPath, ...pinnedNodes() })) {
  const skip = !program && process.env.CI !== "true" && "it comes from conda-forge, and there is no installer on PATH";

  describe(`under ${name}`, { skip }, () => {
    for (const [title, script] of Object.entries(SCRIPTS)) test(title, () => assertAnswers(app, script, program));

    test("npx shapewright", async () => {
      const env = { ...process.env, PATH: [dirname(program), process.env.PATH].join(delimiter) };
      const npx = async (...args) =>
        (await execute(app, "npx", ["--offline", "--no", "--", "shapewright", ...args], env)).stdout;
      assert.equal(await npx("--version"), `${version}\n`);
      assert.deepEqual(JSON.parse(await npx("inspect", "a model.onnx", "--json")).outputs[0].shape, [3, "n"]);
    });
  });
}

test("a server's bundle works, whether it imports or requires the package", async () => {
  for (const entry of ["import.js", "mixed.cjs"]) {
    await build({ absWorkingDir: app, entryPoints: [entry], outfile: "server.cjs", bundle: true, platform: "node" });
    await assertAnswers(app, "server.cjs");
  }
});
