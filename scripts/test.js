// Runs the usual suites, or those named: `npm test -- cpp js`. `cpp:dim` runs one layer, `js:onnx` one folder.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { installDependencies, npmProgram, root, run, stop } from "./shell.js";
import { buildPreset } from "./toolchain.js";

const shown = { stdio: ["ignore", "inherit", "inherit"] };
let isBuilt = false;

function buildOnce() {
  if (!isBuilt) run(process.execPath, ["scripts/build.js"]);
  isBuilt = true;
}

function testWithNode(...folders) {
  buildOnce();
  installDependencies("tests");
  const folder = join("tests", ...folders);
  const files = readdirSync(join(root, folder), { recursive: true }).filter((name) => name.endsWith(".test.js"));
  run(process.execPath, ["--test", "--test-reporter=spec", ...files.map((name) => join(folder, name))], shown);
}

const SUITES = {
  cpp(layer) {
    const env = buildPreset("native", { targets: layer ? [`${layer}_tests`] : [] });
    run("ctest", ["--preset", "native", ...(layer ? ["-R", `^${layer}(_|$)`] : [])], { env, ...shown });
  },
  js: (folder = "") => testWithNode("js", folder),
  browser(folder = "") {
    buildOnce();
    installDependencies("web-demo");
    run(npmProgram("vite", "web-demo"), ["build", "web-demo", "--logLevel=warn"]);
    testWithNode("browser", folder);
  },
  package: () => testWithNode("package"),
  "git-install": () => testWithNode("git-install"),
};
// Installing from git compiles everything a second time.
const USUAL_SUITES = Object.keys(SUITES).filter((name) => name !== "git-install");

const wanted = process.argv.slice(2);
for (const argument of wanted.length > 0 ? wanted : USUAL_SUITES) {
  const [name, part] = argument.split(":");
  if (!Object.hasOwn(SUITES, name))
    stop(`There is no suite "${name}". The suites are ${Object.keys(SUITES).join(", ")}.`);
  SUITES[name](part);
}
