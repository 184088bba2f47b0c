import { invalidArgument } from "../error.js";
import { openBlobs } from "./blob.js";
import { hasDisk, openOnDisk } from "./disk.js";
import { openResponse, openUrl } from "./network.js";
import type { Place } from "./place.js";
import {
  type ByteReader,
  classOf,
  type FileContent,
  givenFiles,
  isFileContent,
  type ModelSource,
  memoryReader,
  pathInsideFolder,
  type SideFiles,
} from "./source.js";

/** An instance of a global class. Naming the class itself would need the DOM's types or Node's. */
type Global<Name extends string> =
  typeof globalThis extends Record<Name, { prototype: infer Instance }> ? Instance : never;

/**
 * Where `Graph.open` finds a model. A string is a URL if it looks like one; otherwise it is a path or a folder in
 * Node, and relative to the page in a browser. A list of files is a model together with its side files.
 */
export type ModelLocation =
  FileContent | Global<"URL"> | Global<"Response"> | Global<"Blob"> | Iterable<Global<"Blob">>;

/** What `openModel` needs of a graph. */
interface Loaded {
  readonly missingFiles: readonly string[];
  dispose(): void;
}

const isBlob = (value: unknown): value is Blob => ["Blob", "File"].includes(classOf(value));

function parseUrl(address: string): URL {
  try {
    return new URL(address, globalThis.document?.baseURI ?? globalThis.location?.href);
  } catch {
    throw invalidArgument(`${JSON.stringify(address)} is not a URL.`);
  }
}

/** Finds a model, and the means to find its side files. */
export async function findModel(where: ModelLocation): Promise<Place> {
  if (typeof where === "string" || classOf(where) === "URL") {
    const address = String(where);
    const isUrl = typeof where !== "string" || /^((https?|file):\/\/|blob:|data:)/i.test(address);
    if (!isUrl && hasDisk()) return openOnDisk(address);
    const url = parseUrl(address);
    return url.protocol === "file:" && hasDisk() ? openOnDisk(url) : openUrl(url);
  }
  if (isFileContent(where)) return { model: memoryReader(where) };
  if (classOf(where) === "Response") return openResponse(where as Response);
  const blobs: unknown[] = Symbol.iterator in Object(where) ? [...(where as Iterable<unknown>)] : [where];
  if (blobs.every(isBlob)) return openBlobs(blobs);
  throw invalidArgument(`Graph.open takes a path, a URL, a Response, a Blob or Files, not ${classOf(where)}.`);
}

/** Loads a model, and loads it again as long as side files that it missed can be fetched. `files` come first. */
export async function loadFrom<Result extends Loaded>(
  place: Place,
  files: SideFiles | undefined,
  load: (source: ModelSource) => Result,
): Promise<Result> {
  const given = givenFiles(files);
  const fetched = new Map<string, ByteReader | undefined>();
  const source: ModelSource = {
    model: place.model,
    sideFile(path) {
      const inside = pathInsideFolder(path);
      return given(path) ?? (inside === undefined ? undefined : (fetched.get(inside) ?? place.sideFile?.(inside)));
    },
  };
  for (;;) {
    const graph = place.model.batch?.(() => load(source)) ?? load(source);
    const missing = new Set(graph.missingFiles.flatMap((path) => pathInsideFolder(path) ?? []));
    const untried = [...missing].filter((path) => !fetched.has(path));
    try {
      await Promise.all(untried.map(async (path) => fetched.set(path, await place.fetchSideFile?.(path))));
    } catch (error) {
      graph.dispose();
      throw error;
    }
    if (!untried.some((path) => fetched.get(path))) return graph;
    graph.dispose();
  }
}

/** The work of `Graph.open`. */
export async function openModel<Result extends Loaded>(
  where: ModelLocation,
  files: SideFiles | undefined,
  load: (source: ModelSource) => Result,
): Promise<Result> {
  return loadFrom(await findModel(where), files, load);
}
