import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { needsChromium } from "../support/browser.js";
import { eventually, expectText, useDemo } from "../support/demo.js";
import {
  choosePreset,
  fieldValues,
  outputValues,
  PRESETS,
  shapeField,
  shapeOf,
  side,
  stepField,
} from "../support/playground.js";

describe("editing steps", needsChromium, () => {
  const visit = useDemo();
  const chip = (page, name) => side(page, "Output").getByRole("button", { name });

  test("each preset does what its name says", async () => {
    const page = await visit();
    for (const { title, shape, values } of PRESETS) {
      await choosePreset(page, title);
      await expectText(shapeOf(page, "Output"), `[${shape.join(", ")}]`);
      assert.deepEqual(await outputValues(page), values, title);
    }
  });

  test("steps chain, and the result follows each keystroke", async () => {
    const page = await visit("#v=1&shape=2,3");
    await shapeField(page).press("End");
    await shapeField(page).pressSequentially(",4");
    await expectText(shapeOf(page, "Output"), "[2, 3, 4]");
    for (const [number, kind, text, shape] of [
      [1, "reshape", "rows=6, -1", "[6, 4]"],
      [2, "transpose", "-1 rows", "[4, 6]"],
      [3, "rearrange", "a b -> 1 (b a)", "[1, 24]"],
    ]) {
      await page.getByRole("button", { name: `Add ${kind}` }).click();
      await stepField(page, number).fill(text);
      await expectText(shapeOf(page, "Output"), shape);
    }
    await expectText(page.locator(".wires strong"), "Nothing moves.");
    await page.getByRole("button", { name: "Step 2", exact: true }).click();
    await expectText(page.locator(".shape"), ["[6, 4]", "[4, 6]"]);
    await page.getByRole("button", { name: "Remove step 3" }).click();
    await expectText(page.locator(".shape"), ["[2, 3, 4]", "[4, 6]"]);
  });

  test("a shape is read as people type it", async () => {
    const page = await visit("#v=1&shape=7");
    const texts = ["2x3x%", "[2, 3, %]", " (2,3,%,) ", "2 × 3 × %", "torch.Size([2, 3, %])", "n = 2\tx=3 é:%"];
    for (const [index, text] of texts.entries()) {
      await shapeField(page).fill(text.replace("%", index + 1));
      await expectText(shapeOf(page, "Input"), `[2, 3, ${index + 1}]`);
    }
    await shapeField(page).fill("[]");
    await expectText(shapeOf(page, "Input"), "[]");
  });

  test("a mistake shows the library's message, marks the axis and keeps the last good picture", async () => {
    const page = await visit();
    await choosePreset(page, "ViT patches");
    const picture = () =>
      side(page, "Output")
        .locator(".drawing canvas")
        .evaluate((canvas) => canvas.toDataURL());
    const before = await picture();
    await page.getByLabel("with these sizes").fill("p=4, q=2");
    await expectText(page.getByRole("alert"), /axis 1 has size 6, but \(h p\) needs a multiple of 4/);
    await expectText(page.locator(".faulty"), "H 6 is at fault");
    assert.equal(await stepField(page, 1).getAttribute("aria-invalid"), "true");
    assert.equal(await picture(), before);
    assert.ok(await page.getByRole("button", { name: "Copy as NumPy" }).isDisabled());
    await page.getByLabel("with these sizes").fill("p=3, q=2");
    await expectText(page.getByRole("alert"), []);
    await expectText(shapeOf(page, "Output"), "[4, 18]");
  });

  test("a shape that cannot be drawn is refused with the reason", async () => {
    const page = await visit();
    for (const [text, reason] of [
      ["", /Type a shape/],
      ["2, 0", /1 or more/],
      ["2.5", /"2.5" is not a size/],
      ["100000, 100000", /at most 8,388,608 cells/],
      ["<b>2</b>", /"<b>2<\/b>" is not a size/],
    ]) {
      await shapeField(page).fill(text);
      await expectText(page.getByRole("alert"), reason);
    }
  });

  test("dragging an axis rewrites the transpose", async () => {
    const page = await visit();
    await chip(page, "c 3").dragTo(chip(page, "w 5"));
    await eventually(async () => assert.equal(await stepField(page, 1).inputValue(), "0, 1, 2, 3"));
    await expectText(page.locator(".wires strong"), "Nothing moves.");
  });

  test("an arrow key moves an axis, adding a transpose if there is none, and keeps the focus on it", async () => {
    const page = await visit("#v=1&shape=a=2,b=3,c=4");
    await chip(page, "a 2").press("ArrowRight");
    await page.keyboard.press("ArrowRight");
    await expectText(shapeOf(page, "Output"), "[3, 4, 2]");
    assert.deepEqual(await fieldValues(page), ["a=2,b=3,c=4", "1, 2, 0"]);
  });

  test("the timer races the current transpose, as drawn and at a real size", async () => {
    const page = await visit();
    await page.getByRole("button", { name: "Time this transpose" }).click();
    await expectText(page.locator(".race code"), ["[1, 4, 5, 3]", "[1, 512, 640, 3]"]);
    await expectText(page.locator(".race").last(), /[\d.]+× (faster|slower)shapewright[\d.]+ .sJS loop[\d.]+ .s/);
    await page.getByRole("button", { name: "Remove step 1" }).click();
    await expectText(page.locator(".race"), []);
    assert.ok(await page.getByRole("button", { name: "Time this transpose" }).isDisabled());
  });
});
