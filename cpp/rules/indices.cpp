#include "rules/indices.hpp"

#include <algorithm>

#include "base/checked.hpp"
#include "base/unaligned.hpp"
#include "dim/substitute.hpp"

namespace shapewright {
namespace {

template <class Index>
Dims readIndices(const Tensor& indices) {
  Dims positions(checkedSize(indices.shape.size().constant()));
  for (std::size_t i = 0; i < positions.size(); ++i) {
    positions[i] = loadUnaligned<Index>(indices.data.get() + i * sizeof(Index));
  }
  return positions;
}

/// The elements as integers, from the value or from the data of a run.
std::optional<Dims> positionsIn(const Tensor& indices) {
  if (indices.value) return indices.integers();
  if (indices.data && indices.dtype == DType::Int32) return readIndices<std::int32_t>(indices);
  if (indices.data && indices.dtype == DType::Int64) return readIndices<std::int64_t>(indices);
  return std::nullopt;
}

/// The least size that an axis needs for every `step`th position, leaving out those that only the data decides.
Dim sizeNeededFor(const Dims& positions, std::size_t first = 0, std::size_t step = 1) {
  Dim needed = 0;
  for (std::size_t i = first; i < positions.size(); i += step) {
    const Dim position = positions[i];
    if (!isPrintable(position)) continue;
    // The ends of int64 would overflow below, and no axis is that long.
    const Dim bounded = position.isConstant() ? max(min(position, INT64_MAX - 1), -INT64_MAX) : position;
    const Dim longer = max(needed, max(bounded + 1, -bounded));
    if (!longer.isUnknown()) needed = longer;
  }
  return needed;
}

bool isHidden(Dim dim) { return dim.expr() && dim.expr()->mentions(SymbolKind::Hidden); }

void requireAbove(Dim largest, Dim size, Subject subject, Constraints& constraints) {
  if (isPrintable(largest)) return constraints.requireAtLeast(size, largest + 1, subject);
  if (!isHidden(largest)) return;
  const Dim reach = substitute(largest, [](const Expr& part) {
    return part.kind == Expr::Kind::Symbol && part.mentions(SymbolKind::Hidden) ? std::optional(Dim(0)) : std::nullopt;
  });
  constraints.mayRequireAtLeast(size, reach + 1, subject);
}

}  // namespace

bool isLine(const Shape& shape) {
  return shape.hasRank() && std::ranges::count_if(shape.dims(), [](Dim size) { return size != 1; }) <= 1;
}

Dim largestOf(const Tensor& indices) {
  if (!indices.value || indices.value->empty() || !isInteger(indices.dtype)) return indices.largest;
  const Dims positions = indices.integers();
  Dim largest = positions[0];
  for (const Dim position : positions) largest = max(largest, position);
  return largest;
}

Dim extentOf(const Tensor& indices) {
  const Dim count = indices.shape.size();
  if (count == 0) return 0;
  const Dim extent = isRunningCount(indices) ? Dim::unknown() : max(largestOf(indices) + 1, 0);
  return provenAtLeast(count, min(extent, 1)) || provenAtLeast(count, extent) ? extent
                                                                              : select(isEqual(count, 0), 0, extent);
}

Dim countingUpTo(Dim reach, DimPool& pool) { return reach - pool.freshSymbol(SymbolKind::Hidden, Bounds{}); }

bool isRunningCount(const Tensor& indices) { return isHidden(indices.largest) && indices.step.isUnknown(); }

std::optional<Dims> requireInside(const Tensor& indices, Dim size, Subject subject, Constraints& constraints) {
  std::optional<Dims> positions = positionsIn(indices);
  if (positions) {
    constraints.requireAtLeast(size, sizeNeededFor(*positions), subject);
  } else if (!indices.largest.isUnknown() && !provenEqual(indices.shape.size(), 0)) {
    requireAbove(indices.largest, size, subject, constraints);
  }
  return positions;
}

void requireCoordinatesInside(const Tensor& indices, const Shape& input, std::size_t firstAxis,
                              Constraints& constraints) {
  const std::optional<Dims> positions = positionsIn(indices);
  if ((!positions && !indices.largestByColumn) || provenEqual(indices.shape.size(), 0)) return;
  const auto depth = static_cast<std::size_t>(constantOf(indices.shape[-1]));
  for (std::size_t column = 0; column < depth; ++column) {
    const Subject subject{"the indexed input", firstAxis + column};
    const Dim size = input.dims()[firstAxis + column];
    if (positions) {
      constraints.requireAtLeast(size, sizeNeededFor(*positions, column, depth), subject);
    } else {
      requireAbove((*indices.largestByColumn)[column], size, subject, constraints);
    }
  }
}

}  // namespace shapewright
