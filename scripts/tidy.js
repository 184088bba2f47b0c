// Runs clang-tidy: on the core and its tests as they compile natively, and on the bindings as they compile for wasm.
import { execFileSync } from "node:child_process";
import { run } from "./shell.js";
import { clangTidy, configure } from "./toolchain.js";

export function tidy(files) {
  const program = clangTidy();
  const env = configure("native");
  const ask = (tool, flag, toolEnv) => execFileSync(tool, [flag], { env: toolEnv, encoding: "utf8" }).trim();
  const builtinHeaders = `-resource-dir=${ask("clang++", "-print-resource-dir", env)}`;
  const native = ["-clang-tidy-binary", program, "-p", "build/native", `-extra-arg=${builtinHeaders}`];
  run("run-clang-tidy", ["-quiet", ...native], { env });

  const sysroot = `${ask("em-config", "CACHE", configure("wasm"))}/sysroot`;
  const target = ["--target=wasm32-unknown-emscripten", `--sysroot=${sysroot}`, "-fwasm-exceptions", "-msimd128"];
  const includes = ["-Xclang", "-iwithsysroot/include/compat", "-Icpp", "-Ibindings", builtinHeaders];
  const bindings = files.filter((file) => file.startsWith("bindings/") && file.endsWith(".cpp"));
  run(program, ["--quiet", ...bindings, "--", "-std=c++23", ...target, ...includes]);
}
