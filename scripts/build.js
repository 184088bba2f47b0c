// Builds dist/. With --quick the wasm is linked without optimisation, which suits an edit-and-test loop.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { embedWasm } from "./embed-wasm.js";
import { installDependencies, npmProgram, root, run } from "./shell.js";
import { buildPreset } from "./toolchain.js";

const { values: options, positionals: modules } = parseArgs({
  allowPositionals: true,
  options: { quick: { type: "boolean", default: false } },
});

installDependencies();
buildPreset("wasm", { targets: modules, definitions: [`-DSHAPEWRIGHT_QUICK_LINK=${options.quick}`] });

rmSync(join(root, "dist"), { recursive: true, force: true });
run(npmProgram("tsc"), []);

const { build } = await import("esbuild");
await build({
  absWorkingDir: root,
  entryPoints: ["js/index.ts", "js/layout.ts"],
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

// The shared chunk is all that `shapewright/layout` loads, and that has a size budget.
const chunks = readdirSync(join(root, "dist")).filter((name) => name.startsWith("shared-"));
await build({
  absWorkingDir: join(root, "dist"),
  entryPoints: options.quick ? [] : chunks,
  outdir: ".",
  allowOverwrite: true,
  minify: true,
  target: "es2022",
});
