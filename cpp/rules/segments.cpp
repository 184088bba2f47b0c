#include "rules/segments.hpp"

#include "base/error.hpp"
#include "rules/broadcast.hpp"
#include "rules/generate.hpp"
#include "rules/indices.hpp"

namespace shapewright {
namespace {

/// Negative ids are dropped. An empty segment is unknown, unless the operation has a plain identity.
Dims foldSegments(Binary operation, const Tensor& data, const Ints& ids, std::size_t count, DimPool& pool) {
  const Dim identity = operation == Binary::Add ? 0 : operation == Binary::Multiply ? 1 : Dim::unknown();
  Dims folded(count, identity);
  Ints seen;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (ids[i] < 0) continue;
    Dim& total = folded[static_cast<std::size_t>(ids[i])];
    const Dim element = (*data.value)[i];
    total = seen.contains(ids[i]) ? applyBinary(operation, total, element, data.dtype, pool) : element;
    seen.push_back(ids[i]);
  }
  return folded;
}

}  // namespace

Dim segmentCount(const Tensor& ids, Constraints& constraints) {
  if (ids.value && !ids.value->empty() && !ids.value->back().isUnknown()) return ids.value->back() + 1;
  const Dim extent = extentOf(ids);
  return extent.isUnknown() ? constraints.dataDependent("segments") : extent;
}

Shape sortedSegments(const Shape& data, const Tensor& ids, Constraints& constraints) {
  constraints.requireEqual(ids.shape.withRank(1)[0], data.withRankAtLeast(1)[0], "the number of segment ids");
  return data.withDim(0, segmentCount(ids, constraints));
}

Tensor unsortedSegments(Binary operation, const Tensor& data, const Tensor& ids, Dim count, Constraints& constraints) {
  const auto idAxes = static_cast<std::int64_t>(ids.shape.rank());
  merge(ids.shape, data.shape.withRankAtLeast(ids.shape.rank()).slice(0, idAxes), "the segment ids", constraints);
  Tensor result(data.dtype, Shape{count}.followedBy(data.shape.slice(idAxes)));

  const std::optional<Ints> knownIds = ids.value ? toInts(*ids.value) : std::nullopt;
  if (!knownIds) return result;
  for (const std::int64_t id : *knownIds) constraints.requireAtLeast(count, Dim(id) + 1, "the number of segments");
  const std::optional<std::size_t> size = result.followedSize();
  if (data.value && size && result.shape.rank() == 1) {
    result.value = foldSegments(operation, data, *knownIds, *size, constraints.pool());
  }
  return result;
}

Tensor nonZeroCoordinates(const Tensor& input, Constraints& constraints) {
  const Dim rank = input.shape.hasRank() ? Dim(static_cast<std::int64_t>(input.shape.rank())) : Dim::unknown();
  Tensor result(DType::Int64, Shape{countNonZero(input, constraints), rank});
  // Old exporters write a range as the places of a row of ones.
  if (rank == 1 && result.shape[0] == input.shape[0] && !input.shape[0].isUnknown()) {
    result.largest = input.shape[0] - 1;
    result.step = 1;
  }
  const std::optional<Ints> flags = input.value && rank == 1 ? toInts(*input.value) : std::nullopt;
  if (!flags) return result;
  Dims& positions = result.value.emplace();
  for (std::size_t i = 0; i < flags->size(); ++i) {
    if ((*flags)[i] != 0) positions.push_back(static_cast<std::int64_t>(i));
  }
  return result;
}

Dim uniqueCount(Dim count, Constraints& constraints) {
  return provenAtLeast(1, count) ? count : constraints.dataDependent("unique", count);
}

Shape sparseToDense(const Shape& indices, const Dims& sizes, const Shape& values, Constraints& constraints) {
  if (indices.hasRank()) {
    if (indices.rank() > 2) failMismatch("the indices ", indices, " have more than two axes");
    const Dim rank = static_cast<std::int64_t>(sizes.size());
    constraints.requireEqual(indices.rank() == 2 ? indices[1] : 1, rank, "the coordinate count of an index");
    if (values.hasRank() && values.rank() > 0) {
      constraints.requireEqual(values.withRank(1)[0], indices.rank() > 0 ? indices[0] : 1, "the number of values");
    }
  }
  return shapeFromSizes(sizes, constraints);
}

}  // namespace shapewright
