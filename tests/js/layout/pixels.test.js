import assert from "node:assert/strict";
import { test } from "node:test";
import { fromPixels, Tensor, toPixels, transpose } from "shapewright/layout";
import { assertBytes, assertRefused, bytesOf, noise } from "./reference.js";

const IMAGENET = { mean: [0.485, 0.456, 0.406], std: [0.229, 0.224, 0.225] };
const LAYOUTS = ["NCHW", "NHWC", "CHW", "HWC"];

const imageOf = (width, height, bytes = 4) => ({
  data: noise(Uint8ClampedArray, width * height * bytes),
  width,
  height,
});

function channelByte({ data, width, height }, pixel, letter) {
  const bytes = data.length / width / height;
  const [r, g = r, b = r, a = 255] = data.subarray(pixel * bytes, (pixel + 1) * bytes);
  return { R: r, G: g, B: b, A: a, Y: 0.299 * r + 0.587 * g + 0.114 * b }[letter];
}

function halfValue(bits) {
  const [exponent, fraction] = [(bits >> 10) & 31, bits & 1023];
  return (bits >> 15 ? -1 : 1) * (exponent ? (1024 + fraction) * 2 ** (exponent - 25) : fraction * 2 ** -24);
}

test("fromPixels computes (byte * scale - mean) / std for every source, layout and channel order", () => {
  for (const image of [1, 3, 4].flatMap((bytes) => [imageOf(1, 1, bytes), imageOf(7, 5, bytes)])) {
    for (const layout of LAYOUTS) {
      for (const channels of ["RGB", "BGR", "RGBA", "grey"]) {
        const letters = channels === "grey" ? "Y" : channels;
        const mean = [...letters].map((_, channel) => channel + 1);
        const { data, shape } = fromPixels(image, { layout, channels, scale: 0.5, mean, std: 2 });
        const sizes = { N: 1, C: letters.length, H: image.height, W: image.width };
        assert.deepEqual(
          shape,
          [...layout].map((axis) => sizes[axis]),
        );
        const count = image.width * image.height;
        data.forEach((value, i) => {
          const [channel, pixel] = layout.endsWith("C")
            ? [i % sizes.C, Math.floor(i / sizes.C)]
            : [Math.floor(i / count), i % count];
          const expected = (channelByte(image, pixel, letters[channel]) * 0.5 - mean[channel]) / 2;
          assert.ok(Math.abs(value - expected) <= (letters === "Y" ? 0.126 : 0), `${layout} ${channels} at ${i}`);
        });
      }
    }
  }
});

test("the default is NCHW, RGB, float32, from 0 to 1", () => {
  const tensor = fromPixels({ data: Uint8Array.of(255, 0, 0, 9, 0, 0, 255, 9), width: 2, height: 1 });
  assert.deepEqual(tensor, { data: Float32Array.of(1, 0, 0, 0, 0, 1), shape: [1, 3, 1, 2] });
});

test("toPixels inverts fromPixels exactly", () => {
  const image = imageOf(211, 97);
  const opaque = image.data.map((byte, i) => (i % 4 === 3 ? 255 : byte));
  for (const layout of LAYOUTS) {
    for (const dtype of ["float32", "float16", "uint8"]) {
      const options = { layout, dtype, channels: "BGR", ...(dtype === "uint8" ? {} : IMAGENET) };
      assertBytes(toPixels(fromPixels(image, options), options).data, bytesOf(opaque));
      const rgba = { layout, dtype, channels: "RGBA" };
      assert.deepEqual(toPixels(fromPixels(image, rgba), rgba), image);
    }
  }
});

