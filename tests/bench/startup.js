// The time from importing shapewright/layout to the first result, in a new process.
import { execFileSync } from "node:child_process";
import { duration } from "./report.js";

const SCRIPT = `
  const start = performance.now();
  const { transpose } = await import("shapewright/layout");
  transpose({ data: new Float32Array(64 * 64), shape: [64, 64] });
  const time = performance.now() - start;
  console.log(time);`;

export default function ({ quick }) {
  const once = () =>
    Number(
      execFileSync(process.execPath, ["--input-type=module", "--eval", SCRIPT], {
        encoding: "utf8",
        cwd: import.meta.dirname,
      }),
    );
  const times = Array.from({ length: quick ? 5 : 21 }, once).sort((a, b) => a - b);
  const rows = [["shapewright/layout", duration(times[times.length >> 1])]];
  return [{ title: "From import to first result", columns: ["Entry", "Median"], rows }];
}
