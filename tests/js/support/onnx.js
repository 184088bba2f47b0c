// Writes ONNX models for tests, with an encoder that shares nothing with the library's reader.
//
//   onnxModel({
//     inputs: { x: ["batch", 3, "h", "w"], ids: typed("int64", ["n"]) },
//     initializers: { w: zeros([8, 3, 3, 3]), shape: ints(0, -1) },
//     nodes: [node("Conv", ["x", "w"], "y", { strides: [2, 2] }), node("Reshape", ["y", "shape"], "z")],
//     outputs: ["z"],
//   });
import onnxProto from "onnx-proto";
import protobuf from "protobufjs";

export const { onnx } = onnxProto;

/** Element types in the order of their codes. */
const DTYPES = `undefined float32 uint8 int8 uint16 int16 int32 int64 string bool float16 float64 uint32 uint64
  complex64 complex128 bfloat16 float8e4m3fn float8e4m3fnuz float8e5m2 float8e5m2fnuz uint4 int4 float4e2m1 float8e8m0
  uint2 int2`.split(/\s+/);

export const ARRAYS = {
  float16: Uint16Array,
  float32: Float32Array,
  float64: Float64Array,
  int8: Int8Array,
  int16: Int16Array,
  int32: Int32Array,
  int64: BigInt64Array,
  uint8: Uint8Array,
  uint16: Uint16Array,
  uint32: Uint32Array,
  uint64: BigUint64Array,
  bool: Uint8Array,
};

export function dtypeCode(dtype) {
  if (!DTYPES.includes(dtype)) throw new Error(`ONNX has no dtype ${dtype}`);
  return DTYPES.indexOf(dtype);
}

export const elementCount = (shape) => shape.reduce((product, size) => product * size, 1);

export const typedArray = (dtype, values) =>
  ARRAYS[dtype].from(values, (value) => (dtype.endsWith("int64") ? BigInt(value) : Number(value)));

/** The type of an input. In a shape, a string is a name and null is unnamed; a null shape has no rank. */
export const typed = (dtype, shape) => ({ dtype, shape });
export const sequenceOf = (element) => ({ sequence: element });
export const optionalOf = (element) => ({ optional: element });

/** A constant. `fields` are TensorProto fields that take the place of `raw_data`. */
export const tensor = (dtype, shape, values, fields) => ({ isTensor: true, dtype, shape, values, fields });
export const zeros = (shape, dtype = "float32") =>
  tensor(dtype, shape, [], { rawData: new Uint8Array(elementCount(shape) * ARRAYS[dtype].BYTES_PER_ELEMENT) });
export const scalar = (value, dtype = "int64") => tensor(dtype, [], [value]);
export const ints = (...values) => tensor("int64", [values.length], values);
export const floats = (...values) => tensor("float32", [values.length], values);
/** A constant kept in another file. `where` holds `location`, and perhaps `offset` and `length`. */
export const external = (dtype, shape, where) =>
  tensor(dtype, shape, [], {
    dataLocation: 1,
    externalData: Object.entries(where).map(([key, value]) => ({ key, value: String(value) })),
  });

const { AttributeType } = onnx.AttributeProto;

/** Attribute values whose type JavaScript does not show. A bare number is an integer. */
export const float = (f) => ({ proto: { type: AttributeType.FLOAT, f } });
export const floatList = (...values) => ({ proto: { type: AttributeType.FLOATS, floats: values } });
export const typeAttribute = (type) => ({ proto: { type: AttributeType.TYPE_PROTO, tp: typeProto(type) } });
export const subgraph = (graph) => ({ proto: { type: AttributeType.GRAPH, g: graphProto(graph) } });
/** In a function: the value of the caller's attribute `name`. */
export const reference = (name, type = "INT") => ({ proto: { type: AttributeType[type], refAttrName: name } });

/** `op` may be "domain:Op". "" leaves an input out. A node is named after its first output unless it has a name. */
export function node(op, inputs, outputs, attributes = {}, name = `${[outputs].flat()[0]}_node`) {
  const [opType, domain] = op.split(":").reverse();
  return {
    name,
    opType,
    domain,
    input: inputs,
    output: [outputs].flat(),
    attribute: attributeProtos(attributes),
  };
}

