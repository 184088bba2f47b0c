// What `npm start` runs: the shapes of a TensorFlow graph, the sizes that it takes, and a transpose.
import { Graph, transpose } from "shapewright";

const graph = await Graph.open(new URL("detector.pbtxt", import.meta.url), {
  inputs: { image: ["batch", "height", "width", 3] },
});

console.log("The shapes in docs/examples/detector.pbtxt:");
for (const { name, dtype, shape } of graph.tensors) {
  if (!shape.isStatic) console.log(`  ${name.padEnd(12)}${dtype}  ${shape}`);
}

console.log("\nThe sizes that it takes:");
for (const { text } of graph.constraints) console.log(`  ${text}`);

console.log("\nA 720p frame:");
for (const { message } of graph.check({ batch: 1, height: 720, width: 1280 })) console.log(`  ${message}`);

const pixels = { data: Uint8Array.from({ length: 4 * 4 * 3 }, (_, i) => i), shape: [4, 4, 3] };
const planes = transpose(pixels, [2, 0, 1]);
console.log(`\nHWC to CHW, with SIMD in WebAssembly: [${pixels.shape.join(", ")}] to [${planes.shape.join(", ")}]`);
for (let plane = 0; plane < 3; plane++)
  console.log(`  ${planes.data.subarray(16 * plane, 16 * (plane + 1)).join(" ")}`);
