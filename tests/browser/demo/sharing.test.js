import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { needsChromium } from "../support/browser.js";
import { eventually, expectText, useDemo } from "../support/demo.js";
import { choosePreset, fieldValues, loops, outputValues, PRESETS, stepField } from "../support/playground.js";

// People keep links. Add to this list, and never change or drop an entry.
const KEPT_LINKS = [
  {
    link: "#v=1&shape=n=1,+h=3,+w=4,+c=3&transpose=0,+3,+1,+2&colour=3",
    fields: ["n=1, h=3, w=4, c=3", "0, 3, 1, 2"],
    shapes: ["[1, 3, 4, 3]", "[1, 3, 3, 4]"],
    colour: "3",
  },
  {
    link: "#v=1&shape=2x3x4&reshape=r=6,+-1&rearrange=%28a+p%29+b+-%3E+a+%28b+p%29&sizes=p=2&transpose=&step=2",
    fields: ["2x3x4", "r=6, -1", "(a p) b -> a (b p)", "p=2", ""],
    shapes: ["[6, 4]", "[3, 8]"],
    colour: "",
  },
  {
    link: "#v=1&shape=%5B%C3%A9=2,+w=5%5D&transpose=w+%C3%A9&reshape=3,+3",
    fields: ["[é=2, w=5]", "w é", "3, 3"],
    shapes: ["[2, 5]", "[5, 2]"],
    colour: "",
  },
];

async function copy(page, name) {
  await page.getByRole("button", { name }).click();
  await expectText(page.locator(".code [role=status]"), new RegExp(`^Copied the ${name.split(" ").at(-1)}`));
  return page.evaluate(() => navigator.clipboard.readText());
}

async function runJavaScript(code) {
  const program = `${code.replace("shapewright/layout", import.meta.resolve("shapewright/layout"))}export { x };`;
  const { x } = await import(`data:text/javascript,${encodeURIComponent(program)}`);
  return { shape: [...x.shape], values: [...x.data] };
}

