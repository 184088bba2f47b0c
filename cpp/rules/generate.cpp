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
  return viewOf(filler, shape, [&](View& view) { view = {{shape.size().constant()}, {0}}; });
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
  if (isInteger(start.dtype) && boundsOf(stride).low > 0) result.largest = first + (count - 1) * stride;
  if (const auto size = result.followedSize()) {
    result.value.emplace();
    for (Dim element = first; result.value->size() < *size; element = element + stride)
      result.value->push_back(element);
  }
  return result;
}

Dim countNonZero(const Tensor& input, Constraints& constraints) {
  Dim count = input.value ? 0 : Dim::unknown();
  for (const Dim element : input.value.value_or(Dims())) {
    count = count + applyBinary(Binary::NotEqual, element, 0, input.dtype, constraints.pool());
  }
  return isPrintable(count) ? count : constraints.dataDependent("nonzero", input.shape.size());
}

Dim scaleSize(Dim size, Dim factor, Constraints& constraints) {
  return real::floor(real::multiply(size, factor, real::Precision::Single, constraints.pool()));
}

}  // namespace shapewright
