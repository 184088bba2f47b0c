#include "kernels/strided_view.hpp"

#include "base/checked.hpp"

namespace shapewright::kernels {

StridedView StridedView::transposed(const Permutation& permutation) const {
  Sizes movedSizes;
  Sizes movedStrides;
  for (const std::size_t axis : permutation) {
    movedSizes.push_back(shape[axis]);
    movedStrides.push_back(strides[axis]);
  }
  return {TensorShape(movedSizes), movedStrides};
}

Rearrangement rearranged(const StridedView& view, const RearrangePattern& pattern,
                         std::span<const std::int64_t> givenSizes) {
  Sizes sizes(pattern.names.size(), 1);
  for (std::size_t i = 0; i < givenSizes.size(); ++i) {
    const std::size_t part = pattern.givenAxes[i];
    if (givenSizes[i] < 0) failArgument("the size of ", pattern.names[part], " is negative: ", givenSizes[i]);
    sizes[part] = givenSizes[i];
  }

  Sizes strides(sizes.size());
  for (std::size_t axis = 0; axis < view.shape.rank(); ++axis) {
    const auto& [begin, end, inferred] = pattern.inputGroups[axis];
    const TensorShape given(std::span(sizes).subspan(begin, end - begin));
    const std::int64_t rest = pattern.splitSize(axis, view.shape[axis], given.elementCount());
    if (inferred) sizes[*inferred] = rest;
    for (std::size_t part = end; part-- > begin;) {
      strides[part] = part + 1 == end ? view.strides[axis] : checkedMultiply(strides[part + 1], sizes[part + 1]);
    }
  }

  const StridedView source = StridedView{TensorShape(sizes), strides}.transposed(pattern.permutation);
  Sizes merged;
  for (const RearrangePattern::Group& group : pattern.outputGroups) {
    merged.push_back(TensorShape(source.shape.sizes().subspan(group.begin, group.end - group.begin)).elementCount());
  }
  return {source, TensorShape(merged)};
}

Reach reachOf(const StridedView& view) {
  Reach reach;
  for (std::size_t axis = 0; axis < view.shape.rank(); ++axis) {
    const std::int64_t last = checkedMultiply(view.shape[axis] - 1, view.strides[axis]);
    std::int64_t& bound = last < 0 ? reach.lowest : reach.highest;
    bound = checkedAdd(bound, last);
  }
  return reach;
}

bool isContiguous(const StridedView& view) {
  const Sizes packed = view.shape.strides();
  for (std::size_t axis = 0; axis < packed.size(); ++axis) {
    if (view.shape[axis] > 1 && view.strides[axis] != packed[axis]) return view.shape.elementCount() == 0;
  }
  return true;
}

[[gnu::flatten]] void listOffsets(const StridedView& view, std::int64_t first, std::span<double> offsets) {
  const std::size_t rank = view.shape.rank();
  const std::int64_t rowSize = rank == 0 ? 1 : view.shape[rank - 1];
  const std::int64_t step = rank == 0 ? 0 : view.strides[rank - 1];
  std::int64_t leftInRow = 0;
  std::int64_t offset = 0;
  for (double& listed : offsets) {
    if (leftInRow == 0) {
      offset = 0;
      std::int64_t index = first;
      for (std::size_t axis = rank; axis-- > 0; index /= view.shape[axis]) {
        offset += index % view.shape[axis] * view.strides[axis];
      }
      leftInRow = rowSize - first % rowSize;
      first += leftInRow;
    }
    listed = static_cast<double>(offset);
    if (--leftInRow > 0) offset += step;
  }
}

}  // namespace shapewright::kernels
