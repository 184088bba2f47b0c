const MODEL = `
  node {
    name: "größe" op: "Placeholder"
    attr { key: "dtype" value { type: DT_FLOAT } }
    attr { key: "shape" value { shape { dim { size: -1 } dim { size: 3 } } } }
  }
  node { name: "y" op: "Identity" input: "größe" }`;

function errorOf(call) {
  try {
    call();
  } catch (error) {
    return error;
  }
}

/** Uses both wasm modules through both entries, and returns what they answered. */
export async function exercise(root, layout) {
  const matrix = { data: Float32Array.of(1, 2, 3, 4, 5, 6), shape: [2, 3] };
  const graph = await root.Graph.open(new Blob([MODEL]), { inputs: { größe: ["n + n", 3] } });
  const errors = [errorOf(() => layout.transpose(matrix, [0, 0])), errorOf(() => graph.tensor("absent"))];
  return {
    transposed: [...layout.transpose(matrix).data],
    resident: [...root.transpose(matrix, [1, 0], { out: layout.Tensor.zeros([3, 2]) }).toArray()],
    size: new root.Shape(["n", 4]).size,
    inputs: graph.inputs.map(({ shape }) => String(shape)),
    output: String(graph.getTensorShape("y")),
    classes: [root.Graph, root.Shape, root.Tensor].map(({ name }) => name),
    errors: errors.map(({ name, code }) => `${name} ${code}`),
    hasOneErrorClass: errors.every((error) => [root, layout].every((entry) => error instanceof entry.ShapewrightError)),
  };
}
