// The parts of the playground, found as a visitor would find them.

export const side = (page, name) => page.getByRole("region", { name, exact: true });
export const shapeOf = (page, name) => side(page, name).locator(".shape");
export const cellsOf = (page, name) => page.getByRole("slider", { name: `${name} cells` });
export const shapeField = (page) => page.getByLabel("Shape", { exact: true });
export const stepField = (page, number) => page.getByLabel(new RegExp(`^Step ${number}:`));
export const choosePreset = (page, name) => page.getByRole("button", { name }).click();

export const fieldValues = (page) => page.locator(".editor input").evaluateAll((all) => all.map(({ value }) => value));

/** The values of the output in memory order, read by walking its cells with the keyboard. */
export function outputValues(page) {
  return cellsOf(page, "Output").evaluate(async (cells) => {
    const values = [];
    for (let offset = 0; offset <= Number(cells.ariaValueMax); offset++) {
      cells.dispatchEvent(new KeyboardEvent("keydown", { key: offset === 0 ? "Home" : "ArrowRight" }));
      while (cells.ariaValueNow !== String(offset)) await new Promise((resolve) => setTimeout(resolve));
      values.push(Number(/^value (\d+)/.exec(cells.ariaValueText)[1]));
    }
    return values;
  });
}

/** The numbers that nested loops of these sizes give, the last loop innermost. */
export function loops(sizes, valueAt, index = []) {
  if (index.length === sizes.length) return [valueAt(...index)];
  return Array.from({ length: sizes[index.length] }, (_, next) => loops(sizes, valueAt, [...index, next])).flat();
}

/** Each preset, with the result that its name promises. */
export const PRESETS = [
  ["NHWC to NCHW", [1, 3, 4, 5], loops([3, 4, 5], (c, h, w) => 15 * h + 3 * w + c)],
  ["YOLO output", [1, 8, 6], loops([8, 6], (box, field) => 8 * field + box)],
  ["ViT patches", [6, 12], loops([3, 2, 2, 2, 3], (h, w, p, q, c) => 24 * c + 4 * (2 * h + p) + 2 * w + q)],
  ["Attention heads", [1, 3, 4, 4], loops([3, 4, 4], (head, token, d) => 12 * token + 4 * head + d)],
  ["Channel shuffle", [6, 2, 3], loops([6, 6], (c, pixel) => 6 * [0, 3, 1, 4, 2, 5][c] + pixel)],
  ["Pixel shuffle", [6, 8], loops([6, 8], (y, x) => 12 * (2 * (y % 2) + (x % 2)) + 4 * (y >> 1) + (x >> 1))],
].map(([title, shape, values]) => ({ title, shape, values }));
