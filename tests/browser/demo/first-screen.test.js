import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import { needsChromium } from "../support/browser.js";
import { DEMO_FOLDER, dropFile, eventually, expectText, readCanvas, useDemo } from "../support/demo.js";

/** The mean gap between a pixel's strongest and weakest channel: near 0 for a grey picture. */
function colourfulness({ data }) {
  let total = 0;
  for (let byte = 0; byte < data.length; byte += 4) {
    const pixel = data.subarray(byte, byte + 3);
    total += Math.max(...pixel) - Math.min(...pixel);
  }
  return total / (data.length / 4);
}

/** The colour near the left and near the right of each ninth of a picture. */
function tiles({ data, width, height }) {
  const at = (x, y) => [...data.subarray(4 * (y * width + x)).subarray(0, 3)].join();
  return [0, 1, 2].map((row) =>
    [0, 1, 2].map((column) => [20, 170].map((x) => at(192 * column + x, Math.floor(((row + 0.5) * height) / 3)))),
  );
}

/** A PNG whose left half is orange and whose right half is black. */
function halvedPhoto(page) {
  return page.evaluate(async () => {
    const context = new OffscreenCanvas(576, 384).getContext("2d");
    context.fillRect(0, 0, 576, 384);
    context.fillStyle = "rgb(250 120 30)";
    context.fillRect(0, 0, 288, 384);
    return [...new Uint8Array(await (await context.canvas.convertToBlob()).arrayBuffer())];
  });
}

describe("the first screen", needsChromium, () => {
  const visit = useDemo();
  const reshaped = (page) => page.getByRole("img", { name: "The reshaped picture" });
  const transposed = (page) => page.getByRole("img", { name: "The transposed picture" });

  test("shows the reshaped picture grey, beside the transposed one in colour", async () => {
    const page = await visit();
    assert.ok((await readCanvas(reshaped(page), colourfulness)) < 8);
    assert.ok((await readCanvas(transposed(page), colourfulness)) > 60);
    const [left, right] = [await reshaped(page).boundingBox(), await transposed(page).boundingBox()];
    assert.equal(left.y, right.y);
    assert.ok(right.y + right.height < 900);
    await expectText(page.locator(".order"), ["RRRRGGGGBBBB", "RRRRGGGGBBBB", "RGBRGBRGBRGB"]);
  });

  test("turns a dropped photo into nine grey copies, one row of them for each channel", async () => {
    const page = await visit();
    await dropFile(page, "photo.png", await halvedPhoto(page));
    const expected = [250, 120, 30].map((grey) => Array(3).fill([`${grey},${grey},${grey}`, "0,0,0"]));
    await eventually(async () => assert.deepEqual(await readCanvas(reshaped(page), tiles), expected));
    const [[left, , right]] = await readCanvas(transposed(page), tiles);
    assert.deepEqual([left[0], right[1]], ["250,120,30", "0,0,0"]);
  });

  test("says so when a picked file is no picture, and keeps the last one", async () => {
    const page = await visit();
    await page.setInputFiles("[name=photo]", { name: "a.png", mimeType: "image/png", buffer: Buffer.from("text") });
    await expectText(page.getByRole("alert"), /"a\.png" is not a picture/);
    assert.ok((await readCanvas(transposed(page), colourfulness)) > 60);
  });

  test("is under 150 kB gzipped, with no graph code and no worker", async () => {
    const page = await visit();
    await page.waitForLoadState("networkidle");
    const urls = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    const names = new Set(["index.html", ...urls.map((url) => url.slice(page.url().length))]);
    const files = [...names].map((name) => readFileSync(join(DEMO_FOLDER, name)));
    const bytes = files.reduce((total, file) => total + gzipSync(file).length, 0);
    assert.ok(bytes < 150_000, `${bytes} bytes`);
    const text = files.join("");
    assert.ok(text.includes("WebAssembly") && !text.includes("getTensorShape"));
    assert.equal(page.workers().length, 0);
  });
});
