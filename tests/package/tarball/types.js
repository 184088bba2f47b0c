import assert from "node:assert/strict";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { npmProgram, root } from "../../../scripts/shell.js";
import { execute } from "../support/app.js";
import { app } from "../support/packed.js";

const BUNDLER = { module: "esnext", moduleResolution: "bundler" };
const NODE_TYPES = { types: ["node"], typeRoots: [join(root, "node_modules/@types")] };
const BARE = ["layout.ts", "root.ts"];
const ALL = [...BARE, "web.ts"];

const PROJECTS = {
  "nodenext, with Node's types": [ALL, { module: "nodenext", ...NODE_TYPES }],
  "nodenext, with Node's types and the newest DOM": [
    ALL,
    { module: "nodenext", lib: ["esnext", "dom"], ...NODE_TYPES },
  ],
  "nodenext, with the language alone": [BARE, { module: "nodenext" }],
  "node16, from CommonJS": [["root.cts"], { module: "node16", ...NODE_TYPES }],
  "bundler, in a page": [ALL, { ...BUNDLER, lib: ["es2020", "dom"] }],
  "bundler, in a worker": [ALL, { ...BUNDLER, lib: ["es2022", "webworker"] }],
};

describe("the types resolve, and pass with no skipLibCheck, under", () => {
  const folder = join(app, "types");
  copyFileSync(join(folder, "root.ts"), join(folder, "root.cts"));

  for (const [name, [files, options]] of Object.entries(PROJECTS)) {
    test(name, async () => {
      const compilerOptions = { strict: true, noEmit: true, target: "es2020", lib: ["es2022"], types: [], ...options };
      writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ files, compilerOptions }));
      assert.equal((await execute(folder, npmProgram("tsc"), [])).stdout, "");
    });
  }
});
