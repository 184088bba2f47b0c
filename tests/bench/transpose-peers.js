// The other ways to transpose in JavaScript. Each peer has a function per mode, which sets a job up and returns
// `{ run, read?, dispose?, isAsync? }`, or nothing if it cannot do the job. `read` gives the result where `run` does not.
import { setThreadsCount, setWasmPaths } from "@tensorflow/tfjs-backend-wasm";
import * as tf from "@tensorflow/tfjs-core";
import ndarray from "ndarray";
import ops from "ndarray-ops";
import proto from "onnx-proto";
import * as ort from "onnxruntime-web";
import { sizeOf } from "./transpose-jobs.js";

const stridesOf = (shape) => shape.map((_, axis) => sizeOf(shape.slice(axis + 1)));
let loopCount = 0;
let jax;

/** The nested loop that a person would write for one shape, with a short inner axis unrolled. */
function compileLoop({ shape, perm, outShape }, walksOutput) {
  const axes = walksOutput
    ? perm.map((axis) => [shape[axis], stridesOf(shape)[axis]])
    : shape.map((size, axis) => [size, stridesOf(outShape)[perm.indexOf(axis)]]);
  const nest = ([axis, ...inner], at) => {
    if (!axis) return walksOutput ? `to[k++] = from[${at}];` : `to[${at}] = from[k++];`;
    const [size, stride] = axis;
    if (size === 1 || (inner.length === 0 && size <= 4)) {
      return Array.from({ length: size }, (_, i) => nest(inner, `${at} + ${i * stride}`)).join("");
    }
    const i = `i${inner.length}`;
    return `for (let ${i} = 0; ${i} < ${size}; ${i}++) { ${nest(inner, `${at} + ${i} * ${stride}`)} }`;
  };
  // Distinct source keeps each loop to one array type, as it would be in an application.
  return new Function("from", "to", `/* ${loopCount++} */ let k = 0; ${nest(axes, "0")} return to;`);
}

function javaScriptPeer(compile) {
  const into = (job) => {
    const write = compile(job);
    return { run: () => write(job.data, job.out) };
  };
  const plain = (job) => {
    const write = compile(job);
    const { data } = job;
    return { run: () => write(data, new data.constructor(data.length)) };
  };
  return { plain, into, resident: into };
}

const ndarrayOps = javaScriptPeer(({ shape, perm, outShape }) => (from, to) => {
  ops.assign(ndarray(to, outShape), ndarray(from, shape).transpose(...perm));
  return to;
});

// Its only one-byte type is "bool", which it moves unchanged.
const TFJS_TYPES = { float32: "float32", uint8: "bool" };

function tfjsTask({ data, shape, perm, dtype }, finish) {
  const run = () => {
    const x = tf.tensor(data, shape, TFJS_TYPES[dtype]);
    const y = tf.transpose(x, perm);
    const result = finish(y);
    x.dispose();
    y.dispose();
    return result;
  };
  return TFJS_TYPES[dtype] && { run };
}

const tfjs = {
  plain: (job) => tfjsTask(job, (y) => y.dataSync()),
  into: (job) => tfjsTask(job, (y) => job.out.set(tf.backend().typedArrayFromHeap(y))),
  resident(job) {
    if (!TFJS_TYPES[job.dtype]) return undefined;
    const x = tf.tensor(job.data, job.shape, TFJS_TYPES[job.dtype]);
    return { run: () => tf.transpose(x, job.perm).dispose(), read: tfjs.plain(job).run, dispose: () => x.dispose() };
  },
};

async function onnxRuntimeTask({ data, shape, perm, dtype, outShape }, finish) {
  const { AttributeProto, ModelProto, TensorProto } = proto.onnx;
  const elemType = TensorProto.DataType[{ float32: "FLOAT", float64: "DOUBLE" }[dtype] ?? dtype.toUpperCase()];
  const value = (name, dims) => ({
    name,
    type: { tensorType: { elemType, shape: { dim: dims.map((dimValue) => ({ dimValue })) } } },
  });
  const attribute = [{ name: "perm", type: AttributeProto.AttributeType.INTS, ints: perm }];
  const node = [{ opType: "Transpose", input: ["x"], output: ["y"], attribute }];
  const graph = { name: "transpose", node, input: [value("x", shape)], output: [value("y", outShape)] };
  const model = ModelProto.encode({ irVersion: 8, opsetImport: [{ version: 13 }], graph }).finish();
  const session = await ort.InferenceSession.create(model, { executionProviders: ["wasm"] });
  const run = async () => finish((await session.run({ x: new ort.Tensor(dtype, data, shape) })).y.data);
  return { run, isAsync: true, dispose: () => session.release() };
}

const onnxRuntime = {
  plain: (job) => onnxRuntimeTask(job, (result) => result),
  into: (job) => onnxRuntimeTask(job, (result) => job.out.set(result)),
};

const jaxJs = {
  plain: ({ data, shape, perm, dtype }) =>
    dtype === "float32" && { run: () => jax.numpy.transpose(jax.numpy.array(data, { shape }), perm).dataSync() },
  resident(job) {
    if (job.dtype !== "float32") return undefined;
    const x = jax.numpy.array(job.data, { shape: job.shape });
    // Its transpose is a view, and no public call makes one real without also copying it out.
    const run = async () => {
      const y = jax.numpy.transpose(x.ref, job.perm);
      y._realizeSource();
      (await y.blockUntilReady()).dispose();
    };
    return { run, isAsync: true, read: jaxJs.plain(job).run, dispose: () => x.dispose() };
  },
};

/** Starts every peer, on one thread. */
export async function loadPeers() {
  if (globalThis.document) {
    setWasmPaths("/tests/bench/node_modules/@tensorflow/tfjs-backend-wasm/dist/");
    ort.env.wasm.wasmPaths = "/tests/bench/node_modules/onnxruntime-web/dist/";
  }
  setThreadsCount(1);
  tf.env().set("PROD", true);
  tf.env().set("WASM_HAS_MULTITHREAD_SUPPORT", false);
  await tf.setBackend("wasm");
  ort.env.wasm.numThreads = 1;
  await (await onnxRuntimeTask({ dtype: "uint8", shape: [1], outShape: [1], perm: [0] })).dispose();
  // jax-js uses threads if it finds this when it is imported.
  delete globalThis.Worker;
  jax = await import("@jax-js/jax");
  await jax.init("wasm");
  jax.defaultDevice("wasm");
  return {
    "loop by output": javaScriptPeer((job) => compileLoop(job, true)),
    "loop by input": javaScriptPeer((job) => compileLoop(job, false)),
    "ndarray-ops": ndarrayOps,
    "TF.js wasm": tfjs,
    "onnxruntime-web": onnxRuntime,
    "jax-js": jaxJs,
  };
}
