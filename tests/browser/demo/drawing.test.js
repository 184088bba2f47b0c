import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { needsChromium } from "../support/browser.js";
import { eventually, expectText, readCanvas, useDemo } from "../support/demo.js";
import { cellsOf, shapeField, side } from "../support/playground.js";

/** The mean x of what is painted, as a share of the width. */
function centreOfPaint({ data, width }) {
  let [total, count] = [0, 0];
  for (let pixel = 0; pixel < data.length / 4; pixel++) {
    if (data[4 * pixel + 3] > 0) [total, count] = [total + (pixel % width), count + 1];
  }
  return total / count / width;
}

describe("the drawing", needsChromium, () => {
  const visit = useDemo();
  const strip = (page, name) => readCanvas(side(page, name).locator(".strip canvas"), ({ data }) => data.join());

  test("a tensor of rank 6 is nested, labelled grids", async () => {
    const page = await visit("#v=1&shape=a=2,b=1,c=2,d=2,e=2,f=3");
    const input = side(page, "Input");
    const labels = await input.locator(".frames text").allTextContents();
    assert.equal(labels.join(" "), `a=0 a=1 b=0 b=0 c=0 c=1 c=0 c=1${" d=0 d=1".repeat(4)}`);
    const outer = await input.locator(".frames rect").nth(0).boundingBox();
    const nested = await input.locator(".frames rect").nth(11).boundingBox();
    assert.ok(nested.x > outer.x && nested.x + nested.width < outer.x + outer.width);
    assert.ok(nested.y > outer.y && nested.y + nested.height < outer.y + outer.height);
    await expectText(input.locator(".compass span"), ["↓ rows e", "→ columns f"]);
  });

  test("an axis keeps one colour through every step and view, and no other axis has it", async () => {
    const page = await visit("#v=1&shape=a=2,b=3,c=4&reshape=2,3,p=2,q=2&transpose=1,0,3,2&rearrange=b+a+q+p->a+b+p+q");
    const pairs = await page
      .locator(".workbench :is(.chip, .compass, .arithmetic) b")
      .evaluateAll((names) => names.map((name) => `${name.textContent.trim()}|${getComputedStyle(name).color}`));
    const distinct = [...new Set(pairs)].map((pair) => pair.split("|"));
    assert.deepEqual(distinct.map(([name]) => name).sort(), ["a", "b", "c", "p", "q"]);
    assert.equal(new Set(distinct.map(([, colour]) => colour)).size, 5);
  });

  test("the memory strips show that a reshape moves nothing and a transpose does", async () => {
    const reshaped = await visit("#v=1&shape=2,3&reshape=3,2");
    await expectText(reshaped.locator(".memory h4 span"), ["strides [3, 1]", "strides [2, 1]"]);
    await expectText(reshaped.locator(".wires strong"), "Nothing moves.");
    assert.equal(await strip(reshaped, "Input"), await strip(reshaped, "Output"));

    const transposed = await visit("#v=1&shape=2,3&transpose=1,0");
    await expectText(transposed.locator(".wires strong"), "4 of 6 values move.");
    assert.notEqual(await strip(transposed, "Input"), await strip(transposed, "Output"));
  });

  test("pointing at a cell lights it in every view and shows the arithmetic", async () => {
    const page = await visit("#v=1&shape=2,3&transpose=1,0");
    const { width, height } = await cellsOf(page, "Input").boundingBox();
    await cellsOf(page, "Input").hover({ position: { x: width - 5, y: height / 3 } });
    await expectText(page.locator(".arithmetic"), ["value 2 at 0×3 + 2×1 = 2", "value 2 at 2×2 + 0×1 = 4"]);
    assert.equal(await page.locator(".ring, .wires .lit").count(), 5);
    const grid = await cellsOf(page, "Output").boundingBox();
    const ring = await cellsOf(page, "Output").locator(".ring").boundingBox();
    assert.ok(ring.x < grid.x + grid.width / 2 && ring.y > grid.y + grid.height / 2, "it is at the bottom left");

    await side(page, "Output")
      .locator(".strip")
      .hover({ position: { x: 100, y: 5 } });
    await expectText(page.locator(".arithmetic"), ["value 3 at 1×3 + 0×1 = 3", "value 3 at 0×2 + 1×1 = 1"]);
    await shapeField(page).hover();
    await expectText(page.locator(".arithmetic"), ["offset = a×3 + b×1", "offset = b×2 + a×1"]);
  });

  test("the keyboard walks the cells", async () => {
    const page = await visit("#v=1&shape=2,3&transpose=1,0");
    await cellsOf(page, "Output").press("ArrowDown");
    await page.keyboard.press("ArrowRight");
    await expectText(page.locator(".arithmetic"), ["value 4 at 1×3 + 1×1 = 4", "value 4 at 1×2 + 1×1 = 3"]);
    assert.equal(await cellsOf(page, "Output").getAttribute("aria-valuetext"), "value 4 at [1, 1]");
  });

  test("the scrubber carries the cells from the input to the output", async () => {
    const page = await visit("#v=1&shape=4,6&transpose=1,0");
    const centres = [];
    for (const progress of ["0", "50", "99"]) {
      await page.getByLabel("Animation progress").fill(progress);
      centres.push(await readCanvas(page.locator(".flight"), centreOfPaint));
    }
    assert.deepEqual(
      centres.map((centre) => Math.round(centre * 4)),
      [1, 2, 3],
    );
  });

  test("4,096 cells play as a grid, pause, and go on to the end", async () => {
    const page = await visit("#v=1&shape=4,4,4,4,4,4&transpose=", { reducedMotion: "no-preference" });
    const progress = async () => Number(await page.getByLabel("Animation progress").inputValue());
    assert.equal(await page.locator(".drawing.grid").count(), 2);
    await page.getByRole("button", { name: "Play", exact: true }).click();
    await page.locator(".flight").waitFor();
    await page.keyboard.press("Enter");
    await page.getByRole("button", { name: "Play", exact: true }).waitFor();
    assert.ok((await progress()) < 100);
    await page.keyboard.press("Enter");
    await page.locator(".flight").waitFor({ state: "detached" });
    assert.equal(await progress(), 100);
  });

  test("with reduced motion, playing goes straight to the end", async () => {
    const page = await visit("#v=1&shape=4,6&transpose=1,0");
    await page.getByLabel("Animation progress").fill("0");
    const seen = await page.locator(".player").evaluate(async (player) => {
      const values = new Set();
      player.querySelector("button").click();
      while (!values.has("100")) {
        values.add(player.querySelector("input").value);
        await new Promise(requestAnimationFrame);
      }
      return [...values];
    });
    assert.deepEqual(seen, ["0", "100"]);
  });

  test("a larger tensor switches to a pixel view, where a cell can still be followed", async () => {
    const page = await visit("#v=1&shape=h=480,w=640,c=3&transpose=2,0,1&colour=2");
    await expectText(side(page, "Output").locator(".compass span"), ["Pixel view", "↓ rows c h", "→ columns w"]);
    const strongest = await readCanvas(cellsOf(page, "Output").locator("canvas"), ({ data, width, height }) =>
      [0.1, 0.4, 0.7].map((y) => {
        const pixel = data.subarray(4 * width * Math.floor(y * height)).subarray(0, 3);
        return "RGB"[pixel.indexOf(Math.max(...pixel))];
      }),
    );
    assert.deepEqual(strongest, ["R", "G", "B"]);
    await cellsOf(page, "Input").press("ArrowRight");
    await eventually(async () => assert.equal(await cellsOf(page, "Output").getAttribute("aria-valuenow"), "307200"));
  });
});
