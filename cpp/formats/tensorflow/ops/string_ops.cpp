// Strings, the examples parsed from them, and lookup tables.

#include "formats/tensorflow/ops/families.hpp"
#include "rules/generate.hpp"
#include "rules/sequence.hpp"

namespace shapewright::tensorflow {
namespace {

constexpr Types kString{DType::String};

void splitStrings(OpContext& op) {
  const Dim tokens = op.constraints.dataDependent("tokens");
  op.setOutput(0, Shape{tokens, 2});
  op.setOutput(1, Shape{tokens});
  op.setOutput(2, shapeOf({op.shape(0).withRank(1)[0], op.constraints.dataDependent("longest")}, DType::Int64));
}

/// The outputs are the indices, values and shapes of the sparse features, the dense features, and then the values and
/// row splits of the ragged ones.
void parseExamples(OpContext& op) {
  const Shape& batch = op.shape(0);
  std::size_t output = 0;
  const std::span<const DType> sparse = op.types("sparse_types");
  for (const DType dtype : sparse) {
    const Dim entries = op.constraints.dataDependent("entries");
    const Tensor dense = shapeOf(batch.followedBy(Shape::ofRank(1)), DType::Int64);
    op.setOutput(output, Shape{entries, dense.shape[0]});
    op.setOutput(output + sparse.size(), Tensor(dtype, {entries}));
    op.setOutput(output++ + 2 * sparse.size(), dense);
  }
  output *= 3;
  std::size_t feature = 0;
  for (const DType dtype : op.types("Tdense")) {
    op.setOutput(output++, Tensor(dtype, batch.followedBy(op.shapeAttribute("dense_shapes", feature++))));
  }
  for (const DType dtype : op.types("ragged_value_types")) op.setOutput(output++, Tensor(dtype, Shape::ofRank(1)));
  for (const DType dtype : op.types("ragged_split_types")) op.setOutput(output++, Tensor(dtype, {batch.size() + 1}));
}

/// A table holds one item, with the shape of its values. The first version's handle is a pair of strings.
Tensor makeTable(OpContext& op) {
  Shape value = op.attribute("value_shape") != nullptr ? op.shapeAttribute("value_shape") : Shape::scalar();
  if (op.has(0) && op.shape(0) != Shape::scalar()) value = Shape::unranked();
  const Tensor handle =
      op.node.op.ends_with("V2") ? Tensor(DType::Resource, Shape::scalar()) : Tensor(DType::String, {2});
  return holding(sequenceOf(1, Tensor(DType::Unknown, value)), handle);
}

Shape lookUp(OpContext& op) {
  const bool hasScalarValues = !op.input(0).sequence && op.shape(2) == Shape::scalar();
  return op.shape(1).followedBy(hasScalarValues ? Shape::scalar() : itemAt(contentsOf(op.input(0)), 0).shape);
}

/// TensorFlow Decision Forests. A kind of feature that the model lacks has no rows; any other has one per example.
void inferForest(OpContext& op) {
  const Dim width = op.integer("dense_output_dim");
  const Dim examples = max(max(op.shape(0)[0], op.shape(1)[0]), max(op.shape(2)[0], op.shape(5)[0] - 1));
  op.setOutput(0, Shape{examples, width});
  op.setOutput(1, Shape{width});
}

constexpr OpEntry kOps[] = {
    {"AsString StringLower StringUpper StringStrip RegexReplace StaticRegexReplace EncodeBase64 DecodeBase64 "
     "UnicodeTranscode",
     kString, ops::sameShape},
    {"StringJoin Substr", kString, ops::broadcastAll},
    {"StringFormat ShardedFilename SerializeTensor", kString, ops::scalar},
    {"RegexFullMatch StaticRegexFullMatch", Types{DType::Bool}, ops::sameShape},
    {"StringLength UnicodeScript", Types{DType::Int32}, ops::sameShape},
    {"StringToHashBucket StringToHashBucketFast StringToHashBucketStrong", Types{DType::Int64}, ops::sameShape},
    {"StringToNumber", Types{Named{"out_type", DType::Float32}}, ops::sameShape},
    {"StringSplit StringSplitV2", Types{DType::Int64, DType::String, DType::Int64}, splitStrings},
    {"StringNGrams", Types{DType::String, Like{1}},
     [](OpContext& op) {
       op.setOutput(0, Shape{op.constraints.dataDependent("ngrams")});
       op.setOutput(1, op.shape(1));
     }},
    {"UnicodeDecode UnicodeDecodeWithOffsets", Types{Named{"Tsplits", DType::Int64}, DType::Int32, DType::Int64},
     [](OpContext& op) {
       op.setOutput(0, Shape{op.shape(0).size() + 1});
       setShapesFrom(op, 1, {op.constraints.dataDependent("characters")});
     }},
    {"UnicodeEncode", kString, [](OpContext& op) { return Shape{op.shape(1).withRank(1)[0] - 1}; }},
    {"DecodeRaw", Types{Named{"out_type"}},
     [](OpContext& op) { return op.shape(0).followedBy({op.constraints.dataDependent("length")}); }},
    {"DecodeCSV",
     [](OpContext& op) {
       setListedTypes(op, "OUT_TYPE");
       setShapesFrom(op, 0, op.shape(0));
     }},
    {"ParseExample ParseExampleV2 ParseSingleExample", Types{DType::Int64}, parseExamples},

    {"HashTable HashTableV2 MutableHashTable MutableHashTableV2 MutableHashTableOfTensors MutableHashTableOfTensorsV2 "
     "MutableDenseHashTableV2",
     Types{DType::Resource}, makeTable},
    {"LookupTableFind LookupTableFindV2", Types{Like{2}}, lookUp},
    {"LookupTableExportV2", Types{Named{"Tkeys"}, Named{"Tvalues"}},
     [](OpContext& op) {
       const Shape value = itemAt(contentsOf(op.input(0)), 0).shape;
       const Shape keys{op.constraints.dataDependent("keys")};
       if (value.hasRank()) op.setOutput(0, keys);
       op.setOutput(1, keys.followedBy(value));
     }},
    {"LookupTableSize LookupTableSizeV2", Types{DType::Int64}, ops::scalar},
    {"SimpleMLCreateModelResource", Types{DType::Resource}, ops::scalar},
    {"SimpleMLInferenceOpWithHandle", Types{DType::Float32, DType::String}, inferForest},
};

}  // namespace

Family stringOps() { return kOps; }

}  // namespace shapewright::tensorflow
