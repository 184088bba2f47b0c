// Writes TensorFlow models for tests, with encoders that share nothing with the library's readers.
//
//   const x = input(["batch", "h", "w", 3]).named("x");
//   const y = op.Conv2D(x, zeros(3, 3, 3, 8), { strides: [1, 2, 2, 1], padding: "SAME" }).named("y");
//   Graph.load(toBinary(graphDef(y)));   // or toText or toTfjs
//
// An operand that is a number or a nested array becomes an int32 constant.
import { readFileSync } from "node:fs";
import protobuf from "protobufjs";
import protojson from "protobufjs/ext/protojson.js";
import textformat from "protobufjs/ext/textformat.js";

const { root } = protobuf.parse(readFileSync(new URL("tensorflow.proto", import.meta.url), "utf8"));
root.resolveAll();

const ARRAYS = {
  float32: Float32Array,
  float64: Float64Array,
  int32: Int32Array,
  int64: BigInt64Array,
  uint8: Uint8Array,
  bool: Uint8Array,
};

const dataType = (dtype) =>
  ({ float16: "DT_HALF", float32: "DT_FLOAT", float64: "DT_DOUBLE" })[dtype] ?? `DT_${dtype.toUpperCase()}`;
const shapeProto = (dims) =>
  dims === null ? { unknownRank: true } : { dim: dims.map((size) => ({ size: Number.isInteger(size) ? size : -1 })) };
const encodeValues = (dtype, values) =>
  Buffer.from(ARRAYS[dtype].from(values, dtype === "int64" ? BigInt : Number).buffer);

/** Attribute values whose kind JavaScript does not show. A bare whole number is an integer. */
export const type = (dtype) => ({ type: dataType(dtype) });
export const types = (...dtypes) => ({ list: { type: dtypes.map(dataType) } });
export const shape = (dims) => ({ shape: shapeProto(dims) });
export const shapes = (...all) => ({ list: { shape: all.map(shapeProto) } });

/** One output of a node. */
class Output {
  constructor(node, index = 0, reference = `output:${index}`) {
    Object.assign(this, { node, index, reference });
  }
  /** Inside a function, an output goes by a `reference` such as "indices:0". */
  out(index, reference) {
    return new Output(this.node, index, reference);
  }
  named(name) {
    this.node.name = name;
    return this;
  }
  /** Adds control inputs. */
  after(...others) {
    this.node.controls.push(...others);
    return this;
  }
  get name() {
    return `${this.node.name}:${this.index}`;
  }
}

const pivots = [];

function makeNode(kind, operands, attributes, extra) {
  const inputs = operands.map((operand) => (operand instanceof Output ? operand : constant("int32", operand)));
  return new Output({ op: kind, inputs, controls: inputs.length === 0 ? pivots.slice(-1) : [], attributes, ...extra });
}

/** `op.Name(...operands, attributes?)` */
export const op = new Proxy(
  {},
  {
    get:
      (_, kind) =>
      (...operands) =>
        makeNode(kind, operands, operands.at(-1)?.constructor === Object ? operands.pop() : {}),
  },
);

/** A placeholder. A string in `dims` is dynamic in the file; `namedInputs` gives the names back. */
export const input = (dims, dtype = "float32") =>
  makeNode("Placeholder", [], { dtype: type(dtype), shape: shape(dims) }, { declared: { dims, dtype } });

/** A constant whose data is given as TensorProto fields. */
export const tensorProto = (dtype, dims, fields) =>
  op.Const({
    dtype: type(dtype),
    value: { tensor: { dtype: dataType(dtype), tensorShape: shapeProto(dims), ...fields } },
  });

export function constant(dtype, nested) {
  const dims = [];
  for (let level = nested; Array.isArray(level); level = level[0]) dims.push(level.length);
  const values = [nested].flat(Infinity);
  if (dtype === "string") return tensorProto(dtype, dims, { stringVal: values.map((value) => Buffer.from(value)) });
  return tensorProto(dtype, dims, { tensorContent: encodeValues(dtype, values) });
}

export const float = (nested) => constant("float32", nested);
export const int64 = (nested) => constant("int64", nested);
export const zeros = (...dims) =>
  tensorProto("float32", dims, { tensorContent: Buffer.alloc(4 * dims.reduce((a, b) => a * b, 1)) });

