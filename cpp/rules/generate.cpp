#include "rules/generate.hpp"

#include "base/error.hpp"
#include "dim/real.hpp"
#include "rules/contents.hpp"
#include "rules/elementwise.hpp"

namespace shapewright {
namespace {

Dim onlyElement(const Tensor& tensor) {
  const Dim whole = tensor.onlyInteger();
  return tensor.value ? tensor.value->front() : whole;
}

/// How many steps lead from `start` to `limit` or past it. Negative if they lead away.
Dim stepsBetween(Dim start, Dim limit, Dim step, DType dtype, DimPool& pool) {
  if (real::isWhole(start) && real::isWhole(limit) && real::isWhole(step)) return ceilDiv(limit - start, step);
  const auto quotientAs = [&](DType type) {
    const Dim distance = applyBinary(Binary::Subtract, limit, start, type, pool);
    return real::ceil(applyBinary(Binary::Divide, distance, step, type, pool));
  };
  // Runtimes differ in the precision that they divide in, so trust only a count on which both agree.
  const Dim steps = quotientAs(dtype);
  return steps == quotientAs(DType::Float64) ? steps : Dim::unknown();
}

}  // namespace

Tensor shapeOf(const Shape& shape, DType dtype) {
  return shape.hasRank() ? Tensor::vector(dtype, shape.dims()) : Tensor(dtype, Shape::ofRank(1));
}

Shape shapeFromSizes(const Dims& sizes, Constraints& constraints) {
  for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
    constraints.requireAtLeast(sizes[axis], 0, {"the requested shape", axis});
  }
  return sizes;
}

Tensor fill(const Shape& shape, const Tensor& filler) {
  if (filler.shape.size() != 1) return {filler.dtype, shape};
  Tensor result = viewOf(filler, shape, [&](View& view) { view = {{shape.size().constant()}, {0}}; });
  if (filler.value && real::isWhole(filler.value->front())) {
    result.largest = filler.value->front();
    result.step = 0;
  }
  return result;
}

Tensor range(const Tensor& start, const Tensor& limit, const Tensor& step, BackwardRange backward,
             Constraints& constraints) {
  const Dim first = onlyElement(start);
  const Dim last = onlyElement(limit);
  const Dim stride = onlyElement(step);
  if (stride == 0) failMismatch("a range cannot have a step of 0");
  if (backward == BackwardRange::Refused && real::isWhole(first) && real::isWhole(last) && stride.isConstant()) {
    constraints.requireAtLeast(stride.constant() > 0 ? last : first, stride.constant() > 0 ? first : last,
                               "the upper end of the range");
  }
  const Dim count = max(stepsBetween(first, last, stride, start.dtype, constraints.pool()), 0);
  Tensor result(start.dtype, Shape{count});
  if (!real::isWhole(first) || !real::isWhole(stride)) return result;
  if (isHalf(start.dtype)) return result;
  if (boundsOf(stride).low > 0) {
    result.largest = first + (count - 1) * stride;
    result.step = stride;
  }
  if (const auto size = result.followedSize()) {
    result.value.emplace();
    for (Dim element = first; result.value->size() < *size; element = element + stride)
      result.value->push_back(element);
  }
  return result;
}

Dim elementOfRun(const Tensor& run, Dim position) { return run.largest - (run.shape.size() - 1 - position) * run.step; }

Tensor oneHot(const Tensor& indices, Dim depth, std::int64_t axis, const Tensor& offAndOn, Constraints& constraints) {
  constraints.requireAtLeast(depth, 1, "the depth");
  Tensor result(offAndOn.dtype, indices.shape.withNewAxis(axis, depth));
  if (!indices.value || !offAndOn.value || !isInteger(result.dtype) || !result.followedSize()) return result;
  const Dims positions = indices.integers();
  const auto inner = static_cast<std::size_t>(
      indices.shape.slice(static_cast<std::int64_t>(result.shape.resolve(axis))).size().constant());
  Dims& elements = result.value.emplace();
  for (std::size_t row = 0; row < positions.size(); row += inner) {
    for (std::int64_t hot = 0; hot < depth.constant(); ++hot) {
      for (const Dim position : std::span(positions).subspan(row, inner)) {
        const Dim isOn = logicalOr(isEqual(position, hot), isEqual(position + depth, hot));
        elements.push_back(select(isOn, (*offAndOn.value)[1], (*offAndOn.value)[0]));
      }
    }
  }
  return result;
}

Dim countNonZero(const Tensor& input, Constraints& constraints) {
  Dim count = input.value ? 0 : input.step == 0 ? select(input.largest, input.shape.size(), 0) : Dim::unknown();
  for (const Dim element : input.value.value_or(Dims())) {
    count = count + applyBinary(Binary::NotEqual, element, 0, input.dtype, constraints.pool());
  }
  return isPrintable(count) ? count : constraints.dataDependent("nonzero", input.shape.size());
}

Dim scaleSize(Dim size, Dim factor, Constraints& constraints) {
  return real::floor(real::multiply(size, factor, real::Precision::Single, constraints.pool()));
}

}  // namespace shapewright
