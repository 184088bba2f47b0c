// Writes TFLite models for tests, with the flatbuffers package, which shares nothing with the library's reader.
//
//   tfliteModel({
//     inputs: { x: [-1, 8, 8, 3], ids: typed("int32", [4]) },
//     nodes: [node("RESHAPE", ["x", ints(-1, 192)], "y"), node("ARG_MAX", ["y", ints(1)], { z: typed("int64") })],
//     outputs: ["z"],
//   });
import { Builder } from "flatbuffers";

/** In the order of their codes. */
export const BUILTINS = `
  ADD AVERAGE_POOL_2D CONCATENATION CONV_2D DEPTHWISE_CONV_2D DEPTH_TO_SPACE DEQUANTIZE EMBEDDING_LOOKUP FLOOR
  FULLY_CONNECTED HASHTABLE_LOOKUP L2_NORMALIZATION L2_POOL_2D LOCAL_RESPONSE_NORMALIZATION LOGISTIC LSH_PROJECTION
  LSTM MAX_POOL_2D MUL RELU RELU_N1_TO_1 RELU6 RESHAPE RESIZE_BILINEAR RNN SOFTMAX SPACE_TO_DEPTH SVDF TANH
  CONCAT_EMBEDDINGS SKIP_GRAM CALL CUSTOM EMBEDDING_LOOKUP_SPARSE PAD UNIDIRECTIONAL_SEQUENCE_RNN GATHER
  BATCH_TO_SPACE_ND SPACE_TO_BATCH_ND TRANSPOSE MEAN SUB DIV SQUEEZE UNIDIRECTIONAL_SEQUENCE_LSTM STRIDED_SLICE
  BIDIRECTIONAL_SEQUENCE_RNN EXP TOPK_V2 SPLIT LOG_SOFTMAX DELEGATE BIDIRECTIONAL_SEQUENCE_LSTM CAST PRELU MAXIMUM
  ARG_MAX MINIMUM LESS NEG PADV2 GREATER GREATER_EQUAL LESS_EQUAL SELECT SLICE SIN TRANSPOSE_CONV SPARSE_TO_DENSE
  TILE EXPAND_DIMS EQUAL NOT_EQUAL LOG SUM SQRT RSQRT SHAPE POW ARG_MIN FAKE_QUANT REDUCE_PROD REDUCE_MAX PACK
  LOGICAL_OR ONE_HOT LOGICAL_AND LOGICAL_NOT UNPACK REDUCE_MIN FLOOR_DIV REDUCE_ANY SQUARE ZEROS_LIKE FILL FLOOR_MOD
  RANGE RESIZE_NEAREST_NEIGHBOR LEAKY_RELU SQUARED_DIFFERENCE MIRROR_PAD ABS SPLIT_V UNIQUE CEIL REVERSE_V2 ADD_N
  GATHER_ND COS WHERE RANK ELU REVERSE_SEQUENCE MATRIX_DIAG QUANTIZE MATRIX_SET_DIAG ROUND HARD_SWISH IF WHILE
  NON_MAX_SUPPRESSION_V4 NON_MAX_SUPPRESSION_V5 SCATTER_ND SELECT_V2 DENSIFY SEGMENT_SUM BATCH_MATMUL
  PLACEHOLDER_FOR_GREATER_OP_CODES CUMSUM CALL_ONCE BROADCAST_TO RFFT2D CONV_3D IMAG REAL COMPLEX_ABS HASHTABLE
  HASHTABLE_FIND HASHTABLE_IMPORT HASHTABLE_SIZE REDUCE_ALL CONV_3D_TRANSPOSE VAR_HANDLE READ_VARIABLE
  ASSIGN_VARIABLE BROADCAST_ARGS RANDOM_STANDARD_NORMAL BUCKETIZE RANDOM_UNIFORM MULTINOMIAL GELU
  DYNAMIC_UPDATE_SLICE RELU_0_TO_1 UNSORTED_SEGMENT_PROD UNSORTED_SEGMENT_MAX UNSORTED_SEGMENT_SUM ATAN2
  UNSORTED_SEGMENT_MIN SIGN BITCAST BITWISE_XOR RIGHT_SHIFT STABLEHLO_LOGISTIC STABLEHLO_ADD STABLEHLO_DIVIDE
  STABLEHLO_MULTIPLY STABLEHLO_MAXIMUM STABLEHLO_RESHAPE STABLEHLO_CLAMP STABLEHLO_CONCATENATE
  STABLEHLO_BROADCAST_IN_DIM STABLEHLO_CONVOLUTION STABLEHLO_SLICE STABLEHLO_CUSTOM_CALL STABLEHLO_REDUCE
  STABLEHLO_ABS STABLEHLO_AND STABLEHLO_COSINE STABLEHLO_EXPONENTIAL STABLEHLO_FLOOR STABLEHLO_LOG STABLEHLO_MINIMUM
  STABLEHLO_NEGATE STABLEHLO_OR STABLEHLO_POWER STABLEHLO_REMAINDER STABLEHLO_RSQRT STABLEHLO_SELECT
  STABLEHLO_SUBTRACT STABLEHLO_TANH STABLEHLO_SCATTER STABLEHLO_COMPARE STABLEHLO_CONVERT STABLEHLO_DYNAMIC_SLICE
  STABLEHLO_DYNAMIC_UPDATE_SLICE STABLEHLO_PAD STABLEHLO_IOTA STABLEHLO_DOT_GENERAL STABLEHLO_REDUCE_WINDOW
  STABLEHLO_SORT STABLEHLO_WHILE STABLEHLO_GATHER STABLEHLO_TRANSPOSE DILATE STABLEHLO_RNG_BIT_GENERATOR
  REDUCE_WINDOW STABLEHLO_COMPOSITE STABLEHLO_SHIFT_LEFT STABLEHLO_CBRT STABLEHLO_CASE
`
  .trim()
  .split(/\s+/);

