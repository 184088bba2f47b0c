import { basename, dirname, join, resolve } from "node:path";
import { invalidArgument, ShapewrightError } from "../error.js";
import type { ByteReader } from "../open/source.js";
import { load } from "./startup.js";

const fs: typeof import("node:fs") = load("node:fs");

/** New bytes, or a range of the file that was read. */
export type Piece = Uint8Array | { offset: number; length: number };

/** A file to write: `pieces` of `source`. */
export interface Output {
  readonly path: string;
  readonly source: ByteReader;
  readonly pieces: readonly Piece[];
}

const BLOCK_BYTES = 1 << 22;

/** Each block is valid until the next is asked for. */
function* blocksOf({ source, pieces }: Output): Generator<Uint8Array> {
  const buffer = new Uint8Array(BLOCK_BYTES);
  for (const piece of pieces) {
    if (piece instanceof Uint8Array) {
      yield piece;
      continue;
    }
    for (let done = 0; done < piece.length; done += BLOCK_BYTES) {
      const block = buffer.subarray(0, Math.min(BLOCK_BYTES, piece.length - done));
      source.read(piece.offset + done, block);
      yield block;
    }
  }
}

function withFile<Result>(path: string, flags: string, use: (file: number) => Result): Result {
  const file = fs.openSync(path, flags);
  try {
    return use(file);
  } finally {
    fs.closeSync(file);
  }
}

function isAlreadyWritten(copy: Output): boolean {
  const stats = fs.statSync(copy.path);
  if (!stats.isFile() || stats.size !== copy.source.size) return false;
  return withFile(copy.path, "r", (file) => {
    const found = Buffer.alloc(BLOCK_BYTES);
    for (const block of blocksOf(copy)) {
      if (!found.subarray(0, fs.readSync(file, found, 0, block.length, null)).equals(block)) return false;
    }
    return true;
  });
}

/** Where writing to `path` would land, once links are followed. */
export function realTarget(path: string): string {
  const absolute = resolve(path);
  return fs.existsSync(absolute) ? fs.realpathSync(absolute) : join(realTarget(dirname(absolute)), basename(absolute));
}

/** A copy of a side file, unless the same bytes are already there. Other bytes are never replaced. */
export function copyOf(source: ByteReader, path: string): Output[] {
  const copy = { path, source, pieces: [{ offset: 0, length: source.size }] };
  if (!fs.existsSync(path)) return [copy];
  if (isAlreadyWritten(copy)) return [];
  throw invalidArgument(`The model's external data belongs at ${JSON.stringify(path)}, but another file is there.`);
}

function writeTemporary(output: Output, temporary: string): void {
  const replaced = fs.statSync(output.path, { throwIfNoEntry: false });
  if (replaced && !replaced.isFile()) throw new Error("it is not a regular file.");
  fs.mkdirSync(dirname(temporary), { recursive: true });
  withFile(temporary, "wx", (file) => {
    if (replaced) fs.fchmodSync(file, replaced.mode);
    for (const block of blocksOf(output)) fs.writeFileSync(file, block);
    fs.fsyncSync(file);
  });
}

/** Writes every file under a temporary name, and only then moves each into place, in order. */
export function writeAll(outputs: readonly Output[]): void {
  const jobs = outputs.map((output) => ({
    output,
    temporary: join(dirname(output.path), `.${crypto.randomUUID()}.tmp`),
  }));
  try {
    for (const step of [writeTemporary, (output: Output, temporary: string) => fs.renameSync(temporary, output.path)]) {
      for (const { output, temporary } of jobs) {
        try {
          step(output, temporary);
        } catch (cause) {
          const message = `Cannot write ${JSON.stringify(output.path)}: ${(cause as Error).message}`;
          throw new ShapewrightError("INVALID_ARGUMENT", message, { cause });
        }
      }
    }
  } finally {
    for (const { temporary } of jobs) if (fs.existsSync(temporary)) fs.rmSync(temporary);
  }
}
