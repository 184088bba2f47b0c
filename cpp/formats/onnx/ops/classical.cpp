#include "formats/onnx/ops/family.hpp"
#include "rules/sequence.hpp"

// The domain ai.onnx.ml.
namespace shapewright::onnx {
namespace {

using enum DType;

/// One row of `columns` for each sample. A vector is one sample.
Shape rowsOf(OpContext& op, Dim columns) {
  const Shape& input = op.shape(0);
  return {!input.hasRank() ? Dim::unknown() : input.rank() < 2 ? 1 : input[0], columns};
}

/// The total length of some lists, of which a node has one.
std::int64_t countOf(OpContext& op, std::initializer_list<const char*> lists) {
  std::size_t count = 0;
  for (const char* list : lists) count += op.listLength(list);
  return static_cast<std::int64_t>(count);
}

std::int64_t classCount(OpContext& op) {
  return countOf(op, {"classlabels_strings", "classlabels_ints", "classlabels_int64s"});
}

void classify(OpContext& op, Dim scores) {
  const Shape rows = rowsOf(op, scores);
  op.setOutput(0, Tensor(op.listLength("classlabels_strings") > 0 ? String : Int64, {rows[0]}));
  op.setOutput(1, rows);
}

void linearClassifier(OpContext& op) {
  const std::int64_t intercepts = countOf(op, {"intercepts"});
  classify(op, intercepts > 1 ? intercepts : classCount(op));
}

/// Without probabilities, the scores are those of each pair of classes.
void supportVectorClassifier(OpContext& op) {
  const Dim classes = classCount(op);
  const bool scoresPairs = provenAtLeast(sum(toDims(op.ints("vectors_per_class"))), 1) && op.listLength("prob_a") == 0;
  classify(op, scoresPairs ? max(floorDiv(classes * (classes - 1), 2), 2) : classes);
}

Shape treeTargets(OpContext& op) {
  return rowsOf(op, op.attribute("n_targets") != nullptr ? op.integer("n_targets") : Dim::unknown());
}

Tensor swapStringsAndIntegers(OpContext& op) {
  const DType from = op.input(0).dtype;
  return {from == String ? Int64 : from == Int64 ? String : Unknown, op.shape(0)};
}

Tensor encodeLabels(OpContext& op) {
  if (op.attribute("values_tensor") != nullptr) return {op.tensorAttribute("values_tensor").dtype, op.shape(0)};
  return {op.listLength("values_strings") > 0  ? String
          : op.listLength("values_floats") > 0 ? Float32
                                               : Int64,
          op.shape(0)};
}

Tensor castMap(OpContext& op) {
  const std::string_view to = op.string("cast_to");
  const Dim columns =
      op.string("map_form") == "SPARSE" ? op.integer("max_map", 1) : op.constraints.dataDependent("keys");
  return {to == "TO_STRING" ? String : to == "TO_INT64" ? Int64 : Float32, {1, columns}};
}

Tensor vectorizeMap(OpContext& op) {
  const std::optional<Tensor>& value = contentsOf(op.input(0)).element;
  return {value ? value->dtype : Unknown, {1, countOf(op, {"string_vocabulary", "int64_vocabulary"})}};
}

Shape extractFeatures(OpContext& op) {
  const Dim count = op.shape(1).size();
  return op.shape(0).rank() == 1 ? Shape{1, count} : op.shape(0).withDim(-1, count);
}

constexpr OpEntry kOps[] = {
    {"Binarizer Imputer", ops::sameShape},
    {"Normalizer Scaler", Types{Float32}, ops::sameShape},
    {"ArrayFeatureExtractor", extractFeatures},
    {"CategoryMapper LabelEncoder", Types{Unknown}, swapStringsAndIntegers},
    {"LabelEncoder", Since{2}, Types{Unknown}, encodeLabels},
    {"OneHotEncoder", Types{Float32},
     [](OpContext& op) { return op.shape(0).followedBy({countOf(op, {"cats_strings", "cats_int64s"})}); }},
    {"FeatureVectorizer", Types{Float32},
     [](OpContext& op) { return rowsOf(op, sum(toDims(op.ints("inputdimensions")))); }},
    {"CastMap", Types{Unknown}, castMap},
    {"DictVectorizer", Types{Unknown}, vectorizeMap},
    {"ZipMap", Types{DType::Sequence},
     [](OpContext& op) { return holding(sequenceOf(rowsOf(op, 1)[0], Tensor(Map, {})), Tensor(DType::Sequence, {})); }},
    {"LinearRegressor", Types{Float32}, [](OpContext& op) { return rowsOf(op, op.integer("targets", 1)); }},
    {"SVMRegressor", Types{Float32}, [](OpContext& op) { return rowsOf(op, 1); }},
    {"TreeEnsembleRegressor", Types{Float32}, treeTargets},
    {"TreeEnsemble", treeTargets},
    {"LinearClassifier", Types{Unknown, Float32}, linearClassifier},
    {"SVMClassifier", Types{Unknown, Float32}, supportVectorClassifier},
    {"TreeEnsembleClassifier", Types{Unknown, Float32}, [](OpContext& op) { classify(op, classCount(op)); }},
};

}  // namespace

constinit const Entries kClassical = kOps;

}  // namespace shapewright::onnx
