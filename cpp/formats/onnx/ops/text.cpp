#include "formats/onnx/ops/family.hpp"

namespace shapewright::onnx {
namespace {

using enum DType;

Shape tokens(OpContext& op) { return op.shape(0).followedBy({op.constraints.dataDependent("tokens")}); }

Shape normalizeStrings(OpContext& op) {
  const Shape& input = op.shape(0);
  if (op.listLength("stopwords") == 0) return input;
  return input.withDim(-1, op.constraints.dataDependent("words", max(input[-1], 1)));
}

Shape countNgrams(OpContext& op) {
  Dim columns = 0;
  for (const std::int64_t index : op.ints("ngram_indexes")) columns = max(columns, Dim(index) + 1);
  return op.shape(0).slice(0, -1).followedBy({columns});
}

constexpr OpEntry kStandard[] = {
    {"StringConcat", ops::broadcastAll},
    {"RegexFullMatch", Types{Bool}, ops::sameShape},
    {"StringNormalizer", normalizeStrings},
    {"StringSplit", Types{String, Int64},
     [](OpContext& op) {
       op.setOutput(0, tokens(op));
       op.setOutput(1, op.shape(0));
     }},
    {"TfIdfVectorizer", Types{Float32}, countNgrams},
};

constexpr OpEntry kMicrosoft[] = {
    {"Tokenizer", tokens},
    {"MurmurHash3", Types{Unknown},
     [](OpContext& op) { return Tensor(op.flag("positive", true) ? UInt32 : Int32, op.shape(0)); }},
};

}  // namespace

constinit const Family kText{kStandard, kMicrosoft};

}  // namespace shapewright::onnx
