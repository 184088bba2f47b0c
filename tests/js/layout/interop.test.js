import assert from "node:assert/strict";
import { test } from "node:test";
import { Tensor as TransformersTensor } from "@huggingface/transformers";
import ndarray from "ndarray";
import { Tensor as OrtTensor } from "onnxruntime-web";
import { Shape } from "shapewright";
import { rearrange, reshape, Tensor, toPixels, transpose } from "shapewright/layout";
import { counting } from "./reference.js";

test("a static Shape serves as a list of sizes", () => {
  const { data } = counting([6], Int32Array);
  assert.deepEqual(transpose({ data, shape: new Shape([2, 3]) }), transpose({ data, shape: [2, 3] }));
  assert.deepEqual(reshape({ data, shape: [6] }, new Shape([3, 2])).shape, [3, 2]);
  assert.deepEqual(Tensor.zeros(Shape.parse("1x4")).shape, [1, 4]);
  assert.throws(() => Tensor.zeros(new Shape([1, "h"])), { code: "INVALID_ARGUMENT", message: /is "h"/ });
  assert.throws(() => reshape({ data, shape: [6] }, { data, dims: [6] }), { code: "INVALID_ARGUMENT" });
});

test("onnxruntime tensors are read by their dims and type", () => {
  const { data } = counting([6], BigInt64Array);
  assert.deepEqual(transpose(new OrtTensor("int64", data, [2, 3])), transpose({ data, shape: [2, 3] }));
  assert.deepEqual(transpose(new OrtTensor("string", [..."abcd"], [2, 2])).data, [..."acbd"]);
  assert.equal(Tensor.from(new OrtTensor("bool", [true, false])).dtype, "bool");
  const half = new OrtTensor("float16", Uint16Array.of(0x3c00), [1, 1]);
  assert.equal(Tensor.from(half).dtype, "float16");
  assert.deepEqual([...toPixels(half).data], [255, 255, 255, 255]);
});

test("Transformers.js tensors give what its own permute gives", () => {
  const tensor = new TransformersTensor("float32", counting([24]).data, [2, 3, 4]);
  const { data, dims } = tensor.permute(2, 0, 1);
  assert.deepEqual(transpose(tensor, [2, 0, 1]), { data, shape: dims });
  assert.deepEqual([...reshape(tensor[1], [-1]).data], tensor.tolist()[1].flat());
});

test("ndarray views give what their own get gives", () => {
  const whole = ndarray(counting([4, 5, 6]).data, [4, 5, 6]);
  for (const view of [
    whole.pick(1, null, null),
    whole.pick(null, 2, null).step(-1, 2),
    whole.transpose(2, 0, 1).pick(null, null, 4).lo(1, 1).hi(4, 2),
    ndarray(whole.data, [10, 12], [1, 10]),
  ]) {
    const [rows, columns] = view.shape;
    const byColumn = Float32Array.from({ length: view.size }, (_, i) => view.get(i % rows, Math.floor(i / rows)));
    const byRow = Float32Array.from({ length: view.size }, (_, i) => view.get(Math.floor(i / columns), i % columns));
    assert.deepEqual(transpose(view), { data: byColumn, shape: [columns, rows] });
    assert.deepEqual(rearrange(view, "r c -> (c r)").data, byColumn);
    assert.deepEqual(reshape(view, [-1]).data, byRow);
    assert.deepEqual(Tensor.from(view).toArray(), byRow);
  }
  assert.deepEqual([...transpose(whole.pick(1, 2, 3)).data], [45]);
});
