#include "kernels/tile_order.hpp"

#include <algorithm>

namespace shapewright::kernels {
namespace {

/// Lines this far apart fall into an eighth of the sets of a first-level cache, or fewer.
constexpr std::int64_t kConflictingStride = 512;

/// Lists the tiles of a block by nested loops, each of which cuts the range of one axis into steps.
class TileLister {
 public:
  TileLister(const CopyAxes& block, const Box& tile) : block_(block), tile_(tile), begin_(block.size()), end_(tile) {}

  /// Adds the loops that repeat all that is listed so far until it fills `box`.
  void fill(const Box& box, const Permutation& order) {
    for (const std::size_t axis : order) {
      if (box[axis] <= end_[axis]) continue;
      loops_.push_back({axis, end_[axis]});
      end_[axis] = box[axis];
    }
  }

  std::vector<TileOrigin> list() {
    visit(loops_.size(), {});
    return std::move(tiles_);
  }

 private:
  struct Loop {
    std::size_t axis;
    std::int64_t step;
  };

  /// `corner` is the origin of the first tile in the current ranges.
  void visit(std::size_t depth, TileOrigin corner) {
    if (depth == 0) {
      tiles_.push_back(corner);
      return;
    }
    const auto [axis, step] = loops_[depth - 1];
    const CopyAxis along = block_[axis];
    const std::int64_t lastPosition = along.size - tile_[axis];
    std::int64_t& begin = begin_[axis];
    std::int64_t& end = end_[axis];
    const std::int64_t first = begin;
    const std::int64_t stop = end;
    for (; begin < stop; begin += step) {
      end = std::min(begin + step, stop);
      const std::int64_t shift = std::min(begin, lastPosition) - std::min(first, lastPosition);
      visit(depth - 1, {corner.in + static_cast<std::ptrdiff_t>(shift * along.inStride),
                        corner.out + static_cast<std::ptrdiff_t>(shift * along.outStride)});
    }
    begin = first;
    end = stop;
  }

  const CopyAxes& block_;
  const Box& tile_;
  Box begin_;
  Box end_;
  SmallVector<Loop, 8> loops_;
  std::vector<TileOrigin> tiles_;
};

bool hasConflictingStride(const CopyAxes& block) {
  return std::ranges::any_of(
      block, [&](const CopyAxis& axis) { return axis.size > 1 && axis.outStride % kConflictingStride == 0; });
}

}  // namespace

std::vector<TileOrigin> listTiles(const CopyAxes& block, const Box& tile, const Permutation& order) {
  TileLister lister(block, tile);
  // A tile fills a quarter of each cache line that it touches, and some strides put all those lines in a few cache
  // sets. Going in Z order, 2 x 2 and then 4 x 4 tiles, finishes a line before it is evicted.
  if (tile[0] <= static_cast<std::int64_t>(kVectorBytes) && hasConflictingStride(block)) {
    for (const std::int64_t tiles : {4, 16}) {
      lister.fill(chooseBlock(block, tile, {tiles * volumeOf(tile)}), outputOrder(block));
    }
  }
  lister.fill(wholeBox(block), order);
  return lister.list();
}

}  // namespace shapewright::kernels
