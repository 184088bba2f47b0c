import { invalidArgument, ShapewrightError } from "../error.js";
import type { ByteReader } from "./source.js";

/** Where a model was found. The look-ups take a path that `pathInsideFolder` has passed. */
export interface Place {
  readonly model: ByteReader;
  /** For a side file that can be read at once. */
  sideFile?(path: string): ByteReader | undefined;
  /** For a side file that must be awaited, and so is fetched only once a shape turns out to need it. */
  fetchSideFile?(path: string): Promise<ByteReader | undefined>;
  /** Where on disk a side file really is; undefined if it is missing, or if a link leads out of the model's folder. */
  locate?(path: string): string | undefined;
}

/** What a model's file is called, from the surest sign to the weakest. */
const MODEL_NAMES = [
  /(^|\/)saved_model\.pb$/,
  /(^|\/)saved_model\.pbtxt$/,
  /\.(onnx|tflite|lite)$|(^|\/)model\.json$/i,
  /\.(pb|pbtxt|meta)$/i,
  /\.json$/i,
];

/** Which of the files of a folder, or of a selection, is the model. `holder` names the folder in a refusal. */
export function chooseModel(paths: readonly string[], holder: string): string {
  const visible = paths.filter((path) => !/(^|\/)\.[^/]*$/.test(path));
  const named = MODEL_NAMES.map((name) => visible.filter((path) => name.test(path))).find((found) => found.length > 0);
  const [first, second] = named ?? visible;
  if (first !== undefined && second === undefined) return first;
  if (named) {
    const listed = named.slice(0, 10).map((path) => JSON.stringify(path));
    throw invalidArgument(`${holder} holds ${named.length} models, so choose one: ${listed.join(", ")}.`);
  }
  throw new ShapewrightError(
    "NOT_FOUND",
    `${holder} holds no model: no saved_model.pb, model.json, .onnx, .tflite or .pb file.`,
  );
}

/** The refusal for a file or an address that could not be read. */
export function unreadable(name: string, cause: unknown): ShapewrightError {
  if (cause instanceof ShapewrightError) return cause;
  const reason = (cause as Error | undefined)?.message ?? String(cause);
  const code = cause instanceof RangeError ? "LIMIT_EXCEEDED" : "NOT_FOUND";
  return new ShapewrightError(code, `Cannot read ${JSON.stringify(name)}: ${reason}`, { cause });
}
