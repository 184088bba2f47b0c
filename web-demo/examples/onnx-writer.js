import onnxProto from "onnx-proto";

const { AttributeProto, ModelProto, TensorProto } = onnxProto.onnx;
const { FLOAT, INT64 } = TensorProto.DataType;

/** Collects nodes and weights. Each node has one output, which has the node's name. */
export class OnnxWriter {
  #nodes = [];
  #initializers = [];

  node(opType, name, input, attributes = {}) {
    const attribute = Object.entries(attributes).map(([key, value]) =>
      Array.isArray(value)
        ? { name: key, type: AttributeProto.AttributeType.INTS, ints: value }
        : { name: key, type: AttributeProto.AttributeType.INT, i: value },
    );
    this.#nodes.push({ opType, name, input, output: [name], attribute });
    return name;
  }

  /** Small values that differ, so that the model gives an answer worth comparing when it is run. */
  weights(name, dims) {
    const length = dims.reduce((count, size) => count * size, 1);
    const floatData = Array.from({ length }, (_, index) => Math.sin(index + 1) / 4);
    this.#initializers.push({ name, dims, dataType: FLOAT, floatData });
    return name;
  }

  integers(name, int64Data) {
    this.#initializers.push({ name, dims: [int64Data.length], dataType: INT64, int64Data });
    return name;
  }

  /** `inputs` and `outputs` give the dims of float32 tensors by name. */
  finish(name, inputs, outputs) {
    const graph = {
      name,
      node: this.#nodes,
      initializer: this.#initializers,
      input: Object.entries(inputs).map(declare),
      output: Object.entries(outputs).map(declare),
    };
    return ModelProto.encode({ irVersion: 8, opsetImport: [{ version: 17 }], graph }).finish();
  }
}

function declare([name, dims]) {
  const dim = dims.map((size) => (typeof size === "string" ? { dimParam: size } : { dimValue: size }));
  return { name, type: { tensorType: { elemType: FLOAT, shape: { dim } } } };
}
