export const EXAMPLES = [
  { file: "unet.onnx", title: "U-Net", about: "ONNX. Its sizes look free, but only multiples of 8 work." },
  { file: "attention.onnx", title: "Attention", about: "ONNX. The reshapes and transposes of multi-head attention." },
  {
    file: "keywords.pbtxt",
    title: "Keyword spotter",
    about: "TensorFlow. A dense layer that fixes the clip's length.",
  },
];

export async function fetchExample(file: string): Promise<File[]> {
  const response = await fetch(`./examples/${file}`);
  if (!response.ok) throw new Error(`The example ${file} could not be fetched (${response.status}).`);
  return [new File([await response.blob()], file)];
}

/** The files that were dropped, and those in any folder among them. Call it during the drop: the items expire after. */
export async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const found = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(found)).flat();
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) return [await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle))];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (batch.length === 0) return files;
    files.push(...(await Promise.all(batch.map(filesIn))).flat());
  }
}

export function download(blob: Blob, name: string) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // The browser has to start reading before the address goes.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
