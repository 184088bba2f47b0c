// Emscripten embeds wasm as base64, which hides repeats from gzip and so costs a third more to download.
// This esbuild plugin moves it to a module of its own, as a string with one character per byte.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

// Moves the commonest bytes, 0 and the SIMD prefix among them, to characters that need no escape.
const SHIFT = 20;
const EMBEDDED = /base64Decode\(["']([\w+/=]+)["']\)/;
const UNUSED_DECODER = /var base64Decode=.*?return output};|for\(var base64ReverseLookup=.*?\[47]=63;/g;

function moduleOf(base64) {
  const shifted = Buffer.from(base64, "base64").map((byte) => byte + SHIFT);
  return `
    const text = ${JSON.stringify(shifted.toString("latin1"))};
    export default function () {
      const { length } = text;
      const bytes = new Uint8Array(length);
      for (let i = 0; i < length; i++) bytes[i] = text.charCodeAt(i) - ${SHIFT};
      return bytes;
    }`;
}

export const embedWasm = {
  name: "embed-wasm",
  setup(build) {
    const { absWorkingDir, outdir } = build.initialOptions;
    build.onResolve({ filter: /-wasm\.js$/ }, () => ({ external: true }));
    build.onLoad({ filter: /js[\\/]wasm[\\/]\w+\.js$/ }, async ({ path }) => {
      const source = readFileSync(path, "utf8");
      const base64 = EMBEDDED.exec(source)?.[1];
      if (!base64) return { contents: source };
      const file = `${basename(path, ".js")}-wasm.js`;
      const { code } = await build.esbuild.transform(moduleOf(base64), { minify: true });
      writeFileSync(join(absWorkingDir, outdir, file), code);
      const glue = source.replace(EMBEDDED, "wasmBytes()").replace(UNUSED_DECODER, "");
      return { contents: `import wasmBytes from "./${file}";\n${glue}` };
    });
  },
};
