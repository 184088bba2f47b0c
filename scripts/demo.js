// Builds the package, then runs Vite on the demo with the arguments given: none to serve it, `build` to write it out.
import { join } from "node:path";
import { installDependencies, npmProgram, root, run } from "./shell.js";

run(process.execPath, ["scripts/build.js"]);
installDependencies("web-demo");
run(npmProgram("vite", "web-demo"), process.argv.slice(2), { cwd: join(root, "web-demo"), stdio: "inherit" });
