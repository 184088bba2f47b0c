// The parts of the model view, found as a visitor would find them.

export const sizeField = (page, name) => page.getByRole("spinbutton", { name, exact: true });
export const sizeSlider = (page, name) => page.getByRole("slider", { name, exact: true });
export const verdict = (page) => page.locator(".outcome p");
export const search = (page, text) => page.getByRole("searchbox").fill(text);

export const row = (page, name) =>
  page.locator("tbody tr").filter({ has: page.locator("td:first-child").getByText(name, { exact: true }) });

export async function openExample(page, title) {
  await page.getByRole("button", { name: title }).click();
  await page.locator(".vertex").first().waitFor();
}

/** Picks files, given as contents by name. */
export function pickFiles(page, files) {
  const picked = Object.entries(files).map(([name, content]) => ({
    name,
    mimeType: "application/octet-stream",
    buffer: Buffer.from(content),
  }));
  return page.setInputFiles('input[type="file"][name="model"]', picked);
}
