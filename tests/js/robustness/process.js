import { execFileSync } from "node:child_process";

/**
 * Runs `job(tools, ...args)` in a process of its own, where `gc` exists, and returns what it returns.
 * `tools` holds the package, heap.js and `samples`.
 */
export function inFreshProcess(job, ...args) {
  const script = `
    import * as shapewright from "shapewright";
    import * as heap from "./heap.js";
    import { SAMPLES as samples } from "./samples.js";
    const tools = { ...shapewright, ...heap, samples };
    console.log(JSON.stringify(await (${job})(tools, ...${JSON.stringify(args)})));`;
  const flags = ["--expose-gc", "--input-type=module", "--eval", script];
  const options = { cwd: import.meta.dirname, encoding: "utf8", timeout: 600_000 };
  return JSON.parse(execFileSync(process.execPath, flags, options));
}
