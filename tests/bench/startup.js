// The time from importing each entry to its first result, in a new process.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { duration } from "./report.js";

const JOBS = { "shapewright/layout": "A 64x64 transpose", shapewright: "The shapes of docs/examples/detector.pbtxt" };

export default function ({ quick }) {
  const rows = Object.entries(JOBS).map(([entry, job]) => {
    const once = () => Number(execFileSync(process.execPath, [join(import.meta.dirname, "first-result.js"), entry]));
    const times = Array.from({ length: quick ? 5 : 21 }, once).sort((a, b) => a - b);
    return [entry, job, duration(times[times.length >> 1])];
  });
  return [{ title: "From import to first result", columns: ["Entry", "First result", "Median"], rows }];
}
