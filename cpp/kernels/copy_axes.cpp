#include "kernels/copy_axes.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/checked.hpp"

namespace shapewright::kernels {
namespace {

/// The innermost axes of a box on one side, up to the first that it holds only in part.
struct Run {
  std::int64_t bytes = 1;
  std::size_t openAxis = 0;
};

Run innerRun(const CopyAxes& axes, const Box& box, const Permutation& order) {
  Run run;
  for (const std::size_t axis : order) {
    run.bytes *= box[axis];
    run.openAxis = axis;
    if (box[axis] < axes[axis].size) break;
  }
  return run;
}

}  // namespace

CopyAxes copyAxesOf(const StridedView& view, std::size_t elementSize) {
  const auto elementBytes = static_cast<std::int64_t>(elementSize);
  CopyAxes axes{{elementBytes, 1, 1}};
  std::int64_t outStride = elementBytes;
  for (std::size_t axis = view.shape.rank(); axis-- > 0;) {
    axes.push_back({view.shape[axis], checkedMultiply(view.strides[axis], elementBytes), outStride});
    outStride = checkedMultiply(outStride, view.shape[axis]);
  }
  return simplified(axes);
}

CopyAxes simplified(const CopyAxes& axes) {
  CopyAxes kept{CopyAxis{}};
  for (const CopyAxis& axis : axes) {
    if (axis.size == 1) continue;
    CopyAxis& inner = kept.back();
    if (axis.inStride == inner.inStride * inner.size && axis.outStride == inner.outStride * inner.size) {
      inner.size *= axis.size;
    } else {
      kept.push_back(axis);
    }
  }
  return kept;
}

Permutation inputOrder(const CopyAxes& axes) {
  Permutation order{0};
  for (std::size_t axis = 1; axis < axes.size(); ++axis) {
    std::size_t place = axis;
    while (place > 1 && std::abs(axes[order[place - 1]].inStride) > std::abs(axes[axis].inStride)) --place;
    order.insertAt(place, axis);
  }
  return order;
}

Permutation outputOrder(const CopyAxes& axes) {
  Permutation order;
  for (std::size_t axis = 0; axis < axes.size(); ++axis) order.push_back(axis);
  return order;
}

Box wholeBox(const CopyAxes& axes) {
  Box box;
  for (const CopyAxis& axis : axes) box.push_back(axis.size);
  return box;
}

std::int64_t volumeOf(const Box& box) {
  std::int64_t volume = 1;
  for (const std::int64_t extent : box) volume *= extent;
  return volume;
}

CopyAxes within(CopyAxes axes, const Box& box) {
  for (std::size_t axis = 0; axis < axes.size(); ++axis) axes[axis].size = box[axis];
  return axes;
}

Offsets Grid::Loop::at(std::int64_t index) const {
  const std::int64_t position = std::min(index * step, axis.size - step);
  return {position * axis.inStride, position * axis.outStride};
}

Grid::Grid(const CopyAxes& axes, const Box& box, const Permutation& order) {
  for (const std::size_t axis : order) {
    if (box[axis] == axes[axis].size) continue;
    loops_.push_back({divideRoundingUp(axes[axis].size, box[axis]), box[axis], axes[axis]});
    count_ *= loops_.back().count;
  }
}

Offsets Grid::origin(std::int64_t index) const {
  Offsets sum;
  for (const Loop& loop : loops_) {
    const Offsets part = loop.at(index % loop.count);
    sum = {sum.in + part.in, sum.out + part.out};
    index /= loop.count;
  }
  return sum;
}

std::vector<Offsets> Grid::origins() const {
  std::vector<Offsets> all(checkedSize(count_));
  std::size_t listed = 1;
  for (const Loop& loop : loops_) {
    const std::size_t inner = listed;
    for (std::int64_t index = 1; index < loop.count; ++index) {
      const Offsets shift = loop.at(index);
      for (std::size_t i = 0; i < inner; ++i) all[listed++] = {all[i].in + shift.in, all[i].out + shift.out};
    }
  }
  return all;
}

Box chooseBlock(const CopyAxes& axes, const Box& unit, const BlockGoal& goal) {
  const Permutation byInput = inputOrder(axes);
  const Permutation byOutput = outputOrder(axes);
  const std::int64_t bytes = std::min(goal.bytes, volumeOf(wholeBox(axes)));
  Box block = unit;
  while (volumeOf(block) < bytes) {
    const Run in = innerRun(axes, block, byInput);
    const Run out = innerRun(axes, block, byOutput);
    const std::size_t axis = in.bytes * goal.outWeight < out.bytes * goal.inWeight ? in.openAxis : out.openAxis;
    block[axis] = axes[axis].size <= 3 * block[axis] ? axes[axis].size : 2 * block[axis];
  }
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    const std::int64_t size = axes[axis].size;
    const std::int64_t evenShare = divideRoundingUp(size, divideRoundingUp(size, block[axis]));
    block[axis] = std::min(size, divideRoundingUp(evenShare, unit[axis]) * unit[axis]);
  }
  return block;
}

}  // namespace shapewright::kernels
