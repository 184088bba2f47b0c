import { constant, float, input, int64, op, shape, shapes, type, types, zeros } from "../support/tensorflow.js";
import { table } from "./table.js";

const words = (...dims) => input(dims, "string");
const text = (value) => constant("string", value);
const shapeOf = (tensor) => op.Shape(tensor, { out_type: type("int64") });
const indices = () => input(["k", 2], "int64");
const denseShape = () => shapeOf(input(["n", "t"]));
const filledRows = () => op.SparseFillEmptyRows(indices(), input(["k"], "int32"), denseShape(), 0);
const rowIds = (sparse) =>
  op.StridedSlice(sparse, [0, 0], [0, 1], [1, 1], { begin_mask: 1, end_mask: 1, shrink_axis_mask: 2 });
const lookUp = (rows) => op.SparseSegmentMean(zeros(9, 4), rows.out(1), op.Cast(rowIds(rows), { DstT: type("int32") }));

table("sparse tensors", [
  ["to a shape", op.SparseToDense(indices(), denseShape(), input(["k"]), float(0)), "float32[n, t]"],
  ["changes the rank", op.SparseReshape(indices(), denseShape(), int64([-1])), "int64[k, 1]", "int64[1]"],
  [
    "of a reshaped tensor",
    op.Fill(op.SparseReshape(indices(), denseShape(), int64([-1, 1])).out(1), 0),
    "int32[n * t, 1]",
  ],
  [
    "of a slice",
    op.Fill(op.SparseSlice(indices(), input(["k"]), denseShape(), int64([0, 2]), int64([4, 9])).out(2), 0),
    "int32[min(n, 4), min(t - 2, 9)]",
  ],
  [
    "of joined tensors",
    op.Fill(
      op
        .SparseConcat(indices(), indices(), input(["k"]), input(["k"]), denseShape(), denseShape(), {
          N: 2,
          concat_dim: 1,
        })
        .out(2),
      0,
    ),
    "int32[n, 2 * t]",
  ],
  [
    "of a first piece",
    op.Fill(op.SparseSplit(int64(1), indices(), input(["k"]), denseShape(), { num_split: 3 }).out(6), 0),
    "int32[n, ceil(t / 3)]",
  ],
  ["adds entries", filledRows(), "int64[?, 2]", "int32[?]", "bool[n]", "int64[k]"],
  ["of any segments", op.SparseSegmentSum(zeros(9, 4), input(["k"], "int32"), input(["k"], "int32")), "float32[?, 4]"],
  ["of rows that are all filled", lookUp(filledRows()), "float32[n, 4]"],
  [
    "counted",
    op.SparseSegmentSumWithNumSegments(zeros(9, 4), input(["k"], "int32"), input(["k"], "int32"), 6),
    "float32[6, 4]",
  ],
  ["by a matrix", op.SparseTensorDenseMatMul(indices(), input(["k"]), denseShape(), input(["t", 3])), "float32[n, 3]"],
]);

const ranges = () => op.RaggedRange(0, input(["n"], "int32"), 1);
const padded = (ragged, target) =>
  op.RaggedTensorToTensor(int64(target), ragged.out(1), 0, ragged, {
    num_row_partition_tensors: 1,
    row_partition_types: ["ROW_SPLITS"],
  });

table("ragged tensors", [
  ["splits and values", ranges(), "int64[n + 1]", "int32[?]"],
  ["to the longest row", padded(ranges(), -1), "int32[n, ?]"],
  ["to a fixed width", padded(ranges(), [-1, 6]), "int32[n, 6]"],
  [
    "rows",
    op.RaggedGather(int64([0, 1, 3]), zeros(3, 4), input(["k"], "int32"), {
      PARAMS_RAGGED_RANK: 1,
      OUTPUT_RAGGED_RANK: 1,
    }),
    "int64[k + 1]",
    "float32[?, 4]",
  ],
]);

const ngrams = {
  separator: " ",
  ngram_widths: [2],
  left_pad: "",
  right_pad: "",
  pad_width: 0,
  preserve_short_sequences: false,
};
const hashTable = (kind, more) => op[kind]({ key_dtype: type("string"), value_dtype: type("float32"), ...more });

table("strings", [
  ["hashes", op.StringToHashBucketFast(words("n", "t"), { num_buckets: 9 }), "int64[n, t]"],
  ["measures", op.StringLength(words("n")), "int32[n]"],
  ["with a scalar", op.StringJoin(text("a"), words("n", "t"), { N: 2 }), "string[n, t]"],
  ["along an axis", op.ReduceJoin(words("n", "t"), -1), "string[n]"],
  ["to a sparse tensor", op.StringSplitV2(words("n"), text(" ")), "int64[?, 2]", "string[?]", "int64[2]"],
  ["of split strings", op.Fill(op.StringSplit(words("n"), text(" ")).out(2), 0), "int32[n, ?]"],
  ["keeps the rows", op.StringNGrams(words(3), int64([0, 1, 3]), ngrams), "string[?]", "int64[3]"],
  ["to a ragged tensor", op.UnicodeDecode(words("n"), { input_encoding: "UTF-8" }), "int64[n + 1]", "int32[?]"],
  ["adds an axis", op.DecodeRaw(words("n"), { out_type: type("uint8") }), "uint8[n, ?]"],
  [
    "sparse and dense features",
    op.ParseExampleV2(words("n"), text([]), text(["a"]), text(["b"]), text([]), zeros(3), {
      num_sparse: 1,
      sparse_types: types("string"),
      Tdense: types("float32"),
      dense_shapes: shapes([3]),
      ragged_value_types: [],
      ragged_split_types: [],
    }),
    "int64[?, 2]",
    "string[?]",
    "int64[2]",
    "float32[n, 3]",
  ],
]);

table("lookup tables", [
  ["scalars", op.LookupTableFindV2(hashTable("HashTableV2"), words("n", "t"), float(0)), "float32[n, t]"],
  [
    "vectors",
    op.LookupTableFindV2(hashTable("MutableHashTableOfTensorsV2", { value_shape: shape([4]) }), words("n"), zeros(4)),
    "float32[n, 4]",
  ],
  ["counts", op.LookupTableSizeV2(hashTable("HashTableV2")), "int64[]"],
]);