/** The size of one axis, as TensorFlow's Python API writes `tf.shape(x)[axis]`. */
export const sizeOf = (x, axis) => op.StridedSlice(op.Shape(x), [axis], [axis + 1], [1], { shrink_axis_mask: 1 });
export const pack = (...items) => op.Pack(...items, { N: items.length });

class FunctionDef {
  constructor(takes, gives, body) {
    this.parameters = takes.map((dtype, i) => new Output({ name: `arg${i}`, dtype, isParameter: true }));
    this.results = [body(...this.parameters)].flat();
    this.gives = gives;
  }
}

/** A library function, to be used as an attribute. `takes` and `gives` are lists of dtypes. */
export const fn = (takes, gives, body) => new FunctionDef(takes, gives, body);

export const call = (callee, ...operands) =>
  op.StatefulPartitionedCall(...operands, {
    f: callee,
    Tin: types(...callee.parameters.map(({ node }) => node.dtype)),
    Tout: types(...callee.gives),
  });

/** `tf.while_loop` with functions. Returns one output for each of `initial`. */
export function whileV2(dtypes, initial, condition, body) {
  const attributes = { T: types(...dtypes), cond: fn(dtypes, ["bool"], condition), body: fn(dtypes, dtypes, body) };
  const loop = op.While(...initial, attributes);
  return initial.map((_, i) => loop.out(i));
}

let frames = 0;

/** `tf.while_loop` with frames. The callbacks get one more argument, which brings a tensor into the frame. */
export function whileV1(_dtypes, initial, condition, body) {
  const frame_name = `frame${frames++}`;
  const capture = (outer) => op.Enter(outer, { frame_name, is_constant: true });
  const merges = initial.map((first) => op.Merge(op.Enter(first, { frame_name, is_constant: false }), { N: 2 }));
  const proceed = op.LoopCond(under(merges[0], () => condition(...merges, capture)));
  const switches = merges.map((merge) => op.Switch(merge, proceed));
  const carried = switches.map((branch) => op.Identity(branch.out(1)));
  for (const [i, next] of under(carried[0], () => body(...carried, capture)).entries()) {
    merges[i].node.inputs.push(op.NextIteration(next));
  }
  return switches.map((branch) => op.Exit(branch));
}

/** `tf.cond` with Switch and Merge. */
export function condV1(predicate, x, whenTrue, whenFalse) {
  const branch = op.Switch(x, predicate);
  const [no, yes] = [branch, branch.out(1)].map((side) => op.Identity(side));
  return op.Merge(
    under(no, () => whenFalse(no)),
    under(yes, () => whenTrue(yes)),
    { N: 2 },
  );
}

/** `tf.cond` with functions. */
export const condV2 = (predicate, x, whenTrue, whenFalse) =>
  op.If(predicate, x, {
    Tin: types("float32"),
    Tout: types("float32"),
    then_branch: fn(["float32"], ["float32"], whenTrue),
    else_branch: fn(["float32"], ["float32"], whenFalse),
  });

/** Ties the constants that `build` makes to `pivot`, which is what puts them in a v1 frame or branch. */
function under(pivot, build) {
  pivots.push(pivot);
  const result = build();
  pivots.pop();
  return result;
}

/** Every node that `outputs` need, with names given to those that have none. */
function collect(outputs) {
  const nodes = new Set(outputs.map(({ node }) => node));
  for (const node of nodes) {
    if (node.isParameter) continue;
    for (const operand of [...node.inputs, ...node.controls]) nodes.add(operand.node);
  }
  const ordered = [...nodes].filter((node) => !node.isParameter).reverse();
  for (const [i, node] of ordered.entries()) node.name ??= `${node.op.replace(/^_/, "")}_${i}`;
  return ordered;
}

function attrValue(value, library) {
  if (value instanceof FunctionDef) return { func: { name: addFunction(value, library) } };
  if (typeof value === "string") return { s: Buffer.from(value) };
  if (typeof value === "boolean") return { b: value };
  if (typeof value === "number") return Number.isInteger(value) ? { i: value } : { f: value };
  if (!Array.isArray(value)) return value;
  const list = {};
  for (const [kind, item] of value.flatMap((each) => Object.entries(attrValue(each, library)))) {
    list[kind] = [...(list[kind] ?? []), item];
  }
  return { list };
}

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

const nodeDef = (node, spell, library) => ({
  name: node.name,
  op: node.op,
  input: [...node.inputs.map(spell), ...node.controls.map((control) => `^${control.node.name}`)],
  attr: mapValues(node.attributes, (value) => attrValue(value, library)),
});

