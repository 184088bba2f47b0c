const COLOURS = { bold: [1, 22], red: [31, 39], green: [32, 39], yellow: [33, 39] } as const;

/** A cell wider than this gets a line to itself, so that one long name does not push every row aside. */
const WIDEST_COLUMN = 64;

/** Controls, line separators, and the marks that reorder text. */
const UNSAFE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Text from a model or a user, made harmless and kept on one line. */
export function asText(text: string): string {
  return text.replace(UNSAFE, escaped);
}

/** A message made harmless. Its later lines are indented, so that none can pass for a message of its own. */
export function asLines(message: string, indent: string = "  "): string {
  return message.split("\n").map(asText).join(`\n${indent}`);
}

/** JSON that is harmless on a terminal too: `JSON.stringify` lets controls above U+001F through. */
export function asJson(value: unknown): string {
  return `${asLines(JSON.stringify(value, null, 2), "")}\n`;
}

/** Colours text on a terminal that wants colour. */
export function paint(colour: keyof typeof COLOURS, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  const [on, off] = COLOURS[colour];
  return stream.isTTY && stream.hasColors() ? `\x1b[${on}m${text}\x1b[${off}m` : text;
}

/** Columns on a terminal: none for a combining mark, two for an East Asian character or an emoji. */
function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  const visible = text.normalize().replace(/[\p{Mn}\p{Me}\p{Cf}]/gu, "");
  return [...visible.replace(/[\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60\p{EPres}]/gu, "..")].length;
}

/** Indented lines with aligned columns. */
export function table(rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map((row) => row.map(asText));
  const widths: number[] = [];
  for (const row of cells) {
    for (const [column, width] of row.map(widthOf).entries()) {
      widths[column] = Math.max(widths[column] ?? 0, width > WIDEST_COLUMN ? 0 : width);
    }
  }
  return cells.map((row) => {
    let line = "  ";
    let nextColumn = line.length;
    for (const [column, cell] of row.entries()) {
      const room = (widths[column] ?? 0) + 2;
      nextColumn += room;
      line += cell + (widthOf(cell) > WIDEST_COLUMN ? `\n${" ".repeat(nextColumn)}` : " ".repeat(room - widthOf(cell)));
    }
    return line.trimEnd();
  });
}

/** A heading and its lines, followed by a blank line; nothing if there are no lines. */
export function section(heading: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [paint("bold", asText(heading)), ...lines, ""] : [];
}
