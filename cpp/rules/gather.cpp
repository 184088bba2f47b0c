#include "rules/gather.hpp"

#include <algorithm>

#include "base/checked.hpp"
#include "base/error.hpp"
#include "base/unaligned.hpp"
#include "rules/broadcast.hpp"
#include "rules/contents.hpp"
#include "rules/generate.hpp"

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

std::optional<Dims> positionsIn(const Tensor& indices) {
  if (indices.value) return indices.integers();
  if (indices.data && indices.dtype == DType::Int32) return readIndices<std::int32_t>(indices);
  if (indices.data && indices.dtype == DType::Int64) return readIndices<std::int64_t>(indices);
  return std::nullopt;
}

/// The least size that an axis needs for these positions, leaving out those that only the data decides.
Dim sizeNeededFor(const Dims& positions) {
  Dim needed = 0;
  for (const Dim position : positions) {
    if (!isPrintable(position)) continue;
    // The ends of int64 would overflow below, and no axis is that long.
    const Dim bounded = position.isConstant() ? max(min(position, INT64_MAX - 1), -INT64_MAX) : position;
    const Dim longer = max(needed, max(bounded + 1, -bounded));
    if (!longer.isUnknown()) needed = longer;
  }
  return needed;
}

}  // namespace

Tensor gather(const Tensor& input, const Tensor& indices, std::int64_t axis, std::int64_t batchAxes,
              Constraints& constraints) {
  if (!input.shape.hasRank() || !indices.shape.hasRank()) return {input.dtype, {}};
  const auto at = static_cast<std::int64_t>(input.shape.resolve(axis));
  const auto indexRank = static_cast<std::int64_t>(indices.shape.rank());
  if (batchAxes < 0) batchAxes += indexRank;
  if (batchAxes < 0 || batchAxes > std::min(at, indexRank)) failMismatch("cannot have ", batchAxes, " batch axes");

  const Subject subject{"the indexed input", static_cast<std::size_t>(at)};
  const Dim size = input.shape[at];
  const std::optional<Dims> positions = positionsIn(indices);
  if (positions) {
    constraints.requireAtLeast(size, sizeNeededFor(*positions), subject);
  } else if (isPrintable(indices.largest) && !provenEqual(indices.shape.size(), 0)) {
    constraints.requireAtLeast(size, indices.largest + 1, subject);
  }

  Dims dims =
      merge(indices.shape.slice(0, batchAxes), input.shape.slice(0, batchAxes), "the indices", constraints).dims();
  dims.append(input.shape.slice(batchAxes, at).dims());
  dims.append(indices.shape.slice(batchAxes).dims());
  dims.append(input.shape.slice(at + 1).dims());
  Tensor result(input.dtype, std::move(dims));
  if (positions && !input.value && !input.data && !input.step.isUnknown() &&
      result.followedSize() == positions->size() && provenEqual(size, input.shape.size())) {
    result.value = positions;
    for (Dim& item : *result.value) item = elementOfRun(input, select(isAtLeast(item, 0), item, item + size));
    return result;
  }
  if (!positions || !std::ranges::all_of(*positions, [](Dim position) { return position.isConstant(); })) return result;

  moveContents(result, {&input}, [&](Sources from, char* to, std::size_t elementBytes) {
    const std::size_t rows = countBetween(input.shape, 0, static_cast<std::size_t>(at));
    const std::size_t batches = countBetween(input.shape, 0, static_cast<std::size_t>(batchAxes));
    const std::size_t perBatch = positions->size() / batches;
    const std::size_t sliceBytes = countBetween(input.shape, static_cast<std::size_t>(at) + 1) * elementBytes;
    for (std::size_t row = 0; row < rows; ++row) {
      for (const Dim position : std::span(*positions).subspan(row / (rows / batches) * perBatch, perBatch)) {
        const auto index = static_cast<std::size_t>(floorModulo(position.constant(), size.constant()));
        to = std::copy_n(from[0] + (row * static_cast<std::size_t>(size.constant()) + index) * sliceBytes, sliceBytes,
                         to);
      }
    }
  });
  return result;
}

Shape gatherNd(const Shape& input, const Shape& indices, std::int64_t batchAxes, Constraints& constraints) {
  if (!input.hasRank() || !indices.hasRank()) return Shape::unranked();
  indices.withRankAtLeast(checkedRank(batchAxes) + 1);
  const auto free = static_cast<std::int64_t>(input.rank()) - batchAxes;
  constraints.requireAtMost(indices[-1], free, "the length of a coordinate");
  const Shape batch = merge(indices.slice(0, batchAxes), input.slice(0, batchAxes), "the indices", constraints);
  return batch.followedBy(indices.slice(batchAxes, -1)).followedBy(input.slice(batchAxes + constantOf(indices[-1])));
}

}  // namespace shapewright
