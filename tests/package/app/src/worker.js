import * as root from "shapewright";
import * as layout from "shapewright/layout";
import { exercise } from "./exercise.js";

exercise(root, layout).then(postMessage, (error) => postMessage(String(error)));
