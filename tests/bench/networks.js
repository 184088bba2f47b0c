// The same networks in each format. A writer adds layers, each returning its output, and then gives the file's bytes.
import * as onnx from "../js/support/onnx.js";
import * as tf from "../js/support/tensorflow.js";
import * as tflite from "../js/support/tflite.js";

/** For the formats that list their nodes, and name each output. */
function nodeList(node) {
  const nodes = [];
  const add = (op, inputs, attributes) => {
    const output = `layer${nodes.length}/${op}`;
    nodes.push(node(op, inputs, output, attributes));
    return output;
  };
  return { nodes, add };
}

function onnxWriter() {
  const { nodes, add } = nodeList(onnx.node);
  const initializers = {};
  const window = (size, stride) => ({
    kernel_shape: [size, size],
    strides: [stride, stride],
    pads: Array(4).fill(size >> 1),
  });
  return {
    image: "image",
    conv(x, from, to, size, stride) {
      const names = [`weights${nodes.length}`, `bias${nodes.length}`];
      initializers[names[0]] = onnx.zeros([to, from, size, size]);
      initializers[names[1]] = onnx.zeros([to]);
      return add("Conv", [x, ...names], window(size, stride));
    },
    pool: (x, size, stride) => add("MaxPool", [x], window(size, stride)),
    mean: (x) => add("GlobalAveragePool", [x]),
    relu: (x) => add("Relu", [x]),
    sum: (x, y) => add("Add", [x, y]),
    bytes: (output) =>
      onnx.onnxModel({ inputs: { image: ["batch", 3, "h", "w"] }, initializers, nodes, outputs: [output] }),
  };
}

function tensorflowWriter(encode) {
  const { op } = tf;
  const T = tf.type("float32");
  const window = (stride) => ({ T, strides: [1, stride, stride, 1], padding: "SAME" });
  return {
    image: tf.input(["batch", "h", "w", 3]),
    conv: (x, from, to, size, stride) =>
      op.BiasAdd(op.Conv2D(x, tf.zeros(size, size, from, to), window(stride)), tf.zeros(to), { T }),
    pool: (x, size, stride) => op.MaxPool(x, { ksize: [1, size, size, 1], ...window(stride) }),
    mean: (x) => op.Mean(x, [1, 2], { T, keep_dims: true }),
    relu: (x) => op.Relu(x, { T }),
    sum: (x, y) => op.AddV2(x, y, { T }),
    bytes: (output) => Buffer.from(encode(tf.graphDef(output))),
  };
}

function tfliteWriter() {
  const { nodes, add } = nodeList(tflite.node);
  const window = (stride) => ({ padding: "SAME", stride_w: stride, stride_h: stride });
  const weights = (...shape) => tflite.typed("float32", shape, { data: new Uint8Array(4 * onnx.elementCount(shape)) });
  return {
    image: "image",
    conv: (x, from, to, size, stride) =>
      add("CONV_2D", [x, weights(to, size, size, from), weights(to)], window(stride)),
    pool: (x, size, stride) => add("MAX_POOL_2D", [x], { filter_width: size, filter_height: size, ...window(stride) }),
    mean: (x) => add("MEAN", [x, tflite.ints(1, 2)], { keep_dims: true }),
    relu: (x) => add("RELU", [x]),
    sum: (x, y) => add("ADD", [x, y]),
    bytes: (output) => tflite.tfliteModel({ inputs: { image: [-1, -1, -1, 3] }, nodes, outputs: [output] }),
  };
}

export const WRITERS = {
  ONNX: onnxWriter,
  GraphDef: () => tensorflowWriter(tf.toBinary),
  "GraphDef text": () => tensorflowWriter(tf.toText),
  TFLite: tfliteWriter,
};

/** ResNet-50 with its batch norms folded, weights of the real size, and an image of any size. */
export function resnet({ image, conv, pool, mean, relu, sum, bytes }) {
  let x = pool(relu(conv(image, 3, 64, 7, 2)), 3, 2);
  let channels = 64;
  for (const [stage, blocks] of [3, 4, 6, 3].entries()) {
    const width = 64 << stage;
    for (let block = 0; block < blocks; block++) {
      const stride = stage > 0 && block === 0 ? 2 : 1;
      const narrow = relu(conv(relu(conv(x, channels, width, 1, 1)), width, width, 3, stride));
      const shortcut = block === 0 ? conv(x, channels, 4 * width, 1, stride) : x;
      channels = 4 * width;
      x = relu(sum(conv(narrow, width, channels, 1, 1), shortcut));
    }
  }
  return bytes(conv(mean(x), channels, 1000, 1, 1));
}

export function chain({ image, relu, bytes }, length) {
  let x = image;
  for (let i = 0; i < length; i++) x = relu(x);
  return bytes(x);
}
