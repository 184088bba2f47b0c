// Fuzzes every target, or those named: `npm run fuzz -- onnx text --seconds 600`. It stops at the first finding.
// What it learns is kept in build/fuzz/<target>/, where you can also put models of your own as seeds.
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { installDependencies, root, run, stop } from "./shell.js";
import { buildPreset } from "./toolchain.js";

const { values: options, positionals: wanted } = parseArgs({
  allowPositionals: true,
  options: { seconds: { type: "string", default: "60" } },
});
const targets = readdirSync(join(root, "tests/fuzz/targets")).map((file) => basename(file, ".cpp"));
for (const name of wanted) {
  if (!targets.includes(name)) stop(`There is no fuzz target "${name}". The targets are ${targets.join(", ")}.`);
}

installDependencies("tests");
const { SEEDS } = await import("../tests/fuzz/seeds.js");
for (const name of wanted.length > 0 ? wanted : targets) {
  const env = buildPreset("native", { targets: [`fuzz_${name}`] });
  const corpus = join(root, "build/fuzz", name);
  mkdirSync(corpus, { recursive: true });
  for (const [i, seed] of SEEDS[name].entries()) writeFileSync(join(corpus, `seed-${i}`), seed);
  const flags = [`-max_total_time=${options.seconds}`, "-timeout=25", `-artifact_prefix=${corpus}-`];
  const program = join(root, "build/native/tests/fuzz", `fuzz_${name}`);
  run(program, [...flags, corpus, join("tests/fuzz/regressions", name)], { env });
}
