// A copy of ../app outside the checkout, and running programs in it.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

/** What app/src/exercise.js must answer. */
export const ANSWERS = {
  transposed: [1, 4, 2, 5, 3, 6],
  resident: [1, 4, 2, 5, 3, 6],
  size: "4*n",
  inputs: ["[2*n, 3]"],
  output: "[2*n, 3]",
  classes: ["Graph", "Shape", "Tensor"],
  errors: ["ShapewrightError INVALID_ARGUMENT", "ShapewrightError NOT_FOUND"],
  hasOneErrorClass: true,
};

/** A folder that is removed at exit. Its name has a space in it. */
export function temporaryFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "shapewright ")));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

/** Resolves to `{ stdout, stderr }`. If the program fails, the error holds both. */
export function execute(cwd, program, args, env = process.env) {
  return promisify(execFile)(program, args, { cwd, env, maxBuffer: Infinity }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
}

/** Installs the package from `specifier` in a new copy of the app, and returns its folder. */
export async function installApp(specifier) {
  const folder = temporaryFolder();
  cpSync(new URL("../app", import.meta.url), folder, { recursive: true });
  await execute(folder, "npm", ["install", "--prefer-offline", "--no-audit", "--no-fund", specifier]);
  return folder;
}

/** Checks that a script prints the answers, and no warning. */
export async function assertAnswers(folder, script, node = process.execPath) {
  const { stdout, stderr } = await execute(folder, node, [script]);
  assert.deepEqual(JSON.parse(stdout), ANSWERS);
  assert.equal(stderr, "");
}
