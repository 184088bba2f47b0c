import { chooseModel, type Place, unreadable } from "./place.js";
import type { ByteReader } from "./source.js";

/** Exists in workers only. */
declare const FileReaderSync: (new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer }) | undefined;

/** A file in memory is kept in pieces, since one buffer cannot exceed 2 GB in every engine. */
const PIECE_BYTES = 1 << 26;

/** A file's path within the folder that the user picked, or else its name. */
function pathOf(blob: Blob): string {
  const { webkitRelativePath, name } = blob as Partial<File>;
  return webkitRelativePath || name || "blob";
}

function rangeReader(blob: Blob): ByteReader | undefined {
  if (typeof FileReaderSync === "undefined") return undefined;
  const reader = new FileReaderSync();
  return {
    size: blob.size,
    read(offset, into) {
      try {
        for (let done = 0; done < into.length; done += PIECE_BYTES) {
          const piece = blob.slice(offset + done, offset + Math.min(done + PIECE_BYTES, into.length));
          into.set(new Uint8Array(reader.readAsArrayBuffer(piece)), done);
        }
      } catch (error) {
        throw unreadable(pathOf(blob), error);
      }
    },
  };
}

/** Reads all of a blob now. */
export async function wholeReader(blob: Blob): Promise<ByteReader> {
  const pieces: Uint8Array[] = [];
  try {
    for (let start = 0; start < blob.size; start += PIECE_BYTES) {
      pieces.push(new Uint8Array(await blob.slice(start, start + PIECE_BYTES).arrayBuffer()));
    }
  } catch (error) {
    throw unreadable(pathOf(blob), error);
  }
  return {
    size: blob.size,
    read(offset, into) {
      for (let done = 0; done < into.length; ) {
        const start = (offset + done) % PIECE_BYTES;
        const piece = pieces[Math.floor((offset + done) / PIECE_BYTES)] as Uint8Array;
        into.set(piece.subarray(start, start + into.length - done), done);
        done += PIECE_BYTES - start;
      }
    },
  };
}

const blobReader = async (blob: Blob): Promise<ByteReader> => rangeReader(blob) ?? wholeReader(blob);

/** Opens the model among these files. The others serve as its side files. */
export async function openBlobs(blobs: readonly Blob[]): Promise<Place> {
  const paths = blobs.map(pathOf);
  const modelPath = blobs.length === 1 ? (paths[0] as string) : chooseModel(paths, "The selection");
  const folder = modelPath.slice(0, modelPath.lastIndexOf("/") + 1);
  const byPath = new Map(blobs.map((blob) => [pathOf(blob), blob]));
  // Files that were picked one by one do not say which folder they came from.
  const find = (path: string) => byPath.get(folder + path) ?? byPath.get(path.slice(path.lastIndexOf("/") + 1));
  return {
    model: await blobReader(byPath.get(modelPath) as Blob),
    sideFile(path) {
      const blob = find(path);
      return blob && rangeReader(blob);
    },
    async fetchSideFile(path) {
      const blob = find(path);
      return blob && blobReader(blob);
    },
  };
}
