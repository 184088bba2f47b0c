/** Why a call was refused. */
export type ErrorCode =
  "INVALID_ARGUMENT" | "SHAPE_MISMATCH" | "NOT_FOUND" | "MALFORMED_MODEL" | "UNSUPPORTED" | "LIMIT_EXCEEDED";

/** Everything the library refuses. A refused call changes nothing. Branch on `code` and `node`, never on the text. */
export class ShapewrightError extends Error {
  /** @internal Minifying would change the name that `console.log` shows. */
  static override readonly name = "ShapewrightError";
  override readonly name: string = "ShapewrightError";
  /** Why the call was refused. */
  readonly code: ErrorCode;
  /** The name of the node at fault, if there is one. */
  readonly node: string | undefined;
  /** The axis of the input that is at fault, if there is one. */
  readonly axis: number | undefined;

  constructor(code: ErrorCode, message: string, details: { node?: string; axis?: number; cause?: unknown } = {}) {
    super(message, details);
    this.code = code;
    this.node = details.node;
    this.axis = details.axis;
  }
}

/** A refusal of an argument. */
export function invalidArgument(message: string): ShapewrightError {
  return new ShapewrightError("INVALID_ARGUMENT", message);
}
