// Prints the milliseconds from importing an entry to its first result: `node first-result.js ENTRY [MODEL]`.
import { join } from "node:path";

const [entry, model = join(import.meta.dirname, "../../docs/examples/detector.pbtxt")] = process.argv.slice(2);
const start = performance.now();
const { Graph, transpose } = await import(entry);
if (Graph) (await Graph.open(model)).outputs;
else transpose({ data: new Float32Array(64 * 64), shape: [64, 64] });
const time = performance.now() - start;
console.log(time);
