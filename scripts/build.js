// Builds dist/. With --quick the wasm is linked without optimisation, which suits an edit-and-test loop.
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { embedWasm } from "./embed-wasm.js";
import { writeCommonJsEntries, writeTypes } from "./entries.js";
import { installDependencies, root } from "./shell.js";
import { buildPreset } from "./toolchain.js";

const { values: options, positionals: modules } = parseArgs({
  allowPositionals: true,
  options: { quick: { type: "boolean", default: false } },
});

installDependencies();
buildPreset("wasm", { targets: modules, definitions: [`-DSHAPEWRIGHT_QUICK_LINK=${options.quick}`] });

rmSync(join(root, "dist"), { recursive: true, force: true });
writeTypes();
writeCommonJsEntries();

const { build } = await import("esbuild");
await build({
  absWorkingDir: root,
  entryPoints: { index: "js/index.ts", layout: "js/layout.ts", cli: "js/cli/main.ts" },
  outdir: "dist",
  chunkNames: "shared-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "neutral",
  packages: "external",
  target: "es2022",
  plugins: [embedWasm],
  logLevel: "warning",
});

// What the two entries load has a size budget.
const chunks = readFileSync(join(root, "dist/index.js"), "utf8").match(/shared-\w+\.js/g);
await build({
  absWorkingDir: join(root, "dist"),
  entryPoints: options.quick ? [] : chunks,
  outdir: ".",
  allowOverwrite: true,
  minify: true,
  // Node prints the line that an uncaught error comes from.
  lineLimit: 400,
  target: "es2022",
});