/** Follows the reshapes and permutations of a Python program with plain loops, and allows nothing else in it. */
function runPython(code, { header, start, permute }) {
  const [first, ...lines] = code.split("\n").flatMap((line) => line.replace(/\s*#.*/, "") || []);
  assert.equal(first, header);
  let [shape, values] = [];
  for (const line of lines) {
    const [, count, calls] = new RegExp(`^x = (?:${start}\\((\\d+)\\)|x)(.*)$`).exec(line);
    if (count) [shape, values] = [[Number(count)], loops([Number(count)], (index) => index)];
    const call = new RegExp(`\\.reshape\\(([-\\d, ]+|\\(\\))\\)|${permute}`, "g");
    assert.equal(calls.replace(call, ""), "");
    for (const [, target, perm] of calls.matchAll(call)) {
      const numbers = ((target ?? perm).match(/-?\d+/g) ?? []).map(Number);
      const product = (sizes) => sizes.reduce((total, size) => total * size, 1);
      if (target) {
        shape = numbers.map((size) => (size === -1 ? -values.length / product(numbers) : size));
        assert.equal(product(shape), values.length);
        continue;
      }
      assert.deepEqual(numbers.toSorted(), [...shape.keys()]);
      const [old, strides] = [values, numbers.map((axis) => product(shape.slice(axis + 1)))];
      shape = numbers.map((axis) => shape[axis]);
      values = loops(shape, (...index) => old[index.reduce((offset, at, axis) => offset + at * strides[axis], 0)]);
    }
  }
  return { shape, values };
}

const AXES = "\\(([\\d, ]+|\\(\\))\\)";
const RUNNERS = {
  shapewright: runJavaScript,
  NumPy: (code) =>
    runPython(code, { header: "import numpy as np", start: "np.arange", permute: `\\.transpose${AXES}\\.copy\\(\\)` }),
  PyTorch: (code) =>
    runPython(code, { header: "import torch", start: "torch.arange", permute: `\\.permute${AXES}\\.contiguous\\(\\)` }),
};

async function expectEveryLanguageToGive(page, expected) {
  for (const [language, run] of Object.entries(RUNNERS)) {
    const code = await copy(page, `Copy as ${language}`);
    assert.deepEqual(await run(code), expected, code);
  }
}

describe("links", needsChromium, () => {
  const visit = useDemo();

  for (const { link, fields, shapes, colour } of KEPT_LINKS) {
    test(`${link} opens whole, and is copied as it came`, async () => {
      const page = await visit(link);
      await expectText(page.locator(".shape"), shapes);
      assert.deepEqual(await fieldValues(page), fields);
      assert.equal(await page.getByLabel("Colour by").inputValue(), colour);
      assert.equal(await copy(page, "Copy link"), page.url());
    });
  }

  test("the address follows an edit, and a reload brings back what was typed", async () => {
    const page = await visit();
    await choosePreset(page, "ViT patches");
    await stepField(page, 1).fill("c&sizes=1 #%+ <img src=x>");
    await eventually(() => assert.match(page.url(), /#v=1&.*img/));
    await page.reload();
    await stepField(page, 1).waitFor();
    assert.deepEqual(await fieldValues(page), ["c=3, H=6, W=4", "c&sizes=1 #%+ <img src=x>", "p=2, q=2"]);
  });

  test("a link opens on the drawing, and a new address replaces it", async () => {
    const page = await visit("#v=1&shape=2,3");
    await eventually(async () => assert.ok((await page.locator(".stage").boundingBox()).y < 300));
    await page.goto(page.url().replace("2,3", "4,5"));
    await expectText(page.locator(".shape"), ["[4, 5]", "[4, 5]"]);
    await page.goBack();
    await expectText(page.locator(".shape"), ["[2, 3]", "[2, 3]"]);
  });

  test("a link that cannot be opened whole says so, and stays in the address", async () => {
    for (const [link, reason] of [
      ["#v=2&shape=2,3", /newer version/],
      ["#v=1&shape=2,3&transp", /damaged: "transp="/],
    ]) {
      const page = await visit(link);
      await expectText(page.getByRole("alert"), reason);
      assert.ok(page.url().endsWith(link));
    }
  });
});

describe("copied code", needsChromium, () => {
  const visit = useDemo();

  test("gives each preset's result in every language", async () => {
    const page = await visit();
    for (const { title, shape, values } of PRESETS) {
      await choosePreset(page, title);
      await expectEveryLanguageToGive(page, { shape, values });
    }
  });

  for (const [name, fields, shape] of [
    ["an ellipsis and axes of size 1", { shape: "2,1,3,4", rearrange: "rest () ... -> (...) 1 rest" }, [12, 1, 2]],
    ["keywords as names", { shape: "6,2", rearrange: "(in é) x -> x é in", sizes: "in=3, é=2" }, [2, 2, 3]],
    ["negative axes and a free size", { shape: "2,3,4", transpose: "-1,0,-2", reshape: "-1,3" }, [8, 3]],
    ["a scalar", { shape: "1,1", reshape: "()", transpose: "" }, []],
    ["line breaks in a pattern", { shape: "2,3", rearrange: "a\nexit\r->\u2028exit\u00a0a" }, [3, 2]],
  ]) {
    test(`is right with ${name}`, async () => {
      const page = await visit(`#${new URLSearchParams({ v: 1, ...fields })}`);
      await expectEveryLanguageToGive(page, { shape, values: await outputValues(page) });
    });
  }

  test("reads as one would write it", async () => {
    const page = await visit("#v=1&shape=4,6&rearrange=h+(w+p)+->+w+(h+p)&sizes=p=2&reshape=-1");
    assert.equal(
      await copy(page, "Copy as PyTorch"),
      `import torch

x = torch.arange(24).reshape(4, 6)
# h (w p) -> w (h p)
x = x.reshape(4, 3, 2).permute(1, 0, 2).contiguous().reshape(3, 8)  # [3, 8]
x = x.reshape(-1)  # [24]
`,
    );
  });
});
