import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { createServer } from "vite";
import { launchChromium, needsChromium } from "../../browser/support/browser.js";
import { serveFolder } from "../../browser/support/server.js";
import { ANSWERS } from "../support/app.js";
import { BUNDLERS, copyUnbundled } from "../support/bundlers.js";
import { needsFirefox, openInFirefox } from "../support/firefox.js";
import { app } from "../support/packed.js";

const STRICT = { "content-security-policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" };
const SITES = [...Object.keys(BUNDLERS), "unbundled"];
const PATIENCE = { timeout: 120_000 };

async function openInChromium(urls) {
  const browser = await launchChromium();
  for (const url of urls) await (await browser.newPage()).goto(url);
  return () => browser.close();
}

describe("the app is built with no warning by", () => {
  before(() => copyUnbundled(app, join(app, "unbundled")));
  for (const [name, bundle] of Object.entries(BUNDLERS)) {
    test(name, async () => assert.deepEqual(await bundle(app, join(app, name)), []));
  }
});

for (const [name, needs, open] of [
  ["Chromium", needsChromium, openInChromium],
  ["Firefox", needsFirefox, openInFirefox],
]) {
  describe(`in ${name}, a page and its worker need only 'self' and 'wasm-unsafe-eval'`, needs, () => {
    const listeners = new Map();
    const resultOf = (site) => new Promise((resolve) => listeners.set(`/${site}/result`, resolve));
    const results = new Map(SITES.map((site) => [site, resultOf(site)]));
    let server;
    let close;

    before(async () => {
      server = await serveFolder(app, { headers: STRICT, onPost: (path, text) => listeners.get(path)?.(text) });
      close = await open(SITES.map((site) => `${server.url}${site}/`));
    });
    after(async () => {
      await close?.();
      server?.close();
    });

    for (const [site, result] of results) {
      test(site, PATIENCE, async () => {
        assert.deepEqual(JSON.parse(await result), { page: ANSWERS, worker: ANSWERS, mayEvaluate: false });
      });
    }
  });
}

test("Vite's development server serves the app", { ...needsChromium, ...PATIENCE }, async (t) => {
  const server = await createServer({ root: app, logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
  t.after(() => server.close());
  await server.listen();
  const browser = await launchChromium();
  t.after(() => browser.close());
  const page = await browser.newPage();
  const [request] = await Promise.all([
    page.waitForRequest("**/result", PATIENCE),
    page.goto(server.resolvedUrls.local[0]),
  ]);
  assert.deepEqual(request.postDataJSON(), { page: ANSWERS, worker: ANSWERS, mayEvaluate: true });
});
