#include "graph/builtin_ops.hpp"

#include "graph/common_ops.hpp"
#include "rules/reshape.hpp"

namespace shapewright {
namespace {

Dims reshapeTarget(const OpContext& op) {
  if (!op.has(1)) return toDims(op.ints("shape"));
  const Tensor& target = op.input(1);
  if (target.dtype != DType::Unknown && !isInteger(target.dtype))
    failArgument("the target must be a tensor of integers, not of ", target.dtype);
  target.shape.withRank(1);
  return target.integers();
}

constexpr OpEntry kOps[] = {
    {"Identity", ops::identity},
    {"Transpose", [](OpContext& op) { return ops::transposed(op, op.optionalInts("perm")); }},
    {"Reshape",
     [](OpContext& op) { return reshape(op.input(0), reshapeTarget(op), ZeroSize::Skipped, op.constraints); }},
};

}  // namespace

const OpTable& builtinOps() {
  static const OpTable table({.dialect = "shapewright"}, {kOps});
  return table;
}

}  // namespace shapewright