const utf8 = (text) => new TextEncoder().encode(text);
const int64 = (value) => (typeof value === "bigint" ? protobuf.util.Long.fromString(String(value)) : value);

function tensorProto({ dtype, shape, values, fields }, name) {
  const data = () =>
    dtype === "string"
      ? { stringData: values.map(utf8) }
      : { rawData: new Uint8Array(typedArray(dtype, values).buffer) };
  return { name, dataType: dtypeCode(dtype), dims: shape.map(int64), ...(fields ?? data()) };
}

function attributeValue(value) {
  if (value.proto) return value.proto;
  if (value.isTensor) return { type: AttributeType.TENSOR, t: tensorProto(value) };
  if (typeof value === "string") return { type: AttributeType.STRING, s: utf8(value) };
  if (!Array.isArray(value)) return { type: AttributeType.INT, i: int64(value) };
  if (typeof value[0] === "string") return { type: AttributeType.STRINGS, strings: value.map(utf8) };
  return { type: AttributeType.INTS, ints: value.map(int64) };
}

const attributeProtos = (attributes) =>
  Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => ({ name, ...attributeValue(value) }));

function typeProto(type) {
  if (type === null || Array.isArray(type)) return typeProto(typed("float32", type));
  if ("sequence" in type) return { sequenceType: { elemType: typeProto(type.sequence) } };
  if ("optional" in type) return { optionalType: { elemType: typeProto(type.optional) } };
  const dimension = (size) => (typeof size === "string" ? { dimParam: size } : { dimValue: int64(size) });
  return { tensorType: { elemType: dtypeCode(type.dtype), shape: type.shape && { dim: type.shape.map(dimension) } } };
}

/** Takes a list of names, or types by name. A bare shape is a float32 tensor. */
const valueInfos = (values) =>
  Array.isArray(values)
    ? values.map((name) => ({ name }))
    : Object.entries(values).map(([name, type]) => ({ name, type: typeProto(type) }));

function graphProto({ inputs = {}, initializers = {}, nodes = [], outputs, valueInfo = {}, graphFields }) {
  return {
    name: "graph",
    node: nodes,
    input: valueInfos(inputs),
    initializer: Object.entries(initializers).map(([name, value]) => tensorProto(value, name)),
    output: valueInfos(outputs ?? nodes.at(-1).output.filter(Boolean)),
    valueInfo: valueInfos(valueInfo),
    ...graphFields,
  };
}

// The benchmarks also write models in a browser, which has no Buffer.
function concat(parts) {
  const bytes = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}

const delimited = (field, bytes) =>
  protobuf.Writer.create()
    .uint32(field * 8 + 2)
    .bytes(bytes)
    .finish();

// onnx-proto predates the default attributes (field 11) and overloads (field 13) of a function.
function encodeFunction({ op, inputs, outputs, nodes, attributes = [], defaults = {}, overload }, opsetImport) {
  const [name, domain] = op.split(":").reverse();
  const proto = { name, domain, input: inputs, output: outputs, node: nodes, attribute: attributes, opsetImport };
  return concat([
    onnx.FunctionProto.encode(proto).finish(),
    ...attributeProtos(defaults).map((attribute) => delimited(11, onnx.AttributeProto.encode(attribute).finish())),
    ...(overload ? [delimited(13, utf8(overload))] : []),
  ]);
}

/**
 * The bytes of a model. The outputs default to those of the last node. `opsets` gives the versions of other domains.
 * A function is `{ op: "domain:Name", inputs, outputs, nodes, attributes?, defaults? }`.
 */
export function onnxModel({ opset = 21, opsets = {}, functions = [], modelFields, ...graph }) {
  const domains = [graph, ...functions].flatMap(({ nodes = [] }) => nodes.map(({ domain }) => [domain ?? "", 1]));
  const versions = { ...Object.fromEntries(domains), "": opset, ...opsets };
  const opsetImport = Object.entries(versions).map(([domain, version]) => ({ domain, version }));
  const model = onnx.ModelProto.encode({ irVersion: 10, opsetImport, graph: graphProto(graph), ...modelFields });
  const parts = [model.finish(), ...functions.map((body) => delimited(25, encodeFunction(body, opsetImport)))];
  return concat(parts);
}