const DTYPES = `float32 float16 int32 uint8 int64 string bool int16 complex64 int8 float64 complex128 uint64 resource
  variant uint32 uint16 int4 bfloat16`.split(/\s+/);

const ARRAYS = {
  bool: Uint8Array,
  float16: Uint16Array,
  float32: Float32Array,
  int8: Int8Array,
  int32: Int32Array,
  int64: BigInt64Array,
  uint8: Uint8Array,
};

const ENUMS = {
  Padding: ["SAME", "VALID"],
  Type: DTYPES,
  Lsh: ["UNKNOWN", "SPARSE", "DENSE"],
  Kernel: ["FULL", "BASIC"],
};

/** The ops, the tag of their options in the schema's union, and the fields in order. A field is an int by default. */
const OPTIONS = [
  ["CONV_2D", 1, "padding:Padding stride_w stride_h _ dilation_w_factor dilation_h_factor"],
  ["DEPTHWISE_CONV_2D", 2, "padding:Padding stride_w stride_h depth_multiplier _ dilation_w_factor dilation_h_factor"],
  ["CONCAT_EMBEDDINGS", 3, "num_channels num_columns_per_channel:ints embedding_dim_per_channel:ints"],
  ["LSH_PROJECTION", 4, "type:Lsh"],
  ["AVERAGE_POOL_2D MAX_POOL_2D L2_POOL_2D", 5, "padding:Padding stride_w stride_h filter_width filter_height"],
  ["SVDF", 6, "rank"],
  ["FULLY_CONNECTED", 8, "_ _ keep_num_dims:bool"],
  ["CONCATENATION", 10, "axis"],
  ["ADD", 11, "fused_activation_function:byte"],
  ["LSTM", 14, "_ _ _ kernel_type:Kernel"],
  ["CALL", 16, "subgraph"],
  ["RESHAPE", 17, "new_shape:ints"],
  ["SKIP_GRAM", 18, "ngram_size"],
  ["SPACE_TO_DEPTH", 19, "block_size"],
  ["GATHER", 23, "axis batch_dims"],
  ["MEAN SUM REDUCE_MAX REDUCE_MIN REDUCE_PROD REDUCE_ANY REDUCE_ALL", 27, "keep_dims:bool"],
  ["SQUEEZE", 30, "squeeze_dims:ints"],
  ["UNIDIRECTIONAL_SEQUENCE_RNN", 31, "time_major:bool"],
  ["STRIDED_SLICE", 32, "begin_mask end_mask ellipsis_mask new_axis_mask shrink_axis_mask offset:bool"],
  ["SPLIT", 35, "num_splits"],
  ["CAST", 37, "in_data_type:Type out_data_type:Type"],
  ["ARG_MAX", 40, "output_type:Type"],
  ["TRANSPOSE_CONV", 49, "padding:Padding stride_w stride_h"],
  ["SHAPE", 55, "out_type:Type"],
  ["ARG_MIN", 57, "output_type:Type"],
  ["PACK", 59, "values_count axis"],
  ["ONE_HOT", 61, "axis"],
  ["UNPACK", 64, "num axis"],
  ["BIDIRECTIONAL_SEQUENCE_LSTM", 69, "_ _ _ merge_outputs:bool time_major:bool"],
  ["BIDIRECTIONAL_SEQUENCE_RNN", 70, "time_major:bool _ merge_outputs:bool"],
  ["UNIDIRECTIONAL_SEQUENCE_LSTM", 71, "_ _ _ time_major:bool"],
  ["MIRROR_PAD", 77, "mode:byte"],
  ["SPLIT_V", 79, "num_splits"],
  ["UNIQUE", 80, "idx_out_type:Type"],
  ["REVERSE_SEQUENCE", 87, "seq_dim batch_dim"],
  ["IF", 92, "then_subgraph_index else_subgraph_index"],
  ["WHILE", 93, "cond_subgraph_index body_subgraph_index"],
  ["DEPTH_TO_SPACE", 94, "block_size"],
  ["BATCH_MATMUL", 101, "adj_x:bool adj_y:bool"],
  ["CALL_ONCE", 103, "init_subgraph_index"],
  [
    "CONV_3D CONV_3D_TRANSPOSE",
    106,
    "padding:Padding stride_d stride_w stride_h _ dilation_d_factor dilation_w_factor dilation_h_factor",
  ],
  ["HASHTABLE", 107, "table_id key_dtype:Type value_dtype:Type"],
  ["VAR_HANDLE", 111, "container:string shared_name:string"],
  ["BUCKETIZE", 115, "boundaries:ints"],
  // These two are in the second union.
  ["STABLEHLO_COMPOSITE", -21, "name:string decomposition_subgraph_index"],
  ["STABLEHLO_CASE", -23, "branch_subgraph_indices:ints"],
];

