#include "rules/rewrite.hpp"

#include "base/error.hpp"
#include "rules/broadcast.hpp"
#include "rules/elementwise.hpp"

namespace shapewright {

Tensor selectWithoutBroadcast(const Tensor& condition, const Tensor& ifTrue, const Tensor& ifFalse,
                              Constraints& constraints) {
  Shape shape = merge(ifFalse.shape, ifTrue.shape, "the second choice", constraints);
  if (!condition.shape.hasRank()) return {ifTrue.dtype, shape};
  const std::size_t rank = condition.shape.rank();
  if (rank == 1 && (!shape.hasRank() || shape.rank() != 1)) {
    constraints.requireEqual(condition.shape[0], shape.withRankAtLeast(1)[0], "the length of the condition");
    return {ifTrue.dtype, shape};
  }
  if (rank > 0) shape = merge(condition.shape, shape, "the condition", constraints);
  return shape.isStatic() ? where(condition, ifTrue, ifFalse, constraints).reshaped(shape)
                          : Tensor(ifTrue.dtype, shape);
}

Shape bitcast(const Tensor& input, DType to, Constraints& constraints) {
  const auto before = static_cast<std::int64_t>(elementBytes(input.dtype));
  const auto after = static_cast<std::int64_t>(elementBytes(to));
  if (before == 0 || after == 0) throwUndetermined();
  if (before == after) return input.shape;
  if (before > after) return input.shape.withNewAxis(-1, before / after);
  constraints.requireEqual(input.shape.withRankAtLeast(1)[-1], after / before, "the last axis");
  return input.shape.withoutAxis(-1);
}

Shape reverseSequences(const Shape& input, const Shape& lengths, std::int64_t batchAxis, std::int64_t timeAxis,
                       Constraints& constraints) {
  if (input.resolve(batchAxis) == input.resolve(timeAxis)) failMismatch("the batch axis is also the sequence axis");
  constraints.requireEqual(lengths.withRank(1)[0], input[batchAxis], "the number of sequence lengths");
  return input;
}

Shape updateSlice(const Shape& input, const Shape& update, Constraints& constraints) {
  const Dims sizes = update.withRank(input.rank()).dims();
  for (std::size_t i = 0; i < sizes.size(); ++i)
    constraints.requireAtMost(sizes[i], input.dims()[i], {"the update", i});
  return input;
}

}  // namespace shapewright
