// Checks that each source file uses only the folders above its own in the table of docs/architecture.md.
import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { root } from "./shell.js";

const read = (file) => readFileSync(join(root, file), "utf8");
const FOLDERS = [...read("docs/architecture.md").matchAll(/^\| `([^`]+)`/gm)].map(([, folder]) => folder);

const folderOf = (file) => FOLDERS.find((folder) => file.startsWith(`${folder}/`));
const isFormat = (folder) => folder.startsWith("cpp/formats/");

/** The project's files that a file includes or imports. */
function usedBy(file) {
  if (/\.[ch]pp$/.test(file))
    return [...read(file).matchAll(/^#include "(\w+\/.+)"/gm)].map(([, path]) => `cpp/${path}`);
  const imports = [...read(file).matchAll(/(?:from |import\(?) ?"(\.[^"]+)"/g)];
  return imports.map(([, path]) => posix.join(posix.dirname(file), path));
}

function mayUse(own, other) {
  if (own === other) return true;
  if (!other || own === "web-demo" || (isFormat(own) && isFormat(other))) return false;
  return FOLDERS.indexOf(other) < FOLDERS.indexOf(own);
}

/** One line for each use that goes against the order, and for each C++ file outside the table. */
export function layerFaults(files) {
  return files.flatMap((file) => {
    const own = folderOf(file);
    if (!own) return file.startsWith("cpp/") ? [`${file} is in no folder of docs/architecture.md`] : [];
    return usedBy(file)
      .filter((used) => !mayUse(own, folderOf(used)))
      .map((used) => `${file} may not use ${used}`);
  });
}
