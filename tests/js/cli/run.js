import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const require = createRequire(import.meta.url);
const manifest = require.resolve("shapewright/package.json");

export const PROGRAM = join(dirname(manifest), require(manifest).bin.shapewright);

/** Runs the command line in the folder `cwd`. */
export const shapewright = (cwd, ...args) => spawnSync(process.execPath, [PROGRAM, ...args], { cwd, encoding: "utf8" });
