import * as root from "shapewright";
import * as layout from "shapewright/layout";
import { exercise } from "./src/exercise.js";

exercise(root, layout).then((answers) => console.log(JSON.stringify(answers)));
