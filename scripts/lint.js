// Checks formatting and runs the linters on all code. With --fix it only rewrites what can be fixed by machine.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { writeTypes } from "./entries.js";
import { layerFaults } from "./layers.js";
import { installDependencies, npmProgram, root, run, stop } from "./shell.js";
import { tidy } from "./tidy.js";
import { nativeEnvironment } from "./toolchain.js";

const fix = process.argv.includes("--fix");
const env = nativeEnvironment();
const sources = execFileSync("git", ["ls-files", "-co", "--exclude-standard", "*.[ch]pp", "*.ts", "*.tsx"], {
  cwd: root,
})
  .toString()
  .split("\n")
  .filter((file) => file && existsSync(join(root, file)));
const cppFiles = sources.filter((file) => file.endsWith("pp"));

installDependencies();
run("clang-format", [...(fix ? ["-i"] : ["--dry-run", "--Werror"]), ...cppFiles], { env });
run(npmProgram("biome"), ["check", "--error-on-warnings", ...(fix ? ["--write"] : [])]);

if (!fix) {
  const faults = layerFaults(sources);
  if (faults.length > 0) stop(faults.join("\n"));

  // The demo is checked against the package's types.
  writeTypes();
  installDependencies("web-demo");
  run(npmProgram("tsc"), ["--project", "web-demo"]);
  tidy(cppFiles);
}
