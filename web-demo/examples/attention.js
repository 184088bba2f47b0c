import { OnnxWriter } from "./onnx-writer.js";

const HEADS = 4;
const HEAD_SIZE = 8;
const FEATURES = HEADS * HEAD_SIZE;

/** One layer of multi-head attention, with a cache of the keys and values of earlier tokens. */
export function attention() {
  const model = new OnnxWriter();
  const project = (name, input) =>
    model.node("MatMul", name, [input, model.weights(`${name}/weights`, [FEATURES, FEATURES])]);
  const headShape = model.integers("head_shape", [0, 0, HEADS, HEAD_SIZE]);

  const [query, key, value] = ["query", "key", "value"].map((name) => {
    const split = model.node("Reshape", `${name}/split`, [project(name, "tokens"), headShape]);
    return model.node("Transpose", `${name}/heads`, [split], { perm: [0, 2, 1, 3] });
  });
  const keys = model.node("Concat", "keys", ["past_keys", key], { axis: 2 });
  const values = model.node("Concat", "values", ["past_values", value], { axis: 2 });
  const flipped = model.node("Transpose", "keys/flip", [keys], { perm: [0, 1, 3, 2] });
  const shares = model.node("Softmax", "shares", [model.node("MatMul", "scores", [query, flipped])]);
  const mixed = model.node("MatMul", "mix", [shares, values]);
  const byToken = model.node("Transpose", "mix/tokens", [mixed], { perm: [0, 2, 1, 3] });
  project("result", model.node("Reshape", "mix/join", [byToken, model.integers("token_shape", [0, 0, FEATURES])]));

  const tokens = ["batch", "seq", FEATURES];
  const [past, total] = ["past", "total"].map((length) => ["batch", HEADS, length, HEAD_SIZE]);
  return model.finish(
    "attention",
    { tokens, past_keys: past, past_values: past },
    { result: tokens, keys: total, values: total },
  );
}
