#include "kernels/copy_plan.hpp"

#include <algorithm>
#include <optional>

namespace shapewright::kernels {
namespace {

constexpr std::int64_t kVector = kVectorBytes;

bool hasTilesToSpare(const CopyAxes& axes, const Tile& tile, std::size_t axis) {
  return axes[axis].size >= 3 * tile.box[axis];
}

/// A store that overruns spoils the next indices of this axis, which a later tile then writes.
std::optional<std::size_t> storeOverrunAxis(const CopyAxes& axes, const Tile& tile) {
  std::int64_t bytes = 1;
  for (std::size_t axis = 0; axis < axes.size() && axes[axis].outStride == bytes; ++axis) {
    if (tile.stored.box[axis] < axes[axis].size) {
      return hasTilesToSpare(axes, tile, axis) ? std::optional(axis) : std::nullopt;
    }
    bytes *= axes[axis].size;
  }
  return std::nullopt;
}

/// A load that overruns stays inside the input as long as one more tile follows on this axis.
std::optional<std::size_t> loadOverrunAxis(const CopyAxes& axes, const Tile& tile) {
  std::optional<std::size_t> longest;
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    if (!hasTilesToSpare(axes, tile, axis) || tile.box[axis] * axes[axis].inStride < kVector - tile.loaded.span)
      continue;
    if (!longest || axes[axis].size / tile.box[axis] > axes[*longest].size / tile.box[*longest]) longest = axis;
  }
  return longest;
}

}  // namespace

CopyPlan::CopyPlan(const CopyAxes& axes) {
  if (const std::optional<Tile> tile = chooseTile(axes)) {
    addTilePasses(axes, *tile);
    return;
  }
  Box row(axes.size(), 1);
  row[0] = axes[0].size;
  const auto rowBytes = static_cast<std::size_t>(row[0]);
  addPass(axes, {}, row, {rowKernel(rowBytes), {.rowBytes = rowBytes}});
}

// Windows shorter than a vector are fastest when moved as whole vectors. That is safe everywhere but in the last
// tiles along one axis, so those are cut off, and run afterwards with a kernel that is exact.
void CopyPlan::addTilePasses(CopyAxes axes, const Tile& tile) {
  Overrun overrun;
  const auto cutEdge = [&](std::optional<std::size_t> axis) {
    if (!axis) return false;
    CopyAxes edge = axes;
    edge[*axis].size = tile.box[*axis];
    CopyAxis& rest = axes[*axis];
    rest.size -= tile.box[*axis];
    addPass(edge, {rest.size * rest.inStride, rest.size * rest.outStride}, tile.box, kernelFor(tile, axes, {}));
    return true;
  };
  overrun.stores = !tile.stored.isFull() && cutEdge(storeOverrunAxis(axes, tile));
  overrun.loads = !tile.loaded.isFull() && cutEdge(loadOverrunAxis(axes, tile));
  addPass(axes, {}, tile.box, kernelFor(tile, axes, overrun));
  std::ranges::reverse(passes_);
}

void CopyPlan::addPass(const CopyAxes& axes, Offsets start, const Box& unit, const Kernel& kernel) {
  const BlockGoal goal{std::min<std::int64_t>(16384, 512 * volumeOf(unit)), 1, 1};
  const Box block = chooseBlock(axes, unit, goal);
  const std::vector<Offsets> origins = Grid(within(axes, block), unit, outputOrder(axes)).origins();
  std::vector<TileOrigin> tiles(origins.size());
  std::ranges::transform(origins, tiles.begin(), [](Offsets origin) {
    return TileOrigin{static_cast<std::ptrdiff_t>(origin.in), static_cast<std::ptrdiff_t>(origin.out)};
  });
  passes_.push_back({kernel, start, Grid(axes, block, outputOrder(axes)), std::move(tiles)});
}

void CopyPlan::run(const std::byte* in, std::byte* out) const {
  for (const Pass& pass : passes_) {
    for (std::int64_t block = 0; block < pass.blocks.count(); ++block) {
      const Offsets origin = pass.blocks.origin(block);
      pass.kernel.function(pass.kernel.arguments, pass.tiles, in + (pass.start.in + origin.in),
                           out + (pass.start.out + origin.out));
    }
  }
}

void copyStrided(const StridedView& view, std::size_t elementSize, const std::byte* in, std::byte* out) {
  if (view.shape.elementCount() > 0) CopyPlan(copyAxesOf(view, elementSize)).run(in, out);
}

}  // namespace shapewright::kernels
