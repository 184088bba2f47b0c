// Writes docs/formats/ops.md from the op tables of the built package.
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Graph } from "shapewright";

const TITLES = { onnx: "ONNX", tensorflow: "TensorFlow and TF.js", tflite: "TFLite" };
const order = Object.keys(TITLES);

export const opsPage = new URL("../docs/formats/ops.md", import.meta.url);

function section({ dialect, domain, ops }) {
  const byLetter = new Map();
  for (const op of ops.toSorted((a, b) => a.localeCompare(b, "en"))) {
    const letter = op.match(/[a-z]/i)[0].toUpperCase();
    byLetter.set(letter, [...(byLetter.get(letter) ?? []), `\`${op}\``]);
  }
  const rows = [...byLetter].sort().map(([letter, names]) => `- **${letter}**: ${names.join(", ")}\n`);
  return `\n## ${TITLES[dialect]}${domain && `: ${domain}`} (${ops.length})\n\n${rows.join("")}`;
}

export function listOps() {
  const tables = Graph.supportedOps().sort((a, b) => order.indexOf(a.dialect) - order.indexOf(b.dialect));
  const intro = "These ops have a shape rule. `node scripts/list-ops.js` generates this page from the op tables.";
  return `# Supported ops\n\n${intro}\n${tables.map(section).join("")}`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(opsPage, listOps());
