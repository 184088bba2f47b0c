import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { publint } from "publint";
import { npmProgram } from "../../../scripts/shell.js";
import { execute } from "../support/app.js";
import { app, packedFiles, tarball } from "../support/packed.js";

const BUDGETS = { "shapewright/layout": 50_000, shapewright: 400_000 };

function bundle(contents) {
  const options = { bundle: true, minify: true, format: "esm", charset: "utf8", write: false, metafile: true };
  return build({ absWorkingDir: app, stdin: { contents, resolveDir: app }, external: ["node:*"], ...options });
}

/** The files that a page fetches for an entry, and what each imports. */
async function filesOf(entry) {
  const { "<stdin>": _, ...files } = (await bundle(`export * from "${entry}"`)).metafile.inputs;
  return files;
}

test("the tarball holds the build, the licence and the README, and nothing else", () => {
  assert.deepEqual(packedFiles.filter((path) => !path.startsWith("dist/")).sort(), [
    "LICENSE",
    "README.md",
    "package.json",
  ]);
});

test("publint has nothing to say", async () => {
  const { buffer } = Uint8Array.from(readFileSync(tarball));
  assert.deepEqual((await publint({ pack: { tarball: buffer }, level: "suggestion" })).messages, []);
});

test("are-the-types-wrong finds no problem", async () => {
  assert.match((await execute(app, npmProgram("attw", "tests"), [tarball])).stdout, /No problems found/);
});

for (const [entry, budget] of Object.entries(BUDGETS)) {
  test(`${entry} imports nothing from Node or from another package`, async () => {
    const imports = Object.values(await filesOf(entry)).flatMap((file) => file.imports.map(({ path }) => path));
    assert.notDeepEqual(imports, []);
    assert.deepEqual(
      imports.filter((path) => !path.startsWith("node_modules/shapewright/dist/")),
      [],
    );
  });

  test(`${entry} is at most ${budget / 1000} kB gzipped, with its wasm`, async () => {
    const sizes = Object.keys(await filesOf(entry)).map((path) => gzipSync(readFileSync(join(app, path))).length);
    const size = sizes.reduce((sum, each) => sum + each);
    assert.ok(size <= budget, `it is ${size} bytes`);
  });
}

test("a bundle that only moves data leaves the engine out, whichever entry it imports", async () => {
  const { outputFiles } = await bundle('export { transpose } from "shapewright"');
  const size = gzipSync(outputFiles[0].contents).length;
  assert.ok(size <= BUDGETS["shapewright/layout"], `it is ${size} bytes`);
});
