// The transposes that models need, and the data to run them on.

const ARRAYS = {
  uint8: Uint8Array,
  uint16: Uint16Array,
  float32: Float32Array,
  float64: Float64Array,
  int64: BigInt64Array,
};

export const NAMED_CASES = [
  ["2x3 matrix", "float32", [2, 3], [1, 0]],
  ["4x4 matrix", "float64", [4, 4], [1, 0]],
  ["keypoints", "float32", [1, 17, 3], [0, 2, 1]],
  ["RGB patch", "uint8", [16, 16, 3], [2, 0, 1]],
  ["boxes", "float32", [1, 300, 6], [0, 2, 1]],
  ["64x64 matrix", "float32", [64, 64], [1, 0]],
  ["RGB to CHW", "uint8", [1, 224, 224, 3], [0, 3, 1, 2]],
  ["floats to CHW", "float32", [1, 224, 224, 3], [0, 3, 1, 2]],
  ["RGBA to CHW", "uint8", [1, 640, 640, 4], [0, 3, 1, 2]],
  ["features to NHWC", "float32", [1, 64, 56, 56], [0, 2, 3, 1]],
  ["half features to NCHW", "uint16", [1, 80, 80, 128], [0, 3, 1, 2]],
  ["YOLO output", "float32", [1, 84, 8400], [0, 2, 1]],
  ["attention heads", "float32", [1, 512, 12, 64], [0, 2, 1, 3]],
  ["attention keys", "float32", [1, 512, 12, 64], [0, 2, 3, 1]],
  ["OIHW to HWIO", "float32", [256, 256, 3, 3], [2, 3, 1, 0]],
  ["window partition", "float32", [1, 8, 7, 8, 7, 96], [0, 1, 3, 2, 4, 5]],
  ["token ids", "int64", [64, 512], [1, 0]],
  ["1024x1024 matrix", "float32", [1024, 1024], [1, 0]],
  ["floats to HWC", "float32", [1, 3, 640, 640], [0, 2, 3, 1]],
  ["1080p to HWC", "uint8", [3, 1080, 1920], [1, 2, 0]],
  ["1080p RGBA to CHW", "uint8", [1080, 1920, 4], [2, 0, 1]],
  ["pixel shuffle", "float32", [1, 3, 2, 2, 360, 640], [0, 1, 4, 2, 5, 3]],
  ["prime matrix", "float64", [1009, 1013], [1, 0]],
  ["4096x4096 matrix", "float32", [4096, 4096], [1, 0]],
].map(([name, dtype, shape, perm]) => ({ name, dtype, shape, perm }));

export const sizeOf = (shape) => shape.reduce((a, b) => a * b, 1);
export const describeCase = ({ dtype, shape, perm }) => `${dtype} [${shape.join(", ")}] by [${perm.join(", ")}]`;

/** Adds an input, whose bytes never form a NaN, and an array for the output. */
export function makeJob({ dtype, shape, perm }) {
  const data = new ARRAYS[dtype](sizeOf(shape));
  const bytes = new Uint8Array(data.buffer);
  for (let i = 0; i < bytes.length; i++) bytes[i] = Math.imul(i, 0x9e3779b1) >>> 26;
  return { data, dtype, shape, perm, outShape: perm.map((axis) => shape[axis]), out: data.slice() };
}
