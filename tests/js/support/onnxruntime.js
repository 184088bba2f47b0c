// Executes ONNX models, as the oracle for what the library infers.
import ort from "onnxruntime-node";
import { elementCount, typedArray } from "./onnx.js";

process.env.ORT_DISABLE_TELEMETRY = "1";
ort.env.logLevel = "fatal";

const OPTIONS = {
  graphOptimizationLevel: "disabled",
  enableMemPattern: false,
  enableCpuMemArena: false,
  intraOpNumThreads: 1,
  logSeverityLevel: 4,
};

/** Rejects when onnxruntime refuses the model itself. The caller releases the session. */
export const openSession = (bytes) => ort.InferenceSession.create(bytes, OPTIONS);

/** An input whose element `i` is `valueAt(i)`. */
export function feed(dtype, shape, valueAt = () => 0) {
  const values = Array.from({ length: elementCount(shape) }, (_, i) => valueAt(i));
  return new ort.Tensor(dtype, dtype === "string" ? values.map(String) : typedArray(dtype, values), shape);
}

/** Runs a model once, and gives its outputs by name. */
export async function execute(bytes, feeds) {
  const session = await openSession(bytes);
  try {
    return await session.run(feeds, { logSeverityLevel: 4 });
  } finally {
    await session.release();
  }
}
