// Each way to turn the app into a site, with no configuration file. Each resolves to the warnings that it gave.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import * as esbuild from "esbuild";
import * as vite from "vite";
import webpack from "webpack";

/** Both Vite and webpack point out any file as large as the engine, and Vite also a busy machine. */
const isAdvice = (warning) => /size limit|performance recommendations|chunks are larger|PLUGIN_TIMINGS/.test(warning);

function writePage(site, attributes = 'type="module" src="index.js"') {
  writeFileSync(join(site, "index.html"), `<!doctype html><title>App</title><script ${attributes}></script>`);
}

export const BUNDLERS = {
  async Vite(app, site) {
    const warnings = [];
    const warn = (warning) => warnings.push(warning);
    const customLogger = { ...vite.createLogger("error"), warn, warnOnce: warn };
    await vite.build({ root: app, base: "./", build: { outDir: site }, logLevel: "warn", customLogger });
    return warnings.filter((warning) => !isAdvice(warning));
  },

  async webpack(app, site) {
    const stats = await promisify(webpack)({ mode: "production", context: app, output: { path: site } });
    writePage(site, 'src="main.js"');
    const { errors, warnings } = stats.toJson("errors-warnings");
    return [...errors, ...warnings].map(({ message }) => message).filter((message) => !isAdvice(message));
  },

  async esbuild(app, site) {
    const entryPoints = ["src/index.js", "src/worker.js"];
    const options = { absWorkingDir: app, entryPoints, outdir: site, bundle: true, minify: true, format: "esm" };
    const { warnings } = await esbuild.build(options);
    writePage(site);
    return warnings;
  },
};

/** With no bundler, the scripts name the package's files by their paths. */
export function copyUnbundled(app, site) {
  mkdirSync(site);
  for (const name of readdirSync(join(app, "src"))) {
    const script = readFileSync(join(app, "src", name), "utf8")
      .replace('"shapewright"', '"/node_modules/shapewright/dist/index.js"')
      .replace('"shapewright/layout"', '"/node_modules/shapewright/dist/layout.js"');
    writeFileSync(join(site, name), script);
  }
  writePage(site);
}
