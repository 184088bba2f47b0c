// Finds and starts Chromium for Playwright. CHROMIUM_PATH names one that is not on PATH.
import { chromium } from "playwright-core";
import { findProgram } from "../../../scripts/shell.js";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const MISSING = "Chromium is not on PATH, and CHROMIUM_PATH is not set";
const executablePath = process.env.CHROMIUM_PATH || NAMES.map(findProgram).find(Boolean);

/** Options for `describe` or `test`. With no browser they skip it and say why, except in CI, where it runs and fails. */
export const needsChromium = { skip: !executablePath && process.env.CI !== "true" && MISSING };

export function launchChromium(options = {}) {
  if (!executablePath) throw new Error(MISSING);
  return chromium.launch({ executablePath, ...options });
}
