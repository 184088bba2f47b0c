// `fromPixels` and `toPixels` with `out`, against the loops that people write: RGBA to normalised NCHW floats, and back.
import { fromPixels, toPixels } from "shapewright/layout";
import { duration, ratio } from "./report.js";
import { race } from "./timing.js";

const SIZES = [
  [224, 224],
  [333, 517],
  [640, 640],
  [1279, 719],
];
const mean = [0.485, 0.456, 0.406];
const std = [0.229, 0.224, 0.225];

function loopFromPixels({ data, width, height }, out) {
  const count = width * height;
  for (let i = 0; i < count; i++) {
    out[i] = (data[4 * i] / 255 - mean[0]) / std[0];
    out[count + i] = (data[4 * i + 1] / 255 - mean[1]) / std[1];
    out[2 * count + i] = (data[4 * i + 2] / 255 - mean[2]) / std[2];
  }
  return out;
}

function loopToPixels({ data }, out) {
  const count = out.length / 4;
  for (let i = 0; i < count; i++) {
    out[4 * i] = (data[i] * std[0] + mean[0]) * 255;
    out[4 * i + 1] = (data[count + i] * std[1] + mean[1]) * 255;
    out[4 * i + 2] = (data[2 * count + i] * std[2] + mean[2]) * 255;
    out[4 * i + 3] = 255;
  }
  return out;
}

export default async function ({ quick }) {
  const compare = async (library, loop) => {
    const times = await race({ library, loop }, quick ? 150 : 700);
    return `${duration(times.library)}, ${ratio(times.loop / times.library)}`;
  };
  const rows = [];
  for (const [width, height] of SIZES) {
    const data = new Uint8ClampedArray(4 * width * height).map((_, i) => Math.imul(i, 0x9e3779b1) >>> 24);
    const image = { data, width, height };
    const tensor = fromPixels(image, { mean, std });
    const [values, bytes] = [tensor.data.slice(), data.slice()];
    rows.push([
      `${width}x${height}`,
      await compare(
        () => fromPixels(image, { mean, std, out: values }),
        () => loopFromPixels(image, values),
      ),
      await compare(
        () => toPixels(tensor, { mean, std, out: bytes }),
        () => loopToPixels(tensor, bytes),
      ),
    ]);
  }
  return [{ title: "Time per image, and speed over a loop", columns: ["Image", "fromPixels", "toPixels"], rows }];
}
