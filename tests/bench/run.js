// Runs every benchmark, or those named, and prints Markdown tables: `npm run bench -- transpose --chromium --quick`.
//
// A benchmark is a module in this folder whose default export takes `{ quick }` and returns a list of tables,
// `{ title, columns, rows }`. Each runs in a process or a page of its own.
import { mkdirSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { installDependencies, root, run, stop } from "../../scripts/shell.js";

const BENCHMARKS = {
  transpose: { inBrowser: true },
  sweep: { inBrowser: true },
  pixels: { inBrowser: true },
  "layout-calls": { inBrowser: true },
  startup: { inBrowser: false },
  inference: { inBrowser: false },
  calls: { inBrowser: true },
  "command-line": { inBrowser: false },
};

const { values: options, positionals: wanted } = parseArgs({
  allowPositionals: true,
  options: {
    chromium: { type: "boolean", default: false },
    quick: { type: "boolean", default: false },
    "no-build": { type: "boolean", default: false },
  },
});
const settings = JSON.stringify({ quick: options.quick });

const entryOf = (name) => `
  import benchmark from "./${name}.js";
  import { markdown } from "./report.js";
  const measure = async () => markdown(await benchmark(${settings}));`;

function runInNode(names) {
  console.log(`Node ${process.version} on ${cpus()[0]?.model}\n`);
  for (const name of names) {
    const script = `${entryOf(name)} console.log(await measure());`;
    run(process.execPath, ["--input-type=module", "--eval", script], { cwd: import.meta.dirname, stdio: "inherit" });
  }
}

async function runInChromium(names) {
  const { build } = await import("esbuild");
  const { launchChromium } = await import("../browser/support/browser.js");
  const { serveFolder } = await import("../browser/support/server.js");
  const folder = join(root, "build", "bench");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "index.html"), "<!doctype html><title>Benchmark</title>");
  // Isolation makes the page's clock 20 times finer.
  const headers = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };
  const server = await serveFolder(root, { headers });
  const browser = await launchChromium();
  try {
    console.log(`Chromium ${browser.version()} on ${cpus()[0]?.model}\n`);
    for (const name of names) {
      const stdin = { contents: `${entryOf(name)} export default measure;`, resolveDir: import.meta.dirname };
      await build({ stdin, bundle: true, format: "esm", outfile: join(folder, `${name}.js`), logLevel: "error" });
      const page = await browser.newPage();
      await page.goto(`${server.url}build/bench/`);
      console.log(await page.evaluate(async (file) => (await import(file)).default(), `/build/bench/${name}.js`));
      await page.close();
    }
  } finally {
    await browser.close();
    server.close();
  }
}

const available = Object.keys(BENCHMARKS).filter((name) => !options.chromium || BENCHMARKS[name].inBrowser);
const unknown = wanted.find((name) => !available.includes(name));
if (unknown) stop(`There is no benchmark "${unknown}" here. The benchmarks are ${available.join(", ")}.`);
if (!options["no-build"]) run(process.execPath, ["scripts/build.js"]);
installDependencies("tests");
installDependencies("tests/bench");
await (options.chromium ? runInChromium : runInNode)(wanted.length > 0 ? wanted : available);
