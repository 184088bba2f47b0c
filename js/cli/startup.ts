// A command lives for a fraction of a second, most of which is start-up.
import { createRequire } from "node:module";

// Node waits at exit for V8 to optimise hot wasm functions. With this budget only a very large model starts that.
process.getBuiltinModule("node:v8").setFlagsFromString("--wasm-tiering-budget=100000000");

/** Importing a built-in or CommonJS module loads or scans all that it exports, where requiring it does not. */
export const load = createRequire(import.meta.url);

export const { Command, CommanderError, InvalidArgumentError }: typeof import("commander") = load("commander");
