import { invalidArgument } from "../error.js";

/** A file's content: its bytes, or its text. */
export type FileContent = ArrayBufferView | ArrayBufferLike | string;

/** The files beside a model, by the path that the model uses for each. */
export type SideFiles = Readonly<Record<string, FileContent>>;

/** A file that is read on demand, possibly long after the model was loaded. */
export interface ByteReader {
  readonly size: number;
  /** Fills `into` from a range that lies inside the file, or throws a ShapewrightError. Does not keep `into`. */
  read(offset: number, into: Uint8Array): void;
  /** Runs synchronous `work` that makes many reads, where those cost less together. */
  batch?<Result>(work: () => Result): Result;
}

/** A model and the files beside it. */
export interface ModelSource {
  readonly model: ByteReader;
  /** `path` is as the model spells it, and cannot be trusted. */
  sideFile(path: string): ByteReader | undefined;
}

/** The name of a value's class. Unlike `instanceof`, it also knows values from another frame or VM context. */
export function classOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

/** Whether `Graph.load` takes this as a model. */
export function isFileContent(value: unknown): value is FileContent {
  return typeof value === "string" || ArrayBuffer.isView(value) || classOf(value).endsWith("ArrayBuffer");
}

function bytesOf(content: FileContent): Uint8Array {
  if (typeof content === "string") return new TextEncoder().encode(content);
  // A detached buffer has no bytes, and cannot be viewed.
  if (content.byteLength === 0) return new Uint8Array();
  if (ArrayBuffer.isView(content)) return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  return new Uint8Array(content);
}

/** Reads from memory, without copying it first. */
export function memoryReader(content: FileContent): ByteReader {
  const bytes = bytesOf(content);
  const size = bytes.length;
  return {
    size,
    read(offset, into) {
      if (bytes.length < size) throw invalidArgument("The model's buffer was transferred or shrunk after loading.");
      into.set(bytes.subarray(offset, offset + into.length));
    },
  };
}

/** One spelling for a path inside the model's folder, such as "a/b.bin"; undefined for one that leaves the folder. */
export function pathInsideFolder(path: string): string | undefined {
  if (/^([/\\]|[a-z][a-z\d+.-]*:)|\0/i.test(path)) return undefined;
  const parts: string[] = [];
  for (const part of path.split(/[/\\]/)) {
    if (part === "..") {
      if (parts.pop() === undefined) return undefined;
    } else if (part !== "" && part !== ".") {
      parts.push(part);
    }
  }
  return parts.length > 0 ? parts.join("/") : undefined;
}

/** Looks side files up in the `files` option, where "./a.bin" and "a.bin" are the same file. */
export function givenFiles(files: SideFiles | undefined): ModelSource["sideFile"] {
  if (files !== undefined && classOf(files) !== "Object") {
    throw invalidArgument(`The option "files" must be an object such as { "weights.bin": bytes }.`);
  }
  const keyOf = (path: string): string => pathInsideFolder(path) ?? path;
  const readers = new Map<string, ByteReader>();
  for (const [path, content] of Object.entries(files ?? {})) {
    if (!isFileContent(content)) {
      throw invalidArgument(`files[${JSON.stringify(path)}] must be a Uint8Array or an ArrayBuffer.`);
    }
    readers.set(keyOf(path), memoryReader(content));
  }
  return (path) => readers.get(keyOf(path));
}

/** The source for `Graph.load(content, { files })`. */
export function memorySource(content: FileContent, files?: SideFiles): ModelSource {
  if (!isFileContent(content)) {
    throw invalidArgument(
      `Graph.load takes a Uint8Array, an ArrayBuffer or text, not ${classOf(content)}. ` +
        "For a path, File, Blob, URL or Response, use Graph.open.",
    );
  }
  return { model: memoryReader(content), sideFile: givenFiles(files) };
}
