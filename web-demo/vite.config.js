import { defineConfig } from "vite";
import { EXAMPLES } from "./examples/index.js";

/** Has the browser refuse any outside request. The development server needs inline styles, so it goes without. */
const contentSecurityPolicy = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: () => [
    {
      tag: "meta",
      attrs: {
        "http-equiv": "Content-Security-Policy",
        content: "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'",
      },
    },
  ],
};

/** Generates the example models, and serves or emits them under examples/. */
const exampleModels = {
  name: "example-models",
  configureServer({ middlewares }) {
    for (const [name, generate] of Object.entries(EXAMPLES)) {
      middlewares.use(`/examples/${name}`, (_request, response) => response.end(generate()));
    }
  },
  generateBundle() {
    for (const [name, generate] of Object.entries(EXAMPLES)) {
      this.emitFile({ type: "asset", fileName: `examples/${name}`, source: generate() });
    }
  },
};

export default defineConfig({
  base: "./",
  plugins: [contentSecurityPolicy, exampleModels],
  worker: { format: "es" },
  server: { fs: { allow: [".", "../dist"] } },
});