function addFunction({ parameters, results, gives }, library) {
  const spell = ({ node, reference }) => (node.isParameter ? node.name : `${node.name}:${reference}`);
  const nodes = collect(results).map((node) => nodeDef(node, spell, library));
  const signature = {
    name: `function${library.length}`,
    inputArg: parameters.map(({ node }) => ({ name: node.name, type: dataType(node.dtype) })),
    outputArg: gives.map((dtype, i) => ({ name: `result${i}`, type: dataType(dtype) })),
  };
  library.push({
    signature,
    nodeDef: nodes,
    ret: Object.fromEntries(results.map((result, i) => [`result${i}`, spell(result)])),
  });
  return signature.name;
}

/** A GraphDef, as a plain object, of everything that `outputs` need. */
export function graphDef(...outputs) {
  const library = [];
  const spell = (output) => (output.index === 0 ? output.node.name : output.name);
  const node = collect(outputs).map((each) => nodeDef(each, spell, library));
  return { node, library: { function: library }, versions: { producer: 1882 } };
}

/** `{ name: { dims, dtype } }` for the placeholders behind `outputs`, as they were given to `input`. */
export const namedInputs = (...outputs) =>
  Object.fromEntries(collect(outputs).flatMap(({ name, declared }) => (declared ? [[name, declared]] : [])));

function encode(write, object, message) {
  const messageType = root.lookupType(message);
  return write(messageType, messageType.fromObject(object));
}

export const toBinary = (object, message = "GraphDef") =>
  encode((kind, value) => kind.encode(value).finish(), object, message);
export const toText = (object, message = "GraphDef") => encode(textformat.toText, object, message);

const signatureDef = (signature) =>
  mapValues(signature, (tensors) => mapValues(tensors, (output) => ({ name: output.name })));

/** `signatures` is `{ key: { inputs: { name: output }, outputs: { name: output } } }`. */
export function metaGraphDef(signatures, ...others) {
  const tensors = Object.values(signatures).flatMap(({ inputs, outputs }) => [inputs, outputs].flatMap(Object.values));
  return {
    metaInfoDef: { tags: ["serve"], tensorflowVersion: "2.19.1" },
    graphDef: graphDef(...tensors, ...others),
    signatureDef: mapValues(signatures, signatureDef),
  };
}

export const savedModel = (...metaGraphs) => ({ savedModelSchemaVersion: 1, metaGraphs });

/** Moves a constant's data out of its node, in the dtypes that TF.js stores. */
function extractWeight({ name, attr }) {
  const { tensorContent, stringVal, ...header } = attr.value.tensor;
  const entry = { name, shape: header.tensorShape.dim.map(({ size }) => size) };
  attr.value = { tensor: header };
  if (header.dtype === "DT_STRING") {
    const parts = stringVal.flatMap((bytes) => [encodeValues("int32", [bytes.length]), bytes]);
    return [{ ...entry, dtype: "string" }, Buffer.concat(parts)];
  }
  if (header.dtype === "DT_INT64") {
    const values = new BigInt64Array(Uint8Array.from(tensorContent).buffer);
    return [{ ...entry, dtype: "int32" }, encodeValues("int32", [...values])];
  }
  return [
    { ...entry, dtype: { DT_FLOAT: "float32", DT_INT32: "int32", DT_BOOL: "bool" }[header.dtype] },
    tensorContent,
  ];
}

/** A TF.js graph model: `model` is model.json as an object, and `files` holds its shards. */
export function toTfjs(graph, { shardBytes = 4 << 20, signature } = {}) {
  const node = graph.node.map((each) => ({ ...each, attr: { ...each.attr } }));
  const weights = node.filter((each) => each.op === "Const").map(extractWeight);
  const data = Buffer.concat(weights.map(([, bytes]) => bytes));
  const files = {};
  for (let at = 0; at < data.length; at += shardBytes) {
    files[`shard${at / shardBytes + 1}.bin`] = data.subarray(at, at + shardBytes);
  }
  const model = {
    format: "graph-model",
    modelTopology: encode(protojson.toJson, { ...graph, node }, "GraphDef"),
    weightsManifest: [{ paths: Object.keys(files), weights: weights.map(([entry]) => entry) }],
    signature: signature && signatureDef(signature),
  };
  return { model, files };
}
