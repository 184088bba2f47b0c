// Calling the wasm module behind Shape and Graph.
import { checked } from "./boundary.js";
import instantiate, { type EngineModule, type Json } from "./wasm/engine.js";

let instance: EngineModule | undefined;
let keptError: { error: unknown } | undefined;

/** The module, instantiated on first use. */
export function engine(): EngineModule {
  instance ??= instantiate();
  return instance;
}

/**
 * Wraps a function that wasm calls. An exception must not unwind through wasm, so it is kept until `finish`,
 * and wasm sees `undefined`.
 */
export function callback<Arguments extends unknown[], Result>(
  body: (...args: Arguments) => Result,
): (...args: Arguments) => Result | undefined {
  return (...args) => {
    try {
      return body(...args);
    } catch (error) {
      keptError ??= { error };
      return undefined;
    }
  };
}

/** Passes on the result of a binding, or throws what it or one of its callbacks kept. */
export function finish<Result>(result: Result, discard?: (result: Result) => void): Result {
  if (!keptError) return checked(engine(), result);
  const { error } = keptError;
  keptError = undefined;
  engine().takeError();
  if (result) discard?.(result);
  throw error;
}

/** The same for a binding that returns JSON. */
export function parsed<Result>(json: Json): Result {
  return JSON.parse(finish(json));
}
