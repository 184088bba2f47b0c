#include "kernels/copy_plan.hpp"

#include <algorithm>
#include <optional>

#include "kernels/tile_order.hpp"

namespace shapewright::kernels {
namespace {

constexpr std::int64_t kVector = kVectorBytes;
/// Small blocks are quick to plan. A tensor that does not fit in the cache needs the long runs of large ones.
constexpr std::int64_t kSmallestBlock = 16 << 10;
constexpr std::int64_t kLargestBlock = 256 << 10;
constexpr std::int64_t kBlockTiles = 1024;
/// With fewer tiles on an axis, a second pass over its end costs more than exact stores everywhere.
constexpr std::int64_t kTilesWorthAnEdge = 8;

/// A store that overruns spoils the next indices of this axis, which a later tile then writes.
std::optional<std::size_t> storeOverrunAxis(const CopyAxes& axes, const Tile& tile) {
  std::int64_t bytes = 1;
  for (std::size_t axis = 0; !tile.stored.isFull() && axis < axes.size() && axes[axis].outStride == bytes; ++axis) {
    if (axes[axis].size >= kTilesWorthAnEdge * tile.box[axis]) return axis;
    if (axes[axis].size > tile.stored.box[axis]) break;
    bytes *= axes[axis].size;
  }
  return std::nullopt;
}

/// The highest input offset at which a box can start.
std::int64_t highestOrigin(const CopyAxes& axes, const Box& box) {
  std::int64_t origin = 0;
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    origin += (axes[axis].size - box[axis]) * std::max<std::int64_t>(axes[axis].inStride, 0);
  }
  return origin;
}

}  // namespace

CopyPlan::Pass::Pass(const CopyAxes& axes, const Box& unit, std::int64_t loadOverrun) {
  const std::int64_t bytes = std::clamp(volumeOf(wholeBox(axes)) / 32, kSmallestBlock, kLargestBlock);
  const Box block = chooseBlock(axes, unit, {std::min(bytes, kBlockTiles * volumeOf(unit))});
  const CopyAxes inner = within(axes, block);
  const Permutation order = sweepOrder(inner, unit);
  blocks = Grid(axes, block, order);
  tiles = listTiles(inner, unit, order);
  highestSafeBlock = highestOrigin(axes, block) - loadOverrun;
  const std::int64_t highestSafeTile = highestOrigin(inner, unit) - loadOverrun;
  while (safeTiles < tiles.size() && tiles[safeTiles].in <= highestSafeTile) ++safeTiles;
}

CopyPlan::CopyPlan(const CopyAxes& axes) {
  const std::optional<Tile> tile = chooseTile(axes);
  if (!tile) {
    Box row(axes.size(), 1);
    row[0] = axes[0].size;
    main_ = Pass(axes, row, 0);
    const auto rowBytes = static_cast<std::size_t>(row[0]);
    main_.kernel = {rowKernel(rowBytes), {.rowBytes = rowBytes}};
    return;
  }

  // A window shorter than a vector is fastest when moved as a whole vector. For stores that is safe everywhere but
  // in the last tiles along one axis, so those are cut off. For loads it is safe but at the end of the input.
  exact_ = kernelFor(*tile, axes, {});
  CopyAxes rest = axes;
  const std::optional<std::size_t> axis = storeOverrunAxis(axes, *tile);
  if (axis) {
    CopyAxes edge = axes;
    edge[*axis].size = tile->box[*axis];
    rest[*axis].size -= tile->box[*axis];
    edge_ = Pass(edge, tile->box, 0);
    edge_.kernel = exact_;
    edge_.start = {rest[*axis].size * axes[*axis].inStride, rest[*axis].size * axes[*axis].outStride};
  }
  main_ = Pass(rest, tile->box, kVector - tile->loaded.span);
  main_.kernel = kernelFor(*tile, axes, {.loads = true, .stores = axis.has_value()});
}

[[gnu::flatten]] void CopyPlan::run(const Pass& pass, const std::byte* in, std::byte* out) const {
  const std::span tiles(pass.tiles);
  for (std::int64_t block = 0; block < pass.blocks.count(); ++block) {
    const Offsets origin = block == 0 ? Offsets{} : pass.blocks.origin(block);
    const std::byte* from = in + (pass.start.in + origin.in);
    std::byte* to = out + (pass.start.out + origin.out);
    const std::size_t safe = origin.in <= pass.highestSafeBlock ? tiles.size() : pass.safeTiles;
    pass.kernel.function(pass.kernel.arguments, tiles.first(safe), from, to);
    if (safe < tiles.size()) exact_.function(exact_.arguments, tiles.subspan(safe), from, to);
  }
}

void copyStrided(const StridedView& view, std::size_t elementSize, const std::byte* in, std::byte* out) {
  if (view.shape.elementCount() > 0) CopyPlan(copyAxesOf(view, elementSize)).run(in, out);
}

}  // namespace shapewright::kernels
