import { type ErrorCode, ShapewrightError } from "./error.js";

/** What both wasm modules export. `HEAPU8` is replaced whenever memory grows, so never keep it. */
export interface WasmModule {
  readonly HEAPU8: Uint8Array<ArrayBuffer>;
  takeError(): { code: ErrorCode; message: string; node?: string; axis?: number } | undefined;
}

/** Passes on the result of a binding. A falsy one may mean that the binding kept an error, which is then thrown. */
export function checked<Result>(module: WasmModule, result: Result): Result {
  const error = result ? undefined : module.takeError();
  if (error) throw new ShapewrightError(error.code, error.message, error);
  return result;
}
