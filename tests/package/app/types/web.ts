import { Graph } from "shapewright";

export const graphs = [new Blob([]), new URL("file:///model.onnx"), new Response()].map((where) => Graph.open(where));
