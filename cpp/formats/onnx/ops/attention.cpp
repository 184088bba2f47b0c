#include "rules/attention.hpp"

#include "formats/onnx/ops/family.hpp"

namespace shapewright::onnx {
namespace {

using enum DType;

/// Input `input` in heads, after what input `cache` holds. It becomes output `present`.
Shape cachedHeads(OpContext& op, std::size_t input, Dim heads, std::size_t cache, std::size_t present) {
  Shape result = splitHeads(op.shape(input), heads, op.constraints);
  if (op.has(cache)) result = appendToCache(op.shape(cache), result, op.constraints);
  op.setOutput(present, result);
  return result;
}

void attention(OpContext& op) {
  const Shape queries = splitHeads(op.shape(0), op.integer("q_num_heads", 0), op.constraints);
  const Shape keys = cachedHeads(op, 1, op.integer("kv_num_heads", 0), 4, 1);
  const Shape values = cachedHeads(op, 2, op.integer("kv_num_heads", 0), 5, 2);
  const Shape result = attend(queries, keys, values, op.constraints);
  const Shape scores = result.withDim(3, keys[2]);
  if (op.has(3)) {
    // From opset 24 a mask may be shorter than the keys.
    const Shape& mask = op.shape(3);
    requireBroadcastsTo(op.node.version < 24 ? mask : mask.withDim(-1, 1), scores, "the mask", op.constraints);
    if (op.node.version >= 24) op.constraints.requireAtMost(mask[-1], keys[2], "the length of the mask");
  }
  op.setOutput(0, op.shape(0).rank() == 3 ? joinHeads(result) : result);
  op.setOutput(3, Tensor(op.input(0).dtype, scores));
}

void linearAttention(OpContext& op) {
  const Shape queries = splitHeads(op.shape(0), op.integer("q_num_heads"), op.constraints);
  const Shape values = splitHeads(op.shape(2), op.integer("kv_num_heads"), op.constraints);
  const Shape state{queries[0], values[1], queries[3], values[3]};
  requireShape(op, 3, state, "the past state");
  op.setOutput(0, joinHeads(queries.withDim(3, values[3])));
  op.setOutput(1, Tensor(typeOr(op, 3, op.input(0).dtype), state));
}

Shape rotaryEmbedding(OpContext& op) {
  const Shape& input = op.shape(0);
  const Shape positions{input[0], input[-2]};
  requireShape(op, 3, positions, "the position ids");
  if (!op.has(3)) requireShape(op, 1, positions.followedBy({Dim::unknown()}), "the cosines");
  requireShape(op, 2, op.shape(1), "the sines");
  return input;
}

/// Self-attention with the projections built in. Its cache stacks the keys and the values.
void projectedAttention(OpContext& op, std::size_t cache) {
  const Shape input = op.shape(0).withRank(3);
  op.constraints.requireEqual(input[2], op.shape(1)[0], "the hidden size");
  const Ints sizes = op.ints("qkv_hidden_sizes");
  const Shape result = input.withDim(2, sizes.size() == 3 ? sizes[2] : floorDiv(op.shape(1)[1], 3));
  op.setOutput(0, result);
  Shape present = splitHeads(result, op.integer("num_heads"), op.constraints);
  if (op.has(cache)) {
    const Shape past = op.shape(cache).withRank(5).slice(1);
    present = op.flag("past_present_share_buffer") ? past : appendToCache(past, present, op.constraints);
  }
  op.setOutput(1, present.withNewAxis(0, 2));
}

void multiHeadAttention(OpContext& op) {
  const Dim heads = op.integer("num_heads");
  const Shape& query = op.shape(0);
  // Five axes hold the queries, keys and values, or the keys and values, packed together.
  if (query.rank() == 5) return op.setOutput(0, Shape{query[0], query[1], query[2] * query[4]});
  if (!op.has(1)) return op.setOutput(0, query.withDim(2, floorDiv(query[2], 3)));
  if (!op.has(2)) return op.setOutput(0, query);
  const bool sharesBuffer = op.has(6) && op.has(8);
  if (sharesBuffer) {
    op.setOutput(0, query.withDim(2, heads * op.shape(7)[3]));
    op.setOutput(1, op.shape(6));
    return op.setOutput(2, op.shape(7));
  }
  const Shape keys = cachedHeads(op, 1, heads, 6, 1);
  const Shape values = cachedHeads(op, 2, heads, 7, 2);
  const Shape result = attend(splitHeads(query, heads, op.constraints), keys, values, op.constraints);
  op.setOutput(0, joinHeads(result));
  op.setOutput(3, result.withDim(3, keys[2]));
}

void decoderAttention(OpContext& op) {
  op.setOutput(0, op.has(1) ? op.shape(0) : op.shape(0).withDim(2, floorDiv(op.shape(0)[2], 3)));
  if (!op.has(5)) return;
  op.setOutput(1, op.shape(5));
  op.setOutput(2, op.shape(6));
}

/// The queries in heads. Without keys, input 0 holds the heads of the keys and values too.
Shape groupedQueries(OpContext& op, const Shape& input) {
  const Dim heads = op.integer("num_heads");
  const Dim packedHeads = op.has(1) ? heads : heads + Dim(op.integer("kv_num_heads")) * 2;
  return splitHeads(input.withRank(3), packedHeads, op.constraints).withDim(1, heads);
}

void groupQueryAttention(OpContext& op) {
  const Shape queries = groupedQueries(op, op.shape(0));
  const Dim length = queries[2];
  const Dim total = op.scalar(6);
  op.constraints.require(logicalOr(isEqual(queries[0], 1), logicalOr(isAtLeast(1, length), isEqual(length, total))),
                         "several new tokens can follow past ones only in a batch of 1");
  if (op.has(7)) op.constraints.requireAtMost(total, op.shape(7)[0], "the total sequence length");
  op.setOutput(0, joinHeads(queries));
  op.setOutput(3, queries.withDim(3, total));

  for (std::size_t present = 1; present <= 2; ++present) {
    const std::size_t past = present + 2;
    Shape cache{queries[0], op.integer("kv_num_heads"), total, queries[3]};
    if (op.has(past)) {
      // A cache of 4-bit elements is packed. One that has room for the total is written in place.
      const Dim width = op.integer("kv_cache_bit_width", 0) == 4 ? Dim::unknown() : cache[3];
      cache = merge(op.shape(past), {cache[0], cache[1], Dim::unknown(), width}, "the cache", op.constraints);
      cache = cache.withDim(2, max(cache[2], total));
    }
    op.setOutput(present, Tensor(typeOr(op, past, op.input(0).dtype), cache));
  }
}

/// The caches are inputs 3 and 4, and are written in place.
void attentionInPlace(OpContext& op) {
  const Shape& input = op.shape(0);
  op.setOutput(0, input.withDim(-1, joinHeads(groupedQueries(op, {1, 1, input[-1]}))[2]));
  op.setOutput(1, op.shape(3));
  op.setOutput(2, op.shape(4));
}

void removePadding(OpContext& op) {
  const Shape input = op.shape(0).withRank(3);
  op.setOutput(0, Shape{op.constraints.dataDependent("tokens", input[0] * input[1]), input[2]});
  op.setOutput(1, input.slice(0, 2));
  op.setOutput(2, Shape{input[0] + 1});
  op.setOutput(3, Shape{1});
}

void beamSearch(OpContext& op) {
  const Shape sequences{op.shape(0)[0], op.scalar(4)};
  op.setOutput(0, sequences.followedBy({op.scalar(1)}));
  op.setOutput(1, sequences);
}

constexpr OpEntry kStandard[] = {
    {"Attention", Types{Like{0}, Like{0}, Like{2}}, attention},
    {"LinearAttention", linearAttention},
    {"RotaryEmbedding", rotaryEmbedding},
};

constexpr OpEntry kMicrosoft[] = {
    {"Attention DecoderMaskedSelfAttention", [](OpContext& op) { projectedAttention(op, 4); }},
    {"QAttention", Types{Like{2}}, [](OpContext& op) { projectedAttention(op, 8); }},
    {"MultiHeadAttention", multiHeadAttention},
    {"DecoderMaskedMultiHeadAttention", decoderAttention},
    {"GroupQueryAttention", groupQueryAttention},
    {"PagedAttention SparseAttention", attentionInPlace},
    {"LinearAttention", linearAttention},
    {"DecoderAttention LongformerAttention RotaryEmbedding", ops::sameShape},
    {"GemmaRotaryEmbedding", Types{Like{1}}, [](OpContext& op) { setAllOutputs(op, op.shape(1)); }},
    {"RelativePositionBias", [](OpContext& op) { return Shape{1, op.shape(0)[1], op.scalar(1), op.scalar(2)}; }},
    {"GatedRelativePositionBias", [](OpContext& op) { return op.shape(2).withDim(0, op.shape(op.has(6) ? 6 : 0)[0]); }},
    {"RemovePadding", Types{Like{0}, Int32}, removePadding},
    {"RestorePadding", [](OpContext& op) { return op.shape(1).followedBy(op.shape(0).slice(1)); }},
    {"BeamSearch WhisperBeamSearch", Types{Int32, Unknown}, beamSearch},
    {"GreedySearch Sampling", Types{Int32, Unknown}, [](OpContext& op) { return Shape{op.shape(0)[0], op.scalar(1)}; }},
};

constexpr OpEntry kPreviewOps[] = {
    {"FlexAttention",
     [](OpContext& op) {
       return attend(op.shape(0).withRank(4), op.shape(1).withRank(4), op.shape(2).withRank(4), op.constraints);
     }},
};

}  // namespace

constinit const Family kAttention{kStandard, kMicrosoft};
constinit const Entries kPreview = kPreviewOps;

}  // namespace shapewright::onnx
