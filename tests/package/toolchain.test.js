// Which toolchain the build chooses, on a PATH of stand-ins that note how they were called.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { temporaryFolder } from "./support/app.js";

const BUILD = `(await import("${new URL("../../scripts/toolchain.js", import.meta.url)}")).configure("wasm")`;

const INSTALLER = { micromamba: 'note "install into $4"; /bin/mkdir -p "$4"' };

const emscripten = (version, binaryenVersion) => ({
  emcc: `echo ${version}`,
  "em-config": 'echo "$HOME"',
  "wasm-opt": `echo "wasm-opt version ${binaryenVersion} (version_${binaryenVersion})"`,
  emcmake: 'note "configure with Binaryen from [$EM_BINARYEN_ROOT]"',
  cmake: "",
  ninja: "",
});

/** Returns a function that configures a build on a machine with only these programs. */
function machineWith(programs) {
  const home = temporaryFolder();
  const [bin, notes] = [join(home, "bin"), join(home, "notes")];
  mkdirSync(bin);
  for (const [name, body] of Object.entries(programs)) {
    writeFileSync(join(bin, name), `#!/bin/sh\nnote() { echo "$1" >> "$HOME/notes"; }\n${body}\n`, { mode: 0o755 });
  }
  return () => {
    writeFileSync(notes, "");
    const options = { env: { HOME: home, PATH: bin }, encoding: "utf8" };
    const { status, stderr } = spawnSync(process.execPath, ["--input-type=module", "--eval", BUILD], options);
    const calls = readFileSync(notes, "utf8").replaceAll(`${home}/.cache/shapewright/`, "").split("\n").slice(0, -1);
    return { status, stderr, calls: calls.map((call) => call.replace(/toolchain-\d+/, "cache")) };
  };
}

test("a suitable Emscripten on PATH is used as it is", () => {
  const build = machineWith({ ...emscripten("4.0.10", 123), ...INSTALLER });
  assert.deepEqual(build(), { status: 0, stderr: "", calls: ["configure with Binaryen from []"] });
});

for (const [fault, programs] of Object.entries({
  "an old Emscripten": emscripten("3.1.6", 123),
  "an old Binaryen": emscripten("4.0.9", 117),
})) {
  test(`with ${fault} on PATH, the pinned toolchain is installed, once`, () => {
    const build = machineWith({ ...programs, ...INSTALLER });
    const configure = "configure with Binaryen from [cache/binaryen]";
    assert.deepEqual(build().calls, ["install into cache/main", "install into cache/binaryen", configure]);
    assert.deepEqual(build(), { status: 0, stderr: "", calls: [configure] });
  });
}

test("an installation that fails is tried again by the next build", () => {
  const build = machineWith({ micromamba: `${INSTALLER.micromamba}; exit 1` });
  for (const { status, calls } of [build(), build()])
    assert.deepEqual([status, calls], [1, ["install into cache/main"]]);
});

test("with no Emscripten and no installer, two lines say what to install", () => {
  const { status, stderr } = machineWith({})();
  assert.equal(status, 1);
  assert.match(stderr, /^Building needs Emscripten .*\nOr install micromamba.*\n$/);
});
