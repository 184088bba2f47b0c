import { type Dim, Graph, Shape, type Tensor } from "shapewright";
import * as layout from "shapewright/layout";

export const graph: Promise<Graph> = Graph.open("model.onnx", { dims: { batch: 1 }, inputs: { x: [1, "n", null] } });
export const size: Dim = Shape.parse("[n, 3]").size;
export const tensor: Tensor = layout.Tensor.zeros([2]);
export const disposable: Disposable = new Graph();
// @ts-expect-error There is no such option.
Graph.load(new Uint8Array(), { dimensions: {} });
// @ts-expect-error A number names no model.
Graph.open(7);
