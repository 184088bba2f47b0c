#include "shape/shape.hpp"

#include <algorithm>
#include <utility>

#include "base/checked.hpp"
#include "base/error.hpp"
#include "base/limits.hpp"

namespace shapewright {

void throwUndetermined() { throw Undetermined(); }

std::int64_t constantOf(Dim dim) {
  if (dim.isConstant()) return dim.constant();
  const Bounds bounds = boundsOf(dim);
  if (bounds.low != bounds.high) throwUndetermined();
  return bounds.low;
}

std::size_t resolveAxis(std::int64_t axis, std::size_t rank) {
  const auto count = static_cast<std::int64_t>(rank);
  if (axis < -count || axis >= count) failMismatch("axis ", axis, " is out of range for rank ", rank);
  return static_cast<std::size_t>(axis < 0 ? axis + count : axis);
}

Shape::Shape(Dims dims) : dims_(std::move(dims)), hasRank_(true) {
  if (dims_.size() > limits::kRank) checkedRank(static_cast<std::int64_t>(dims_.size()));
}

Shape Shape::ofRank(std::int64_t rank) { return Dims(checkedRank(rank)); }

Dim Shape::operator[](std::int64_t axis) const { return hasRank_ ? dims_[resolve(axis)] : Dim::unknown(); }

Shape Shape::withDim(std::int64_t axis, Dim dim) const {
  Shape result = *this;
  if (hasRank_) result.dims_[resolve(axis)] = dim;
  return result;
}

Shape Shape::withoutAxis(std::int64_t axis) const {
  Shape result = *this;
  if (hasRank_) result.dims_.eraseAt(resolve(axis));
  return result;
}

Shape Shape::withNewAxis(std::int64_t axis, Dim dim) const {
  if (!hasRank_) return {};
  Dims dims = dims_;
  dims.insertAt(resolveAxis(axis, rank() + 1), dim);
  return dims;
}

Shape Shape::slice(std::int64_t begin, std::int64_t end) const {
  if (!hasRank_) return {};
  const auto clamped = [count = static_cast<std::int64_t>(rank())](std::int64_t position) {
    return static_cast<std::size_t>(std::clamp<std::int64_t>(position < 0 ? position + count : position, 0, count));
  };
  const std::size_t first = clamped(begin);
  return Dims(std::span(dims_).subspan(first, std::max(clamped(end), first) - first));
}

Shape Shape::followedBy(const Shape& tail) const {
  if (!hasRank_ || !tail.hasRank_) return {};
  Dims dims = dims_;
  dims.append(tail.dims_);
  return dims;
}

Shape Shape::withRank(std::size_t wanted) const {
  if (!hasRank_) return ofRank(static_cast<std::int64_t>(wanted));
  if (rank() != wanted) failMismatch("expected rank ", wanted, ", but ", *this, " has rank ", rank());
  return *this;
}

Shape Shape::withRankAtLeast(std::size_t least) const {
  if (hasRank_ && rank() < least) failMismatch("expected rank ", least, " or more, but ", *this, " has rank ", rank());
  return *this;
}

Dim Shape::size() const { return hasRank_ ? product(dims_) : Dim::unknown(); }

bool Shape::isStatic() const {
  return hasRank_ && std::ranges::all_of(dims_, [](Dim dim) { return dim.isConstant(); });
}

Symbols symbolsOf(const Shape& shape) {
  Symbols symbols;
  for (std::size_t axis = 0; shape.hasRank() && axis < shape.rank(); ++axis)
    collectSymbols(shape.dims()[axis], symbols);
  return symbols;
}

Shape substitute(const Shape& shape, FunctionRef<std::optional<Dim>(const Expr& part)> replace) {
  if (!shape.hasRank()) return shape;
  Dims dims = shape.dims();
  for (Dim& dim : dims) dim = substitute(dim, replace);
  return dims;
}

void appendText(std::string& out, const Shape& shape) { out += shape.hasRank() ? text(std::span(shape.dims())) : "?"; }

}  // namespace shapewright
