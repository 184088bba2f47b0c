#include "rules/attention.hpp"

#include "rules/broadcast.hpp"

namespace shapewright {

Shape splitHeads(const Shape& input, Dim heads, Constraints& constraints) {
  if (input.rank() == 4) return input;
  const Shape packed = input.withRank(3);
  constraints.requireAtLeast(heads, 1, "the number of heads");
  return {packed[0], heads, packed[1], constraints.requireMultiple(packed[2], heads, "the hidden size")};
}

Shape joinHeads(const Shape& input) { return {input[0], input[2], input[1] * input[3]}; }

Shape appendToCache(const Shape& cache, const Shape& fresh, Constraints& constraints) {
  const Shape common = merge(cache.withRank(4).withDim(2, Dim::unknown()), fresh, "the cache", constraints);
  return common.withDim(2, cache[2] + fresh[2]);
}

Shape attend(const Shape& queries, const Shape& keys, const Shape& values, Constraints& constraints) {
  merge(values.withDim(3, Dim::unknown()), keys, "the values", constraints);
  const Dim batch = constraints.requireEqual(queries[0], keys[0], "the batch size");
  constraints.requireMultiple(queries[1], keys[1], "the number of query heads");
  constraints.requireEqual(queries[3], keys[3], "the head size");
  return {batch, queries[1], queries[2], values[3]};
}

}  // namespace shapewright
