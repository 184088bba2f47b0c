// Serves the built demo under a sub-path, and opens it for a suite's tests.
import assert from "node:assert/strict";
import { after, afterEach, before } from "node:test";
import { fileURLToPath } from "node:url";
import { launchChromium } from "./browser.js";
import { serveFolder } from "./server.js";

export const DEMO_FOLDER = fileURLToPath(new URL("../../../web-demo/dist", import.meta.url));
const PATIENCE = 20_000;

/**
 * Call it inside `describe`. It returns `visit(hash, contextOptions)`, which resolves to a page.
 * A test fails if its page throws, logs an error, or asks for anything but the demo's own files.
 */
export function useDemo() {
  let server;
  let browser;
  const faults = [];

  before(async () => {
    server = await serveFolder(DEMO_FOLDER, { base: "/some/sub-path/" });
    browser = await launchChromium();
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    assert.deepEqual(faults.splice(0), []);
  });
  after(async () => {
    await browser?.close();
    server?.close();
  });

  return async function visit(hash = "", options = {}) {
    const context = await browser.newContext({
      viewport: { width: 1440, height: 900 },
      reducedMotion: "reduce",
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    context.setDefaultTimeout(PATIENCE);
    context.on("request", (request) => {
      const isOwn =
        request.method() === "GET" &&
        request
          .url()
          .replace(/^blob:.*/, server.url)
          .startsWith(server.url);
      if (!isOwn) faults.push(`${request.method()} ${request.url()}`);
    });
    const page = await context.newPage();
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    await page.goto(server.url + hash);
    await page.getByRole("heading", { level: 1 }).waitFor();
    return page;
  };
}

/** Retries an assertion until the page has caught up. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, 25));
    }
  }
}

/** Waits until the elements hold these texts, or until the one element holds this text or matches this pattern. */
export function expectText(locator, expected) {
  return eventually(async () => {
    const texts = (await locator.allTextContents()).map((text) => text.replace(/\s+/g, " ").trim());
    if (expected instanceof RegExp) assert.match(texts.join("\n"), expected);
    else assert.deepEqual(texts, [expected].flat());
  });
}

/** Drops a file on the page, as if from the desktop. */
export function dropFile(page, name, bytes) {
  return page.evaluate(
    ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, [...bytes]],
  );
}

/** Runs `summarise` inside the page on the ImageData of a canvas. */
export async function readCanvas(canvas, summarise) {
  const image = await canvas.evaluateHandle((element) =>
    element.getContext("2d").getImageData(0, 0, element.width, element.height),
  );
  return image.evaluate(summarise);
}
