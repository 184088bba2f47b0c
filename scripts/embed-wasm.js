// Emscripten embeds wasm as base64, which hides repeats from gzip and so costs a third more to download.
// This esbuild plugin embeds it as a string with one character per byte.
import { readFile } from "node:fs/promises";

// Moves the commonest bytes, 0 and the SIMD prefix among them, to characters that need no escape.
const SHIFT = 20;

const DECODER = `
function bytesOf(text) {
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i) - ${SHIFT};
  return bytes;
}`;

function asText(base64) {
  const shifted = Buffer.from(base64, "base64").map((byte) => byte + SHIFT);
  return JSON.stringify(shifted.toString("latin1"));
}

export const embedWasm = {
  name: "embed-wasm",
  setup(build) {
    build.onLoad({ filter: /js[\\/]wasm[\\/]\w+\.js$/ }, async ({ path }) => {
      const source = await readFile(path, "utf8");
      const embedded = source.replace(/base64Decode\(["']([\w+/=]+)["']\)/, (_, wasm) => `bytesOf(${asText(wasm)})`);
      return { contents: embedded + DECODER };
    });
  },
};
