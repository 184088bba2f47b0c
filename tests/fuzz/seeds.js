// The inputs that each target starts from.
import { PATTERNS, SAMPLES, SHAPES } from "../js/robustness/samples.js";

const bytesOf = (...formats) => formats.flatMap((format) => SAMPLES[format].map(({ bytes }) => bytes));

export const SEEDS = {
  onnx: bytesOf("onnx"),
  tensorflow: bytesOf("tensorflow"),
  text: bytesOf("text", "tfjs"),
  tflite: bytesOf("tflite"),
  formulas: SHAPES.flatMap((first) => SHAPES.map((second) => `${first}\n${second}`)),
  rearrange: PATTERNS.map(([pattern, shape, p]) => `${pattern}\n[${shape}]\n[${p}]`),
};
