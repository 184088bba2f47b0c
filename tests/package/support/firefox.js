// Starts a stock Firefox, which Playwright cannot drive. FIREFOX_PATH names one that is not on PATH.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { findProgram } from "../../../scripts/shell.js";
import { temporaryFolder } from "./app.js";

const MISSING = "Firefox is not on PATH, and FIREFOX_PATH is not set";
const executablePath = process.env.FIREFOX_PATH || ["firefox", "firefox-esr"].map(findProgram).find(Boolean);

/** Options for `describe`. With no browser they skip it and say why, except in CI, where it runs and fails. */
export const needsFirefox = { skip: !executablePath && process.env.CI !== "true" && MISSING };

/** Opens each URL in a tab, and returns a function that closes the browser. */
export function openInFirefox(urls) {
  if (!executablePath) throw new Error(MISSING);
  const { hostname, port } = new URL(urls[0]);
  // Firefox calls its maker's services as it starts. With the test's server as its proxy, those calls end there.
  const preferences = {
    "network.proxy.type": 1,
    "network.proxy.http": hostname,
    "network.proxy.http_port": Number(port),
    "network.proxy.ssl": hostname,
    "network.proxy.ssl_port": Number(port),
    "network.proxy.allow_bypass": false,
    "network.proxy.failover_direct": false,
    "network.dns.disabled": true,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
  };
  const profile = temporaryFolder();
  const lines = Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`);
  writeFileSync(join(profile, "user.js"), lines.join(""));
  const browser = spawn(executablePath, ["--headless", "--no-remote", "--profile", profile, ...urls], {
    env: { ...process.env, HOME: profile },
    stdio: "ignore",
  });
  const exit = once(browser, "exit");
  return () => {
    browser.kill();
    return exit;
  };
}
