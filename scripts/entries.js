// What lets each entry of the package be both imported and required, with one copy of its code and of its types.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { npmProgram, root, run } from "./shell.js";

const ENTRIES = ["index", "layout"];
const write = (path, line) => writeFileSync(join(root, "dist", path), `${line}\n`);

/** Type-checks js/ and writes its declarations. They count as CommonJS, which TypeScript lets either kind import. */
export function writeTypes() {
  run(npmProgram("tsc"), []);
  write("types/package.json", '{ "type": "commonjs" }');
  for (const entry of ENTRIES) write(`types/${entry}.d.mts`, `export * from "./${entry}.js";`);
}

/** Node can require an ES module, but tools that predate this look for a CommonJS file. */
export function writeCommonJsEntries() {
  for (const entry of ENTRIES) write(`${entry}.cjs`, `module.exports = require("./${entry}.js");`);
}
