import { Graph } from "shapewright";
import { onnxModel } from "../support/onnx.js";

export const load = (model, options) => Graph.load(onnxModel(model), options);

/** The printed shape of a tensor of a model. */
export const shapeIn = (model, name, options) => String(load(model, options).getTensorShape(name));
