// The models that the model view offers, by file name. The Vite build calls these generators.
import { attention } from "./attention.js";
import { keywordSpotter } from "./keywords.js";
import { unet } from "./unet.js";

export const EXAMPLES = { "unet.onnx": unet, "attention.onnx": attention, "keywords.pbtxt": keywordSpotter };
