import * as root from "shapewright";
import * as layout from "shapewright/layout";
import { exercise } from "./exercise.js";

function askWorker() {
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  return new Promise((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => resolve(`the worker failed: ${message}`);
  });
}

function mayEvaluate() {
  try {
    return new Function("return true")();
  } catch {
    return false;
  }
}

Promise.all([exercise(root, layout).catch(String), askWorker()]).then(([page, worker]) =>
  fetch("result", { method: "POST", body: JSON.stringify({ page, worker, mayEvaluate: mayEvaluate() }) }),
);
