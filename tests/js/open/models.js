import { external, node, onnxModel } from "../support/onnx.js";
import * as tflite from "../support/tflite.js";

/** Reshapes x, [4, 6], to the target that the side file holds: [8, 3]. */
export const needsSideFile = (location) =>
  onnxModel({
    inputs: { x: [4, 6] },
    initializers: { target: external("int64", [2], { location, offset: 8, length: 16 }) },
    nodes: [node("Reshape", ["x", "target"], "y")],
  });
export const SIDE_FILE = new Uint8Array(BigInt64Array.of(0n, 8n, 3n).buffer);

/** Reshapes x to [8, 3] as well, by a constant that lies `buffersAt` bytes into the file. */
export const selfContained = (buffersAt) =>
  tflite.tfliteModel({
    inputs: { x: [4, 6] },
    nodes: [tflite.node("RESHAPE", ["x", tflite.ints(8, 3)], "y")],
    buffersAt,
  });

export const shapeOfY = (graph) => graph.getTensorShape("y").dims;
