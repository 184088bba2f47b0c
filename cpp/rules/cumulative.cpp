#include "rules/cumulative.hpp"

#include "rules/indices.hpp"

namespace shapewright {

Tensor accumulate(Binary operation, const Tensor& input, Dim axis, bool isExclusive, bool isReversed,
                  Constraints& constraints) {
  Tensor result(input.dtype, input.shape);
  if (!axis.isConstant() || !input.shape.hasRank()) return result;
  input.shape.resolve(axis.constant());
  if (!isInteger(input.dtype)) return result;
  if (!input.value && operation == Binary::Add) {
    const Dim terms = input.shape[axis.constant()] - (isExclusive ? 1 : 0);
    const bool areAlike = input.step == 0 && provenAtLeast(input.largest, 0);
    result.largest = areAlike ? terms * input.largest : countingUpTo(terms, constraints.pool());
  }
  if (!input.value || input.shape.rank() != 1) return result;
  Dims& elements = result.value.emplace(*input.value);
  Dim total = operation == Binary::Multiply ? 1 : 0;
  for (std::size_t i = 0; i < elements.size(); ++i) {
    Dim& element = elements[isReversed ? elements.size() - 1 - i : i];
    const Dim before = total;
    total = applyBinary(operation, total, element, input.dtype, constraints.pool());
    element = isExclusive ? before : total;
  }
  return result;
}

}  // namespace shapewright
