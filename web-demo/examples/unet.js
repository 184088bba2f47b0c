import { OnnxWriter } from "./onnx-writer.js";

const HALVING = { kernel_shape: [2, 2], strides: [2, 2] };

/** Halves a picture three times and joins each level on the way back up, so its sides must be multiples of 8. */
export function unet() {
  const model = new OnnxWriter();
  const block = (name, input, from, to) => {
    const weights = model.weights(`${name}/weights`, [to, from, 3, 3]);
    const convolved = model.node("Conv", `${name}/conv`, [input, weights], { pads: [1, 1, 1, 1] });
    return model.node("Relu", `${name}/relu`, [convolved]);
  };

  const level = (depth, input, from, channels) => {
    if (depth === 4) return block("bottom", input, from, channels);
    const skip = block(`down${depth}`, input, from, channels);
    const kernel = model.weights(`down${depth}/halve/weights`, [channels, channels, 2, 2]);
    const halved = model.node("Conv", `down${depth}/halve`, [skip, kernel], HALVING);
    const deeper = level(depth + 1, halved, channels, 2 * channels);
    const weights = model.weights(`up${depth}/grow/weights`, [2 * channels, channels, 2, 2]);
    const grown = model.node("ConvTranspose", `up${depth}/grow`, [deeper, weights], HALVING);
    const joined = model.node("Concat", `up${depth}/join`, [skip, grown], { axis: 1 });
    return block(`up${depth}`, joined, 2 * channels, channels);
  };

  const planar = model.node("Transpose", "to_nchw", ["image"], { perm: [0, 3, 1, 2] });
  const logits = model.node("Conv", "head", [level(1, planar, 3, 4), model.weights("head/weights", [1, 4, 1, 1])]);
  model.node("Sigmoid", "mask", [logits]);
  return model.finish("unet", { image: ["batch", "height", "width", 3] }, { mask: ["batch", 1, "height", "width"] });
}