/** A tensor as the file stores it. In `shape`, -1 is a dynamic size; with no `shape` the rank is not stored. */
export const typed = (dtype, shape, more = {}) => ({ dtype, shape, ...more });
export const constant = (dtype, shape, values) => {
  const array = ARRAYS[dtype].from(values, (value) => (dtype === "int64" ? BigInt(value) : Number(value)));
  return typed(dtype, shape, { data: new Uint8Array(array.buffer), values: array });
};
export const ints = (...values) => constant("int32", [values.length], values);
export const longs = (...values) => constant("int64", [values.length], values);
export const scalar = (value, dtype = "int32") => constant(dtype, [], [value]);
export const pairs = (...rows) => constant("int32", [rows.length, 2], rows.flat());
export const zeros = (shape, dtype = "float32") =>
  constant(dtype, shape, new Array(shape.reduce((count, size) => count * size, 1)).fill(0));
/** The state of a recurrent op. */
export const variable = (shape) => typed("float32", shape, { isVariable: true });

/**
 * An input is a tensor's name, an unnamed constant, or null. `outputs` is a name, names, or `{ name: typed(...) }`.
 * An op that is not a builtin is a custom one, and its `options` are bytes.
 */
export const node = (op, inputs, outputs, options) => ({ op, inputs, outputs, options });

// A table is written from a list of fields in schema order: null, or a function that writes whatever the field
// points at and returns a function that adds the field.
const inline = (type, value) => (builder) => (slot) => builder[`addField${type}`](slot, value, null);
const byte = (value) => inline("Int8", Number(value));
const int = (value) => inline("Int32", value);
const long = (value) => inline("Int64", BigInt(value));
const pointer = (write) => (builder) => {
  const offset = write(builder);
  return (slot) => builder.addFieldOffset(slot, offset, 0);
};
const string = (text) => pointer((builder) => builder.createString(text));
const vector = (builder, items, add) => {
  builder.startVector(4, items.length, 4);
  for (const item of items.toReversed()) builder[add](item);
  return builder.endVector();
};
const intVector = (values) => pointer((builder) => vector(builder, values, "addInt32"));
const byteVector = (bytes) => pointer((builder) => builder.createByteVector(bytes));
const table = (fields) => pointer((builder) => writeTable(builder, fields));
const tables = (list) =>
  pointer((builder) => {
    const offsets = list.map((fields) => writeTable(builder, fields));
    return vector(builder, offsets, "addOffset");
  });

function writeTable(builder, fields) {
  const adders = fields.map((field) => (field ? field(builder) : null));
  builder.startObject(fields.length);
  for (const [slot, add] of adders.entries()) if (add) add(slot);
  return builder.endObject();
}

/** Operator fields 3 to 12. */
function optionFields(op, options) {
  if (options === undefined) return [];
  if (!BUILTINS.includes(op)) return [null, null, byteVector(options)];
  const [, tag, layout] = OPTIONS.find(([ops]) => ops.split(" ").includes(op));
  const fields = layout.split(" ").map((field) => {
    const [name, type = "int"] = field.split(":");
    const value = options[name];
    if (value === undefined) return null;
    if (type in ENUMS) return byte(ENUMS[type].indexOf(value));
    return { int, byte, bool: byte, ints: intVector, string }[type](value);
  });
  return [...new Array(tag < 0 ? 8 : 0).fill(null), byte(Math.abs(tag)), table(fields)];
}

