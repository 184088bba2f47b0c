const { exercise } = require("./src/exercise.js");

import("shapewright/layout")
  .then((layout) => exercise(require("shapewright"), layout))
  .then((answers) => console.log(JSON.stringify(answers)));
