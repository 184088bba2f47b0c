#include "rules/scatter.hpp"

#include "rules/broadcast.hpp"
#include "rules/gather.hpp"
#include "rules/indices.hpp"

namespace shapewright {

Tensor scatterNd(const Tensor& target, const Tensor& indices, const Tensor& updates, Constraints& constraints) {
  Tensor result(target.dtype, target.shape);
  if (!target.shape.hasRank() || !indices.shape[-1].isConstant()) return result;
  merge(updates.shape, gatherNd(target.shape, indices, 0, constraints), "the updates", constraints);

  const std::optional<Ints> coordinates = indices.value ? toInts(*indices.value) : std::nullopt;
  const std::int64_t depth = indices.shape[-1].constant();
  if (!target.value || !updates.value || !coordinates || depth == 0) return result;
  const std::int64_t run = constantOf(target.shape.slice(depth).size());
  Dims elements = *target.value;
  std::size_t next = 0;
  for (std::size_t at = 0; at < coordinates->size();) {
    std::int64_t offset = 0;
    for (std::int64_t axis = 0; axis < depth; ++axis) {
      const std::int64_t size = constantOf(target.shape[axis]);
      const std::int64_t index = (*coordinates)[at++];
      offset = offset * size + (index < 0 ? index + size : index);
    }
    for (std::int64_t i = 0; i < run; ++i)
      elements[static_cast<std::size_t>(offset * run + i)] = (*updates.value)[next++];
  }
  result.value = std::move(elements);
  return result;
}

void requireElementIndices(const Shape& target, const Tensor& indices, std::int64_t axis, Constraints& constraints) {
  if (!target.hasRank()) return;
  const Shape positions = indices.shape.withRank(target.rank());
  const std::size_t picked = target.resolve(axis);
  requireInside(indices, target.dims()[picked], {"the indexed input", picked}, constraints);
  for (std::size_t i = 0; i < target.rank(); ++i) {
    if (i != picked) constraints.requireAtMost(positions.dims()[i], target.dims()[i], {"the indices", i});
  }
}

}  // namespace shapewright