function tensorFields({ name, dtype, shape, isVariable, isSparse, hasRank = shape !== undefined }, buffer) {
  return [
    shape && intVector(shape.map((size) => (size < 0 ? 1 : size))),
    byte(typeof dtype === "number" ? dtype : DTYPES.indexOf(dtype)),
    int(buffer),
    name && string(name),
    null,
    isVariable && byte(true),
    isSparse && table([]),
    shape?.includes(-1) && intVector(shape),
    hasRank && byte(true),
  ];
}

/** Gathers what the subgraphs of one model share. */
class Pools {
  ops = [];
  buffers = [undefined];

  opcode(op) {
    if (!this.ops.includes(op)) this.ops.push(op);
    return this.ops.indexOf(op);
  }
  buffer(data) {
    return data?.length > 0 ? this.buffers.push(data) - 1 : 0;
  }
}

function subgraphOf({ inputs = {}, constants = {}, nodes = [], outputs }, pools) {
  const tensors = [];
  const indices = new Map();
  const declare = ([name, type]) => {
    indices.set(name, tensors.length);
    return tensors.push({ name, ...(Array.isArray(type) ? typed("float32", type) : type) }) - 1;
  };
  const indexOf = (input) => {
    if (input === null || typeof input === "number") return input ?? -1;
    if (typeof input !== "string") return declare([`constant_${tensors.length}`, input]);
    if (!indices.has(input)) throw new Error(`The fixture has no tensor ${input}`);
    return indices.get(input);
  };
  const entriesOf = (names) =>
    typeof names === "string" || Array.isArray(names)
      ? [names].flat().map((name) => [name, typed("float32")])
      : Object.entries(names);

  const inputIndices = Object.entries(inputs).map(declare);
  Object.entries(constants).forEach(declare);
  const results = nodes.map((entry) => entriesOf(entry.outputs).map(declare));
  const operators = nodes.map(({ op, inputs: operands, options }, i) => [
    int(pools.opcode(op)),
    intVector(operands.map(indexOf)),
    intVector(results[i]),
    ...optionFields(op, options),
  ]);
  const outputIndices = outputs?.map(indexOf) ?? results.at(-1) ?? [];
  const tensorTables = tables(tensors.map((tensor) => tensorFields(tensor, pools.buffer(tensor.data))));
  return { indexOf, fields: [tensorTables, intVector(inputIndices), intVector(outputIndices), tables(operators)] };
}

function opcodeFields(op, fieldsUsed) {
  const code = typeof op === "number" ? op : BUILTINS.indexOf(BUILTINS.includes(op) ? op : "CUSTOM");
  return [
    fieldsUsed !== "new" && byte(Math.min(code, 127)),
    BUILTINS[code] === "CUSTOM" && string(op),
    null,
    fieldsUsed !== "old" && int(code),
  ];
}

/**
 * `subgraphs` follow the main one, so their indices start at 1. `signatures` is `{ key: { subgraph, inputs, outputs } }`
 * with maps from key to tensor. `opcodeField` is "old" or "new" to write just one. With `buffersAt`, buffers are stored
 * from that offset on, past the flatbuffer.
 */
export function tfliteModel({ subgraphs = [], signatures = {}, opcodeField, buffersAt, ...main }) {
  const pools = new Pools();
  const graphs = [main, ...subgraphs].map((graph) => subgraphOf(graph, pools));
  const signatureFields = Object.entries(signatures).map(([key, { subgraph = 0, inputs = {}, outputs = {} }]) => {
    const entry = ([name, tensor]) => [string(name), int(graphs[subgraph].indexOf(tensor))];
    const maps = [inputs, outputs].map((names) => tables(Object.entries(names).map(entry)));
    return [...maps, string(key), null, int(subgraph)];
  });
  let end = buffersAt;
  const bufferFields = pools.buffers.map((data) => {
    if (!data || buffersAt === undefined) return [data && byteVector(data)];
    end += data.length;
    return [null, long(end - data.length), long(data.length)];
  });

  const builder = new Builder();
  const root = writeTable(builder, [
    int(3),
    tables(pools.ops.map((op) => opcodeFields(op, opcodeField))),
    tables(graphs.map((graph) => graph.fields)),
    null,
    tables(bufferFields),
    null,
    null,
    tables(signatureFields),
  ]);
  builder.finish(root, "TFL3");
  const flatbuffer = builder.asUint8Array().slice();
  if (buffersAt === undefined) return flatbuffer;
  return Buffer.concat([flatbuffer, new Uint8Array(buffersAt - flatbuffer.length), ...pools.buffers.slice(1)]);
}
