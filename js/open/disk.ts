import type { Stats } from "node:fs";
import { invalidArgument, ShapewrightError } from "../error.js";
import { chooseModel, type Place, unreadable } from "./place.js";
import { type ByteReader, memoryReader } from "./source.js";

/** Below this, one read costs less than several, and the graph no longer depends on the file. */
const SMALL_FILE_BYTES = 1 << 18;
const LONGEST_READ = 1 << 30;

// Node's modules are asked for at run time, so that a bundle for the browser has no import to resolve.
const fs = () => globalThis.process.getBuiltinModule("node:fs");
const paths = () => globalThis.process.getBuiltinModule("node:path");

/** Whether this runtime has Node's file system. */
export function hasDisk(): boolean {
  return typeof globalThis.process?.getBuiltinModule === "function";
}

/** Opens the file for each read or batch of reads, since nothing tells when the last one has happened. */
function fileReader(path: string, { size, mtimeMs, ino }: Stats): ByteReader {
  const { closeSync, fstatSync, openSync, readFileSync, readSync } = fs();
  if (size <= SMALL_FILE_BYTES) return memoryReader(readFileSync(path));
  const changed = () => invalidArgument(`${JSON.stringify(path)} has changed since it was opened. Open it again.`);
  let file: number | undefined;
  let isInBatch = false;

  function close(): void {
    if (file !== undefined) closeSync(file);
    file = undefined;
  }
  function open(): number {
    file = openSync(path, "r");
    const now = fstatSync(file);
    if (now.size !== size || now.mtimeMs !== mtimeMs || now.ino !== ino) throw changed();
    return file;
  }
  return {
    size,
    read(offset, into) {
      try {
        const opened = file ?? open();
        for (let done = 0; done < into.length; ) {
          const count = readSync(opened, into, done, Math.min(into.length - done, LONGEST_READ), offset + done);
          if (count === 0) throw changed();
          done += count;
        }
      } catch (error) {
        close();
        throw unreadable(path, error);
      }
      if (!isInBatch) close();
    },
    batch(work) {
      isInBatch = true;
      try {
        return work();
      } finally {
        isInBatch = false;
        close();
      }
    },
  };
}

function isInside(folder: string, path: string): boolean {
  const { isAbsolute, relative, sep } = paths();
  const route = relative(folder, path);
  return !isAbsolute(route) && route.split(sep)[0] !== "..";
}

function openFile(path: string): Place {
  const { readFileSync, realpathSync, statSync } = fs();
  const { dirname, join } = paths();
  const stats = statSync(path);
  if (stats.isFIFO()) return { model: memoryReader(readFileSync(path)) };
  if (!stats.isFile()) throw invalidArgument(`${JSON.stringify(path)} is not a file.`);

  // In a download cache, such as Hugging Face's, the model and its side files are links into one other folder.
  const realPath = realpathSync(path);
  const folder = realpathSync(dirname(path));
  const locate = (name: string): string | undefined => {
    try {
      const found = realpathSync(join(folder, name));
      const isAllowed = isInside(folder, found) || dirname(found) === dirname(realPath);
      return isAllowed && statSync(found).isFile() ? found : undefined;
    } catch {
      return undefined;
    }
  };
  return {
    model: fileReader(realPath, stats),
    locate,
    sideFile(name) {
      const found = locate(name);
      try {
        return found === undefined ? undefined : fileReader(found, statSync(found));
      } catch (error) {
        throw unreadable(name, error);
      }
    },
  };
}

/** Opens a model's file, or the folder that holds it. */
export function openOnDisk(where: string | URL): Place {
  const { readdirSync, statSync } = fs();
  try {
    const path =
      typeof where === "string" ? where : globalThis.process.getBuiltinModule("node:url").fileURLToPath(where);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new ShapewrightError("NOT_FOUND", `There is no file or folder ${JSON.stringify(path)}.`);
    if (!stats.isDirectory()) return openFile(path);
    const names = readdirSync(path, { withFileTypes: true }).flatMap((entry) =>
      entry.isDirectory() ? [] : entry.name,
    );
    return openFile(paths().join(path, chooseModel(names, `The folder ${JSON.stringify(path)}`)));
  } catch (error) {
    throw unreadable(String(where), error);
  }
}
