#include "rules/partition.hpp"

#include "base/error.hpp"
#include "rules/broadcast.hpp"
#include "rules/indices.hpp"

namespace shapewright {
namespace {

std::optional<Ints> constantsOf(const Tensor& tensor) {
  return tensor.value ? toInts(tensor.integers()) : std::nullopt;
}

}  // namespace

Tensor stitch(const TensorRefs& indices, const TensorRefs& data, Constraints& constraints) {
  Dim rows = 0;
  Shape row;
  for (std::size_t i = 0; i < indices.size(); ++i) {
    const Shape& leading = indices[i]->shape;
    rows = max(rows, extentOf(*indices[i]));
    if (!leading.hasRank()) continue;
    const auto rank = static_cast<std::int64_t>(leading.rank());
    const Shape whole = data[i]->shape.withRankAtLeast(leading.rank());
    merge(leading, whole.slice(0, rank), "the indices", constraints);
    row = merge(whole.slice(rank), row, "each row", constraints);
  }
  Tensor result(data[0]->dtype, Shape{rows}.followedBy(row));
  const auto size = result.followedSize();
  if (!size || row.rank() != 0) return result;

  Dims elements(*size, Dim::unknown());
  for (std::size_t i = 0; i < indices.size(); ++i) {
    const auto positions = constantsOf(*indices[i]);
    if (!positions) return result;
    for (std::size_t j = 0; j < positions->size(); ++j) {
      constraints.requireAtLeast((*positions)[j], 0, "an index");
      elements[static_cast<std::size_t>((*positions)[j])] = data[i]->value ? (*data[i]->value)[j] : Dim::unknown();
    }
  }
  result.value = std::move(elements);
  return result;
}

Tensors listDifference(const Tensor& items, const Tensor& removed, Constraints& constraints) {
  const auto all = constantsOf(items);
  const auto unwanted = constantsOf(removed);
  if (!all || !unwanted) {
    const Shape kept{constraints.dataDependent("kept", items.shape.withRank(1)[0])};
    return {{items.dtype, kept}, {DType::Unknown, kept}};
  }
  Dims kept;
  Dims positions;
  for (std::size_t i = 0; i < all->size(); ++i) {
    if (unwanted->contains((*all)[i])) continue;
    kept.push_back((*all)[i]);
    positions.push_back(static_cast<std::int64_t>(i));
  }
  return {Tensor::vector(items.dtype, kept), Tensor::vector(DType::Unknown, positions)};
}

Tensor invertPermutation(const Tensor& permutation) {
  Tensor result(permutation.dtype, permutation.shape.withRank(1));
  const auto axes = constantsOf(permutation);
  if (!axes) return result;
  Dims& inverse = result.value.emplace(axes->size(), Dim::unknown());
  for (std::size_t i = 0; i < axes->size(); ++i) {
    const auto axis = static_cast<std::uint64_t>((*axes)[i]);
    if (axis >= axes->size() || !inverse[static_cast<std::size_t>(axis)].isUnknown()) {
      failMismatch(*axes, " is not a permutation");
    }
    inverse[static_cast<std::size_t>(axis)] = static_cast<std::int64_t>(i);
  }
  return result;
}

}  // namespace shapewright
