import { at, range } from "../../ui/numbers.ts";
import type { Palette } from "./colours.ts";
import type { Box, Size } from "./placement.ts";

const INK = "#1b1a24";
const MONO = "ui-monospace, SFMono-Regular, Menlo, Consolas, monospace";

/** Clears a canvas and sizes it for the screen. The context then takes CSS pixels. */
export function freshContext(canvas: HTMLCanvasElement, { width, height }: Size): CanvasRenderingContext2D {
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const [columns, rows] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
  if (canvas.width !== columns || canvas.height !== rows) Object.assign(canvas, { width: columns, height: rows });
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width, height);
  context.font = `500 11px ${MONO}`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  return context;
}

/** Paints one cell, with its value if there is room for the longest value of the tensor. */
export function paintCell(context: CanvasRenderingContext2D, box: Box, colour: string, value: number, digits: number) {
  const { x, y, width, height } = box;
  context.fillStyle = colour;
  if (width < 14) {
    const gap = width < 4 ? 0 : 1;
    return context.fillRect(x, y, width - gap, height - gap);
  }
  context.beginPath();
  context.roundRect(x + 1, y + 1, width - 2, height - 2, Math.min(width, height) / 8);
  context.fill();
  if (width < 7 * digits + 4) return;
  context.fillStyle = INK;
  context.fillText(String(value), x + width / 2, y + height / 2 + 0.5);
}

export const digitsOf = (count: number): number => String(count - 1).length;

/** Gives each value a pixel, in rows of `rowLength`. Past `most` pixels, each shows one value from its share. */
export function paintPixels(
  canvas: HTMLCanvasElement,
  values: Uint32Array,
  rowLength: number,
  palette: Palette,
  most: Size,
) {
  const rows = sampleOf(values.length / rowLength, most.height);
  const columns = sampleOf(rowLength, most.width);
  const image = new ImageData(columns.length, rows.length);
  const pixels = new DataView(image.data.buffer);
  let byte = 0;
  for (const row of rows) {
    for (const column of columns) {
      pixels.setUint32(byte, (palette(at(values, row * rowLength + column)) << 8) | 255);
      byte += 4;
    }
  }
  Object.assign(canvas, { width: image.width, height: image.height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

/** Up to `most` of the numbers below `count`, spread out but unevenly, so as not to fall in step with an axis. */
export function sampleOf(count: number, most: number): number[] {
  if (count <= most) return range(count);
  return range(most).map((index) => Math.floor(((index + ((index * Math.SQRT2) % 1)) * count) / most));
}
