// Running programs and installing npm dependencies, for the other scripts. Uses nothing that needs installing.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

export function stop(message) {
  console.error(message);
  process.exit(1);
}

/** Runs a program from the project's root, and stops if it fails. It prints to stderr: `npm pack` owns stdout. */
export function run(program, args, options = {}) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: ["ignore", 2, 2], ...options });
  if (status !== 0) stop(`${program} ${args.slice(0, 4).join(" ")} failed${error ? `: ${error.message}` : ""}`);
}

/** The full path of a program on PATH, if it is there. */
export function findProgram(name) {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}

/** Installs the locked dependencies of the package in `folder`, unless they are installed already. */
export function installDependencies(folder = ".") {
  const cwd = join(root, folder);
  const lock = readFileSync(join(cwd, "package-lock.json"), "utf8");
  const stamp = join(cwd, "node_modules", ".installed-lock");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === lock) return;
  // An outer `npm pack --dry-run` or `npm install --global` passes its flags down through the environment.
  const flags = ["--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--no-dry-run", "--no-global"];
  run("npm", ["ci", "--prefix", cwd, ...flags], { cwd });
  writeFileSync(stamp, lock);
}

/** The path of a program that one of the project's npm dependencies provides. */
export const npmProgram = (name, folder = ".") => join(root, folder, "node_modules", ".bin", name);
