import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { describe, test } from "node:test";
import { ints, node, onnxModel } from "../../js/support/onnx.js";
import { execute, feed } from "../../js/support/onnxruntime.js";
import { needsChromium } from "../support/browser.js";
import { eventually, expectText, useDemo } from "../support/demo.js";
import { openExample, pickFiles, row, search, sizeField, sizeSlider, verdict } from "../support/model-view.js";
import { fieldValues, shapeOf } from "../support/playground.js";

describe("the model view", needsChromium, () => {
  const visit = useDemo();

  async function visitExample(title) {
    const page = await visit("#model");
    await openExample(page, title);
    return page;
  }

  test("lists the inputs, the outputs and each tensor's op, dtype, formula and size", async () => {
    const page = await visitExample("Attention");
    await expectText(page.locator(".ends .link"), ["tokens", "past_keys", "past_values", "result", "keys", "values"]);
    await sizeField(page, "seq").fill("5");
    await sizeSlider(page, "past").fill("7");
    await search(page, "matmul PAST");
    await expectText(row(page, "scores").locator("td"), [
      "scores",
      "MatMul",
      "float32",
      "[batch, 4, seq, past + seq]",
      "[1, 4, 5, 12]",
    ]);
    assert.equal(await page.locator("tbody tr").count(), 1);
    assert.equal(await sizeField(page, "past").inputValue(), "7");
    assert.equal(await sizeSlider(page, "seq").inputValue(), "5");
    await expectText(page.locator(".ends li").last(), /values\[1, 4, 12, 8\]/);
  });

  test("shows the constraints, and marks the valid sizes on each slider", async () => {
    const page = await visitExample("U-Net");
    await expectText(
      page.locator(".constraint"),
      /height must be a multiple of 8 up3.*width must be a multiple of 8 up3/s,
    );
    const marks = await page.locator(".size", { hasText: "height" }).locator("path").getAttribute("d");
    const multiples = Array.from({ length: 64 }, (_, index) => `M${8 * index + 8} 0H${8 * index + 8}`);
    assert.deepEqual(marks.match(/M\d+ 0H\d+/g), multiples);
  });

  test("a size that breaks the model turns the first failing node red, and the nearest size mends it", async () => {
    const page = await visitExample("U-Net");
    await sizeField(page, "height").fill("100");
    await expectText(verdict(page), /Concat "up3\/join".*25.*24/);
    await expectText(page.locator(".vertex.failing"), "Concat up3/join");
    await expectText(page.locator("tr.failing td:first-child"), "up3/join");
    const [red, green] = await page.locator(".vertex.failing").evaluate((vertex) => {
      return getComputedStyle(vertex).borderColor.match(/\d+/g).map(Number);
    });
    assert.ok(red > 3 * green);
    await expectText(row(page, "up3/conv").locator("td").last(), "—");
    assert.ok(await page.getByRole("button", { name: "Download" }).isDisabled());

    await expectText(page.locator(".nearest button"), ["96", "104"]);
    await page.getByRole("button", { name: "Set height to 104" }).click();
    await expectText(verdict(page), "These sizes work.");
    await expectText(page.locator(".failing"), []);
  });

  test("two sizes that both break the model can be mended one after the other", async () => {
    const page = await visitExample("U-Net");
    await sizeField(page, "height").fill("100");
    await sizeField(page, "width").fill("50");
    await expectText(page.locator(".nearest button"), ["96", "104", "48", "56"]);
    await page.getByRole("button", { name: "Set width to 48" }).click();
    await page.getByRole("button", { name: "Set height to 96" }).click();
    await expectText(verdict(page), "These sizes work.");
  });

  test("naming a fixed size of an input gives it a slider, and a shape that is misspelt changes nothing", async () => {
    const page = await visitExample("U-Net");
    const field = page.getByLabel("The input's shape");
    await field.fill("[1, 64 +, 3]");
    await field.press("Enter");
    await page.getByRole("alert").waitFor();
    await expectText(page.locator(".size label"), ["batch", "height", "width"]);
    await field.fill("1, 64, 64, channels");
    await field.press("Enter");
    await expectText(page.locator(".constraint"), /^channels must be 3/);
    assert.equal(await sizeField(page, "channels").inputValue(), "3");
  });

  test("a TensorFlow graph starts at a size that works", async () => {
    const page = await visitExample("Keyword spotter");
    await expectText(verdict(page), "These sizes work.");
    assert.equal(await page.getByRole("spinbutton").inputValue(), "48");
    assert.equal(await page.getByRole("button", { name: "Download" }).count(), 0);
  });

  test("downloads an ONNX file that onnxruntime runs at the chosen sizes and no others", async () => {
    const page = await visitExample("U-Net");
    await sizeField(page, "height").fill("16");
    await sizeField(page, "width").fill("24");
    await expectText(page.locator(".ends li").first(), /\[1, 16, 24, 3\]/);
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("button", { name: "Download" }).click(),
    ]);
    assert.equal(download.suggestedFilename(), "unet.fixed.onnx");
    const bytes = await readFile(await download.path());
    const { mask } = await execute(bytes, { image: feed("float32", [1, 16, 24, 3]) });
    assert.deepEqual(mask.dims, [1, 1, 16, 24]);
    await assert.rejects(execute(bytes, { image: feed("float32", [1, 24, 24, 3]) }), /invalid dimensions/);
  });

  test("selecting a tensor draws its neighbours, with live shapes on the edges", async () => {
    const page = await visitExample("U-Net");
    await row(page, "down1/halve").click();
    await expectText(page.locator(".vertex[aria-current=true]"), "Conv down1/halve");
    const names = await page.locator(".vertex span").allTextContents();
    assert.deepEqual(names.sort(), [
      "down1/conv",
      "down1/halve",
      "down1/halve/weights",
      "down1/relu",
      "down2/conv",
      "down2/relu",
    ]);
    await sizeField(page, "width").fill("64");
    await expectText(page.locator(".edge.selected tspan"), "[1, 4, 128, 32]");
    await page.locator(".vertex", { hasText: "down2/conv" }).click();
    await expectText(page.locator("tr[aria-selected=true] td:first-child"), "down2/conv");
    await page.getByRole("grid").press("ArrowDown");
    await expectText(page.locator(".selection h2"), "down2/relu");
  });

  test("a Transpose opens in the playground, scaled down, and the model is still there afterwards", async () => {
    const page = await visitExample("U-Net");
    await row(page, "to_nchw").click();
    await expectText(page.locator(".to-playground"), /scaled down to \[1, 4, 8, 3\]/);
    await page.getByRole("link", { name: "Open in the playground" }).click();
    await expectText(shapeOf(page, "Output"), "[1, 3, 4, 8]");
    await page.goBack();
    await eventually(async () => assert.ok(await row(page, "to_nchw").isVisible()));
  });

  for (const [from, target, expected] of [
    [
      [2, 6],
      [3, -1],
      ["[2, 6]", "[3, 4]"],
    ],
    [
      [1, 128, 768],
      [1, 128, 12, 64],
      ["[1, 4, 24]", "[1, 4, 6, 4]"],
    ],
  ]) {
    test(`a Reshape of [${from}] opens in the playground as ${expected[0]}`, async () => {
      const page = await visit("#model");
      const nodes = [node("Reshape", ["x", "target"], "y")];
      const model = onnxModel({
        inputs: { x: from },
        initializers: { target: ints(...target) },
        nodes,
        outputs: ["y"],
      });
      await pickFiles(page, { "reshape.onnx": model });
      await row(page, "y").click();
      await page.getByRole("link", { name: "Open in the playground" }).click();
      await expectText(shapeOf(page, "Output"), expected[1]);
      assert.deepEqual(await fieldValues(page), expected);
    });
  }
});
