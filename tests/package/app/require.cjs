const { exercise } = require("./src/exercise.js");

exercise(require("shapewright"), require("shapewright/layout")).then((answers) => console.log(JSON.stringify(answers)));
