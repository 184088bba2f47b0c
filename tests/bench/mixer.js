// An ONNX model of any depth, with what exported models have: windows, skip connections and computed reshapes.
import { floats, ints, node, onnxModel, zeros } from "../js/support/onnx.js";

const HALVING = { strides: [2, 2], pads: [1, 1, 1, 1] };

function block(i) {
  const [x, y] = [i, i + 1].map((index) => `/layers.${index}/input`);
  const step = (op, inputs, output, attributes) => {
    const inBlock = (name) => (/^[a-z]/.test(name) ? `/layers.${i}/${name}` : name);
    return node(op, inputs.map(inBlock), inBlock(output), attributes);
  };
  return [
    step("Conv", [x, "Kernel"], "down", HALVING),
    step("Relu", ["down"], "active"),
    step("Resize", ["active", "", "Twice"], "up"),
    step("Concat", [x, "up"], "joined", { axis: 1 }),
    step("Shape", [x], "shape"),
    step("Reshape", ["joined", "Flat"], "tokens"),
    step("Transpose", ["tokens"], "rows", { perm: [0, 2, 1] }),
    step("MatMul", ["rows", "Weights"], "mixed"),
    step("Transpose", ["mixed"], "columns", { perm: [0, 2, 1] }),
    step("Reshape", ["columns", "shape"], y),
  ];
}

/** About `nodeCount` nodes. Its input "image" is [batch, 8, h, w], where h and w work if they are 3 or 0 modulo 4. */
export function mixer(nodeCount) {
  return onnxModel({
    inputs: { image: ["batch", 8, "h", "w"] },
    initializers: {
      Kernel: zeros([8, 8, 3, 3]),
      Weights: zeros([16, 8]),
      Twice: floats(1, 1, 2, 2),
      Flat: ints(0, 0, -1),
    },
    nodes: [
      node("Conv", ["image", "Kernel"], "/layers.0/input", HALVING),
      ...Array.from({ length: nodeCount / 10 }, (_, i) => block(i)).flat(),
    ],
  });
}
