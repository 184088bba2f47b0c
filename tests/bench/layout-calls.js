// The other calls of shapewright/layout at three sizes, to show any that grows faster than its job.
import { fromPixels, rearrange, reshape, Tensor, toPixels, transpose } from "shapewright/layout";
import { duration } from "./report.js";
import { race } from "./timing.js";

const SIDES = [32, 300, 950];

function callsFor(side) {
  const [shape, perm] = [
    [side, side],
    [1, 0],
  ];
  const data = new Float32Array(side * side).fill(0.5);
  const out = data.slice();
  const matrix = { data, shape };
  const strings = { data: Array.from(data, (_, i) => `s${i}`), shape };
  const wide = new Float32Array(4 * data.length).fill(1);
  const view = (stride, offset = 0) => ({ data: wide, shape, stride, offset });
  const [cropped, stepped, flipped] = [view([2 * side, 1], 3), view([4 * side, 2]), view([-side, -1], data.length)];
  const column = { data: wide, shape: [side], stride: [4 * side] };
  const resident = Tensor.from(matrix);
  const image = toPixels(matrix);
  const [bytes, halves] = [new Uint8Array(3 * data.length), new Uint16Array(3 * data.length)];
  let serial = 0;
  return {
    transpose: () => transpose(matrix, perm, { out }),
    "the same as a rearrange": () => rearrange(matrix, "h w -> w h", { h: side }, { out }),
    "two transposes in turn, each": () =>
      transpose(serial++ % 2 ? matrix : { data, shape: [side / 2, side * 2] }, perm, { out }),
    "a call never seen before": () => rearrange(matrix, `h w${++serial} -> w${serial} h`, {}, { out }),
    "transpose of strings": () => transpose(strings, perm),
    "transpose of a cropped view": () => transpose(cropped, perm, { out }),
    "transpose of a stepped view": () => transpose(stepped, perm, { out }),
    "transpose of a flipped view": () => transpose(flipped, perm, { out }),
    "reshape of one column": () => reshape(column, [-1]),
    reshape: () => reshape(matrix, [-1]),
    "Tensor.from and dispose": () => Tensor.from(matrix).dispose(),
    "Tensor.zeros and dispose": () => Tensor.zeros(shape).dispose(),
    toArray: () => resident.toArray(),
    borrow: () => resident.borrow((values) => values[0]),
    "fromPixels to uint8": () => fromPixels(image, { out: bytes }),
    "fromPixels to float16": () => fromPixels(image, { out: halves }),
    "fromPixels to grey": () => fromPixels(image, { channels: "grey", out }),
  };
}

export default async function ({ quick }) {
  const times = [];
  for (const side of SIDES) times.push(await race(callsFor(side), quick ? 400 : 2000));
  const rows = Object.keys(times[0]).map((name) => [name, ...times.map((atSide) => duration(atSide[name]))]);
  return [{ title: "Time per call on a float32 matrix", columns: ["Call", ...SIDES.map((n) => `${n}x${n}`)], rows }];
}
