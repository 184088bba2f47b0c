// Finds the compilers, or installs pinned ones from conda-forge into a per-user cache.
import { spawnSync } from "node:child_process";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, homedir } from "node:os";
import { delimiter, join } from "node:path";
import { findProgram, run, stop } from "./shell.js";

const OLDEST_EMSCRIPTEN = "4.0.9";
const OLDEST_BINARYEN = "121";
const PREFIXES = {
  main: ["emscripten=4.0.9", "cmake", "ninja", "catch2=3", "clangxx=21", "compiler-rt=21", "clang-tools=21"],
  // conda-forge ties this Emscripten to Binaryen 117, which fails every optimised link.
  binaryen: ["binaryen=121"],
  // From this version on clang-tidy skips system headers, which makes it six times as fast.
  tidy: ["clang-tools=22"],
  "node-20": ["nodejs=20.19"],
};
const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "shapewright", "toolchain-1");
const installer = ["micromamba", "mamba", "conda"].find(findProgram);
const isInstalled = (name) => existsSync(join(cache, name, ".complete"));

const outputOf = (program, ...args) => spawnSync(program, args, { encoding: "utf8" }).stdout?.trim() ?? "";

function isAtLeast(oldest, program, flag) {
  const version = /\d[\d.]*/.exec(outputOf(program, flag))?.[0] ?? "0";
  return version.localeCompare(oldest, "en", { numeric: true }) >= 0;
}

const hasSuitableEmscripten = () =>
  ["emcc", "emcmake", "cmake", "ninja"].every(findProgram) &&
  isAtLeast(OLDEST_EMSCRIPTEN, "emcc", "-dumpversion") &&
  isAtLeast(OLDEST_BINARYEN, join(outputOf("em-config", "BINARYEN_ROOT"), "bin", "wasm-opt"), "--version");

function install(name) {
  if (isInstalled(name)) return;
  if (!installer) {
    stop(
      `Building needs Emscripten ${OLDEST_EMSCRIPTEN}+ with Binaryen ${OLDEST_BINARYEN}+, CMake and Ninja on PATH.\n` +
        "Or install micromamba, mamba or conda, and the build will fetch them itself.",
    );
  }
  const [prefix, packages] = [join(cache, name), PREFIXES[name]];
  console.error(`Installing ${packages.join(", ")} into ${prefix}. This happens once.`);
  rmSync(prefix, { recursive: true, force: true });
  run(installer, ["create", "--yes", "--prefix", prefix, "--override-channels", "-c", "conda-forge", ...packages]);
  writeFileSync(join(prefix, ".complete"), "");
}

function pinnedEnvironment() {
  install("main");
  install("binaryen");
  return {
    ...process.env,
    PATH: [join(cache, "main", "bin"), process.env.PATH].join(delimiter),
    CONDA_PREFIX: join(cache, "main"),
    CMAKE_PREFIX_PATH: join(cache, "main"),
    EM_BINARYEN_ROOT: join(cache, "binaryen"),
  };
}

/** The environment in which `emcmake` and `cmake` build the wasm modules. */
export const wasmEnvironment = () => (hasSuitableEmscripten() ? process.env : pinnedEnvironment());

/** The environment for Clang, its tools and Catch2. With no conda to install them, they must be on PATH. */
export const nativeEnvironment = () => (installer || isInstalled("main") ? pinnedEnvironment() : process.env);

/** The clang-tidy to run: the pinned one, or with no conda to install it, the one on PATH. */
export function clangTidy() {
  if (!installer) return "clang-tidy";
  install("tidy");
  return join(cache, "tidy", "bin", "clang-tidy");
}

/** The oldest Node that the package supports, and the newest, which comes with Emscripten. Each needs conda. */
export function pinnedNodes() {
  const nodeIn = (name) => {
    if (installer) install(name);
    return isInstalled(name) ? join(cache, name, "bin", "node") : undefined;
  };
  return { "Node 20.19": nodeIn("node-20"), "the newest Node": nodeIn("main") };
}

/** Configures a CMake preset, and returns the environment to build it in. */
export function configure(preset, definitions = []) {
  const env = preset === "wasm" ? wasmEnvironment() : nativeEnvironment();
  const [program, ...args] = [...(preset === "wasm" ? ["emcmake"] : []), "cmake", "--preset", preset, ...definitions];
  run(program, [...args, "--log-level=WARNING"], { env, stdio: ["ignore", "ignore", 2] });
  return env;
}

/** Configures and builds a CMake preset, or only some of its targets. */
export function buildPreset(preset, { targets = [], definitions = [] } = {}) {
  const env = configure(preset, definitions);
  const jobs = process.env.CMAKE_BUILD_PARALLEL_LEVEL ?? String(availableParallelism());
  run("cmake", ["--build", "--preset", preset, "-j", jobs, ...targets.flatMap((name) => ["--target", name])], { env });
  return env;
}
