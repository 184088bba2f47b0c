const FLOAT = "type: DT_FLOAT";
const INT32 = "type: DT_INT32";

const list = (values) => `list { ${values.map((value) => `i: ${value}`).join(" ")} }`;
const dims = (sizes) => sizes.map((size) => `dim { size: ${size} }`).join(" ");

function node(name, op, inputs, attributes) {
  const fields = [
    `name: "${name}"`,
    `op: "${op}"`,
    ...inputs.map((input) => `input: "${input}"`),
    ...Object.entries(attributes).map(([key, value]) => `attr { key: "${key}" value { ${value} } }`),
  ];
  return `node {\n  ${fields.join("\n  ")}\n}\n`;
}

/** TensorFlow repeats the last value of a constant to fill it. */
const weights = (name, shape) =>
  node(name, "Const", [], {
    dtype: FLOAT,
    value: `tensor { dtype: DT_FLOAT tensor_shape { ${dims(shape)} } float_val: 0.01 }`,
  });

/** A TensorFlow text graph whose dense layer takes 12 rows after two halvings, so a clip must have 45 to 48 frames. */
export function keywordSpotter() {
  const layer = (name, input, from, to) => [
    weights(`${name}/kernel`, [3, 3, from, to]),
    node(name, "Conv2D", [input, `${name}/kernel`], { T: FLOAT, strides: list([1, 2, 2, 1]), padding: 's: "SAME"' }),
    node(`${name}/relu`, "Relu", [name], { T: FLOAT }),
  ];
  return [
    node("spectrogram", "Placeholder", [], { dtype: FLOAT, shape: `shape { ${dims([1, -1, 40, 1])} }` }),
    ...layer("conv1", "spectrogram", 1, 8),
    ...layer("conv2", "conv1/relu", 8, 16),
    node("flatten/shape", "Const", [], {
      dtype: INT32,
      value: `tensor { dtype: DT_INT32 tensor_shape { ${dims([2])} } int_val: 1 int_val: -1 }`,
    }),
    node("flatten", "Reshape", ["conv2/relu", "flatten/shape"], { T: FLOAT, Tshape: INT32 }),
    weights("dense/kernel", [12 * 10 * 16, 10]),
    node("dense", "MatMul", ["flatten", "dense/kernel"], { T: FLOAT }),
    node("keyword", "Softmax", ["dense"], { T: FLOAT }),
  ].join("");
}
