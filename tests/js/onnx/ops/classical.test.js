import { floatList, floats, ints, tensor } from "../../support/onnx.js";
import { testOps } from "./table.js";

const weights = (count) => floatList(...Array(count).fill(1));

/** One tree that is a single leaf. `prefix` is "class" or "target". */
const leaf = (prefix) => ({
  ...Object.fromEntries(
    ["treeids", "nodeids", "featureids", "truenodeids", "falsenodeids"].map((name) => [`nodes_${name}`, [0]]),
  ),
  nodes_modes: ["LEAF"],
  nodes_values: weights(1),
  ...Object.fromEntries(["treeids", "nodeids", "ids"].map((name) => [`${prefix}_${name}`, [0]])),
  [`${prefix}_weights`]: weights(1),
});

const supportVectors = (classes) => ({
  classlabels_ints: Array.from({ length: classes }, (_, i) => i),
  vectors_per_class: Array(classes).fill(1),
  support_vectors: weights(2 * classes),
  coefficients: weights(classes * (classes - 1)),
  rho: weights((classes * (classes - 1)) / 2),
  kernel_params: weights(3),
});

const rows = [
  ["ArrayFeatureExtractor", ["[n, 4]", ints(0, 2)], {}, "[n, 2]"],
  ["ArrayFeatureExtractor", ["[4]", "int64[n, 2]"], {}, "[1, 2*n]"],
  ["Binarizer", ["[n, 4]"], {}, "[n, 4]"],
  ["Imputer", ["[n, 4]"], { imputed_value_floats: weights(1) }, "[n, 4]"],
  ["Normalizer", ["int64[n, 4]"], {}, "[n, 4]"],
  ["Scaler", ["float64[n, 4]"], { scale: weights(1), offset: weights(1) }, "[n, 4]"],
  ["CategoryMapper", ["string[n]"], { cats_strings: ["a"], cats_int64s: [1] }, "int64[n]"],
  ["LabelEncoder", ["int64[n]"], { keys_int64s: [1], values_strings: ["a"] }, "string[n]"],
  ["LabelEncoder", ["int64[n]"], { keys_tensor: ints(1), values_tensor: floats(1), default_tensor: floats(0) }, "[n]"],
  ["OneHotEncoder", ["int64[n, 1]"], { cats_int64s: [0, 1, 2] }, "[n, 1, 3]"],
  ["FeatureVectorizer", ["[n, 2]", "[n, 3]"], { inputdimensions: [2, 3] }, "[n, 5]"],
  ["LinearRegressor", ["[n, 2]"], { coefficients: weights(6), targets: 3 }, "[n, 3]"],
  ["LinearRegressor", ["[2]"], { coefficients: weights(2) }, "[1, 1]"],
  [
    "LinearClassifier",
    ["[n, 2]"],
    { coefficients: weights(2), intercepts: weights(1), classlabels_strings: ["a", "b"] },
    ["string[n]", "[n, 2]"],
  ],
  ["SVMRegressor", ["[n, 2]"], { coefficients: weights(2), rho: weights(1), kernel_params: weights(3) }, "[n, 1]"],
  ["SVMClassifier", ["[n, 2]"], supportVectors(2), ["int64[n]", "[n, 2]"]],
  ["SVMClassifier", ["[n, 2]"], supportVectors(4), ["int64[n]", "[n, 6]"]],
  [
    "SVMClassifier",
    ["[n, 2]"],
    { ...supportVectors(4), prob_a: weights(6), prob_b: weights(6) },
    ["int64[n]", "[n, 4]"],
  ],
  ["TreeEnsembleRegressor", ["[n, 2]"], { ...leaf("target"), n_targets: 3 }, "[n, 3]"],
  ["TreeEnsembleClassifier", ["[n, 2]"], { ...leaf("class"), classlabels_int64s: [1, 2, 3] }, ["int64[n]", "[n, 3]"]],
  [
    "TreeEnsemble",
    ["float64[n, 2]"],
    { n_targets: 2, nodes_modes: tensor("uint8", [1], [0]), runs: false },
    "float64[n, 2]",
  ],
];

const ngrams = { mode: "TF", min_gram_length: 1, max_gram_length: 1, max_skip_count: 0, ngram_counts: [0] };

testOps([
  ...rows.map(([op, ...rest]) => [`ai.onnx.ml:${op}`, ...rest]),
  ["TfIdfVectorizer", ["int64[b, n]"], { ...ngrams, pool_int64s: [1, 2], ngram_indexes: [4, 0] }, "[b, 5]"],
]);