test("float16 values are the nearest to the float32 values, from subnormal to infinite", () => {
  const image = { data: Uint8Array.from({ length: 256 }, (_, i) => i), width: 256, height: 1 };
  for (const scale of [1e-9, 3e-7, -1 / 255, 17, 300]) {
    const out = new Uint16Array(256);
    fromPixels(image, { channels: "grey", scale, out });
    for (const [i, value] of fromPixels(image, { channels: "grey", scale }).data.entries()) {
      const bits = out[i];
      const error = (other) => Math.abs(halfValue(other) - value);
      const nextBest = Math.min(error(bits + 1), bits & 0x7fff ? error(bits - 1) : Infinity);
      const isNearest = error(bits) < nextBest || (error(bits) === nextBest && bits % 2 === 0);
      assert.ok(value >= 65520 ? bits === 0x7c00 : isNearest, `${value} became ${bits}`);
    }
  }
});

test("toPixels rounds and clamps as a Uint8ClampedArray does, and paints one channel as grey", () => {
  const values = [-Infinity, -3, -0, 0.49, 0.5, 1.5, 2.51, 254.5, 255.5, 1e30, Infinity, Number.NaN];
  const expected = Uint8ClampedArray.from(values.flatMap((value) => [value, value, value, 255]));
  for (const Type of [Float32Array, Float64Array]) {
    const image = toPixels({ data: Type.from(values), shape: [3, 4] }, { scale: 1 });
    assert.deepEqual(image, { data: expected, width: 4, height: 3 });
  }
});

test("toPixels reads strided views", () => {
  const tensor = fromPixels(imageOf(6, 5), { layout: "HWC" });
  const view = { data: tensor.data, shape: [3, 5, 6], stride: [1, 18, 3] };
  assert.deepEqual(toPixels(view), toPixels(transpose(tensor, [2, 0, 1])));
});

test("out may be an array, a Tensor, or the memory of the input", () => {
  const image = imageOf(300, 101);
  const expected = fromPixels(image);
  const out = new Float32Array(expected.data.length);
  assert.equal(fromPixels(image, { out }).data, out);
  assertBytes(out, bytesOf(expected.data));

  const tensor = Tensor.zeros(expected.shape);
  assert.equal(fromPixels(image, { out: tensor }), tensor);
  const painted = bytesOf(toPixels(expected).data);
  assertBytes(toPixels(tensor, { out: Tensor.zeros([101, 300, 4], "uint8") }).data.toArray(), painted);

  const inside = new Uint8Array(out.buffer, 160_000, image.data.length);
  assertBytes(toPixels({ data: out, shape: expected.shape }, { out: inside }).data, painted);
  inside.set(image.data);
  assertBytes(fromPixels({ ...image, data: inside }, { out }).data, bytesOf(expected.data));
});

test("an empty image gives an empty tensor", () => {
  assert.deepEqual(toPixels(fromPixels(imageOf(0, 3))), imageOf(0, 3));
});

test("bad images and options are refused", () => {
  const image = imageOf(2, 2);
  assertRefused(() => fromPixels({ ...image, width: 3 }), "SHAPE_MISMATCH", /16 elements.*24 \(RGBA\)/);
  assertRefused(() => fromPixels({ ...image, data: new Float32Array(16) }), "INVALID_ARGUMENT", /Uint8/);
  assertRefused(() => fromPixels(image, { out: new Float32Array(16) }), "SHAPE_MISMATCH", /12/);
  for (const [options, message] of [
    [{ layout: "WHC" }, /NCHW/],
    [{ mean: [1, 2] }, /2 values.*3 channels/],
    [{ std: 0 }, /division by 0/],
    [{ scale: Number.NaN }, /NaN/],
    [{ stdev: 1 }, /"stdev"/],
    [{ dtype: "uint8", out: new Float32Array(12) }, /uint8/],
  ]) {
    assertRefused(() => fromPixels(image, options), "INVALID_ARGUMENT", message);
  }
  const data = new Float32Array(12);
  assert.throws(() => toPixels({ data, shape: [2, 3, 2, 1] }), { code: "SHAPE_MISMATCH", axis: 0 });
  assert.throws(() => toPixels({ data, shape: [1, 2, 2, 3] }), { code: "SHAPE_MISMATCH", axis: 1 });
});
