import assert from "node:assert/strict";
import { describe, test } from "node:test";
import axe from "axe-core";
import { needsChromium } from "../support/browser.js";
import { expectText, useDemo } from "../support/demo.js";
import { openExample, sizeField, verdict } from "../support/model-view.js";
import { choosePreset, stepField } from "../support/playground.js";

async function expectUsable(page, state) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`),
  );
  assert.deepEqual(found, [], state);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  assert.ok(overflow <= 0, `${state} is ${overflow} px too wide`);
}

/** The name or text of each stop of the Tab key, once round the page. Each must show that it has the focus. */
async function tabStops(page) {
  const stops = [];
  for (;;) {
    await page.keyboard.press("Tab");
    const stop = await page.evaluate(() => {
      const focused = document.activeElement;
      if (focused === document.body) return null;
      const name = focused.ariaLabel ?? (focused.labels?.[0] ?? focused).textContent;
      return { name: name.slice(0, 40), outline: getComputedStyle(focused.closest(".button") ?? focused).outlineStyle };
    });
    if (!stop) return stops.join("\n");
    assert.notEqual(stop.outline, "none", stop.name);
    stops.push(stop.name);
  }
}

describe("accessibility", needsChromium, () => {
  const visit = useDemo();

  for (const [width, colorScheme] of [375, 1440].flatMap((width) => ["light", "dark"].map((mode) => [width, mode]))) {
    const options = { viewport: { width, height: 900 }, colorScheme };

    test(`the playground at ${width} px, ${colorScheme}: axe finds nothing, and nothing overflows`, async () => {
      const page = await visit("", options);
      const [red] = await page.evaluate(() => getComputedStyle(document.body).backgroundColor.match(/\d+/));
      assert.equal(red > 128, colorScheme === "light");
      await choosePreset(page, "Channel shuffle");
      await stepField(page, 3).fill("5, 5");
      await expectUsable(page, "a mistake");
      await page.goto(page.url().replace(/#.*|$/, "#v=1&shape=2,2,2,2,2,2,2,2,2,2&transpose="));
      await expectText(page.locator(".compass").first(), /Pixel view/);
      await expectUsable(page, "every axis colour");
    });

    test(`the model view at ${width} px, ${colorScheme}: axe finds nothing, and nothing overflows`, async () => {
      const page = await visit("#model", options);
      await expectUsable(page, "no model");
      await openExample(page, "U-Net");
      await expectUsable(page, "a model");
      await sizeField(page, "height").fill("100");
      await expectText(verdict(page), /Concat/);
      await page.locator(".vertex.failing").waitFor();
      await expectUsable(page, "a size that fails");
    });
  }

  test("the Tab key reaches each part of the playground in order", async () => {
    const parts = "Model photo YOLO Shape transpose Add Play progress Colour Input.cells Output.cells NumPy link Time";
    assert.match(await tabStops(await visit()), new RegExp(parts.replaceAll(" ", ".*"), "s"));
  });

  test("the Tab key reaches each part of the model view in order", async () => {
    const page = await visit("#model");
    await openExample(page, "U-Net");
    const parts = "Attention batch height width image mask Download Search Formula Transpose";
    assert.match(await tabStops(page), new RegExp(parts.replaceAll(" ", ".*"), "s"));
  });
});
