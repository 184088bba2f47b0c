#include "shape/tensor.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "dim/real.hpp"

namespace shapewright {
namespace {

Dims joinEach(const Dims& a, const Dims& b, bool isSize, DimJoin joinDims) {
  Dims result;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const bool areWhole = isSize || (real::isWhole(a[i]) && real::isWhole(b[i]));
    result.push_back(areWhole ? joinDims(a[i], b[i], isSize) : a[i] == b[i] ? a[i] : Dim::unknown());
  }
  return result;
}

Sequence joinSequences(const Sequence& a, const Sequence& b, DimJoin joinDims) {
  Sequence result{.length = joinDims(a.length, b.length, true)};
  if (a.element || b.element) {
    result.element = join(a.element ? *a.element : *b.element, b.element ? *b.element : *a.element, joinDims);
  }
  if (a.items && b.items && a.items->size() == b.items->size()) {
    result.items.emplace();
    for (std::size_t i = 0; i < a.items->size(); ++i) {
      result.items->push_back(join((*a.items)[i], (*b.items)[i], joinDims));
    }
  }
  return result;
}

bool isSameSequence(const Sequence& a, const Sequence& b) {
  if (a.length != b.length || !a.element != !b.element || !a.items != !b.items) return false;
  return (!a.element || isSameKnowledge(*a.element, *b.element)) &&
         (!a.items || std::ranges::equal(*a.items, *b.items, isSameKnowledge));
}

}  // namespace

Tensor::Tensor() = default;
Tensor::Tensor(DType type, Shape dims) : dtype(type), shape(std::move(dims)) {}
Tensor::Tensor(const Tensor&) = default;
Tensor::Tensor(Tensor&&) noexcept = default;
Tensor& Tensor::operator=(const Tensor&) = default;
Tensor& Tensor::operator=(Tensor&&) noexcept = default;
Tensor::~Tensor() = default;

Tensor Tensor::scalar(DType type, Dim element) {
  Tensor result(type, Shape::scalar());
  result.value = Dims{element};
  return result;
}

Tensor Tensor::vector(DType type, Dims elements) {
  Tensor result(type, Shape{static_cast<std::int64_t>(elements.size())});
  if (elements.size() <= limits::kValueElements) result.value = std::move(elements);
  return result;
}

std::optional<std::size_t> Tensor::followedSize() const {
  if (!shape.isStatic()) return std::nullopt;
  const Dim count = shape.size();
  if (!count.isConstant() || static_cast<std::uint64_t>(count.constant()) > limits::kValueElements) return std::nullopt;
  return static_cast<std::size_t>(count.constant());
}

Dims Tensor::integers() const {
  if (!value) {
    const auto count = followedSize();
    if (!count) throwUndetermined();
    return Dims(*count);
  }
  Dims elements = *value;
  for (Dim& element : elements) element = real::isWhole(element) ? element : Dim::unknown();
  return elements;
}

Dim Tensor::onlyInteger() const {
  if (provenDifferent(shape.size(), 1)) failMismatch("expected a single value, but the tensor's shape is ", shape);
  return value && real::isWhole(value->front()) ? value->front() : Dim::unknown();
}

Tensor Tensor::reshaped(Shape dims) const {
  Tensor result(dtype, std::move(dims));
  result.largest = largest;
  result.step = step;
  if (largestByColumn && result.shape.hasRank() && result.shape.rank() > 0 && result.shape[-1] == shape[-1])
    result.largestByColumn = largestByColumn;
  if (value && result.followedSize() == value->size()) result.value = value;
  if (data && result.shape.isStatic() && result.shape.size() == shape.size()) result.data = data;
  return result;
}

Tensor join(const Tensor& a, const Tensor& b, DimJoin joinDims) {
  Tensor result;
  if (a.dtype == b.dtype) result.dtype = a.dtype;
  if (a.shape.hasRank() && b.shape.hasRank() && a.shape.rank() == b.shape.rank()) {
    result.shape = joinEach(a.shape.dims(), b.shape.dims(), true, joinDims);
  }
  if (a.value && b.value && a.shape == b.shape && a.shape == result.shape) {
    result.value = joinEach(*a.value, *b.value, false, joinDims);
  }
  if (a.sequence && b.sequence) {
    result.sequence = std::make_shared<Sequence>(joinSequences(*a.sequence, *b.sequence, joinDims));
  }
  return result;
}

Tensor join(const Tensor& a, const Tensor& b, Dim condition) {
  return join(a, b, [&](Dim x, Dim y, bool) { return provenEqual(x, y) ? x : select(condition, x, y); });
}

bool isSameKnowledge(const Tensor& a, const Tensor& b) {
  if (a.dtype != b.dtype || a.shape != b.shape || a.value != b.value) return false;
  if (a.largest != b.largest || a.step != b.step || !a.largestByColumn != !b.largestByColumn) return false;
  if (a.largestByColumn && *a.largestByColumn != *b.largestByColumn) return false;
  return a.sequence == b.sequence || (a.sequence && b.sequence && isSameSequence(*a.sequence, *b.sequence));
}

}  // namespace shapewright
