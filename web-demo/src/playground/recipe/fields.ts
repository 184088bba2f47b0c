// Reads the lists that are typed into the fields. Whether a step is valid is for the library to say.

export interface NamedSize {
  readonly name: string | undefined;
  readonly size: number;
}

/** The items of "2, 3", "2 3", "2x3", "[2, 3]", "(2,)" or "torch.Size([2, 3])", with "h = 2" kept as one item. */
function itemsOf(text: string): string[] {
  return text
    .replace(/^\s*(torch\.Size)?[[({\s]*|[\])}\s]*$/g, "")
    .replaceAll("−", "-")
    .replace(/\s*[=:]\s*/g, "=")
    .split(/(?<=\d)\s*[x×]\s*(?=-?\d)|[\s,]+/)
    .filter(Boolean);
}

/** Whole numbers, each with a name if one is given: "1, h=4, -1". */
export function readSizes(text: string): NamedSize[] {
  return itemsOf(text).map((item) => {
    const [, name, size] = /^(?:(\p{L}[\p{L}\d_]*)=)?(-?\d+)$/u.exec(item) ?? [];
    if (size === undefined) throw new Error(`"${item}" is not a size. Write a whole number, or name it as in h=4.`);
    return { name, size: Number(size) };
  });
}

/** The sizes that go with a pattern: "p=2, q=2". */
export function readGivenSizes(text: string): Record<string, number> {
  const given = new Map<string, number>();
  for (const { name, size } of readSizes(text)) {
    if (name === undefined) throw new Error(`Say which axis has the size ${size}, as in p=${size}.`);
    if (given.has(name)) throw new Error(`The size of "${name}" is given twice.`);
    given.set(name, size);
  }
  return Object.fromEntries(given);
}

/** Axes by number or by name: "0, 2, 1" or "n c h w". */
export function readAxes(text: string, names: readonly string[]): number[] {
  return itemsOf(text).map((item) => {
    if (/^-?\d+$/.test(item)) return Number(item);
    if (!names.includes(item)) throw new Error(`There is no axis "${item}". The axes are ${names.join(", ")}.`);
    if (names.indexOf(item) !== names.lastIndexOf(item)) throw new Error(`Two axes are named "${item}". Use numbers.`);
    return names.indexOf(item);
  });
}
