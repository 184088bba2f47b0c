#include "rules/reduce.hpp"

#include <algorithm>

#include "dim/real.hpp"
#include "rules/generate.hpp"
#include "rules/movement.hpp"

namespace shapewright {
namespace {

using AxisFlags = SmallVector<bool, 8>;

AxisFlags reducedAxes(const Shape& input, const std::optional<Dims>& axes) {
  AxisFlags isReduced(input.rank(), !axes);
  for (const Dim axis : axes.value_or(Dims())) isReduced[input.resolve(axis.constant())] = true;
  return isReduced;
}

Dim reduceRun(Binary operation, const Tensor& run) {
  const Dim count = run.shape.size();
  const Dim first = elementOfRun(run, 0);
  if (operation == Binary::Add && isInteger(run.dtype)) return floorDiv((first + run.largest) * count, 2);
  if (!provenAtLeast(count, 1)) return Dim::unknown();
  return operation == Binary::Max ? run.largest : operation == Binary::Min ? first : Dim::unknown();
}

}  // namespace

Shape reduce(const Shape& input, const std::optional<Dims>& axes, bool keepAxes) {
  if (!input.hasRank()) return axes || keepAxes ? Shape::unranked() : Shape::scalar();
  Dims dims;
  if (axes && !toInts(*axes)) {
    // Axes that are not known may be the same one, so only a single one tells the rank.
    if (!keepAxes)
      return axes->size() == 1 ? Shape::ofRank(static_cast<std::int64_t>(input.withoutAxis(0).rank())) : Shape();
    for (const Dim size : input.dims()) dims.push_back(size == 1 ? size : Dim::unknown());
    return dims;
  }
  const AxisFlags isReduced = reducedAxes(input, axes);
  for (std::size_t axis = 0; axis < isReduced.size(); ++axis) {
    if (!isReduced[axis] || keepAxes) dims.push_back(isReduced[axis] ? 1 : input.dims()[axis]);
  }
  return dims;
}

Tensor reduce(Binary operation, const Tensor& input, const std::optional<Dims>& axes, bool keepAxes,
              Constraints& constraints) {
  Tensor result(input.dtype, reduce(input.shape, axes, keepAxes));
  if (!input.value && !input.step.isUnknown() && result.shape.size() == 1) {
    result.value = Dims{reduceRun(operation, input)};
    return result;
  }
  const auto count = input.value && (!axes || toInts(*axes)) ? result.followedSize() : std::nullopt;
  // The order in which a runtime adds floats is its own affair.
  const bool dependsOnOrder = isReal(input.dtype) && (operation == Binary::Add || operation == Binary::Multiply);
  if (!count || (dependsOnOrder && !std::ranges::all_of(*input.value, real::isWhole))) return result;

  const AxisFlags isReduced = reducedAxes(input.shape, axes);
  Ints reducedLast;
  for (const bool wanted : {false, true}) {
    for (std::size_t axis = 0; axis < isReduced.size(); ++axis) {
      if (isReduced[axis] == wanted) reducedLast.push_back(static_cast<std::int64_t>(axis));
    }
  }
  const Dims rows = *transpose(input, reducedLast).value;
  const Dim ofNothing = operation == Binary::Multiply || operation == Binary::And ? 1
                        : operation == Binary::Add || operation == Binary::Or     ? 0
                                                                                  : Dim::unknown();
  Dims& elements = result.value.emplace(*count, ofNothing);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::size_t length = rows.size() / *count;
    Dim& folded = elements[i / length];
    folded = i % length == 0 ? rows[i] : applyBinary(operation, folded, rows[i], input.dtype, constraints.pool());
  }
  return result;
}

Shape topK(const Shape& input, std::int64_t axis, Dim k, Constraints& constraints) {
  constraints.requireAtLeast(k, 0, "k");
  constraints.requireAtLeast(input[axis], k, "the size to take the top k of");
  return input.withDim(axis, k);
}

}  // namespace shapewright
