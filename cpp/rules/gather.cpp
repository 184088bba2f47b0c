#include "rules/gather.hpp"

#include <algorithm>

#include "base/checked.hpp"
#include "base/error.hpp"
#include "rules/broadcast.hpp"
#include "rules/contents.hpp"
#include "rules/generate.hpp"
#include "rules/indices.hpp"

namespace shapewright {

Tensor gather(const Tensor& input, const Tensor& indices, std::int64_t axis, std::int64_t batchAxes,
              Constraints& constraints) {
  if (!input.shape.hasRank() || !indices.shape.hasRank()) return {input.dtype, {}};
  const auto at = static_cast<std::int64_t>(input.shape.resolve(axis));
  const auto indexRank = static_cast<std::int64_t>(indices.shape.rank());
  if (batchAxes < 0) batchAxes += indexRank;
  if (batchAxes < 0 || batchAxes > std::min(at, indexRank)) failMismatch("cannot have ", batchAxes, " batch axes");

  const Dim size = input.shape[at];
  const std::optional<Dims> positions =
      requireInside(indices, size, {"the indexed input", static_cast<std::size_t>(at)}, constraints);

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

Shape gatherNd(const Shape& input, const Tensor& coordinates, std::int64_t batchAxes, Constraints& constraints) {
  const Shape& indices = coordinates.shape;
  if (!input.hasRank() || !indices.hasRank()) return Shape::unranked();
  indices.withRankAtLeast(checkedRank(batchAxes) + 1);
  const auto free = static_cast<std::int64_t>(input.rank()) - batchAxes;
  constraints.requireAtMost(indices[-1], free, "the length of a coordinate");
  const Shape batch = merge(indices.slice(0, batchAxes), input.slice(0, batchAxes), "the indices", constraints);
  requireCoordinatesInside(coordinates, input, static_cast<std::size_t>(batchAxes), constraints);
  return batch.followedBy(indices.slice(batchAxes, -1)).followedBy(input.slice(batchAxes + constantOf(indices[-1])));
}

}  // namespace shapewright
