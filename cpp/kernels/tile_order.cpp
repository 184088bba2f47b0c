#include "kernels/tile_order.hpp"

#include <algorithm>

namespace shapewright::kernels {
namespace {

/// In a first-level cache, addresses this far apart share a set. Half of the usual 8 ways can be counted on.
constexpr std::int64_t kCacheWayBytes = 4096;
constexpr std::int64_t kLinesPerSet = 4;
/// Lines this far apart fall into a quarter of the sets, or fewer.
constexpr std::int64_t kConflictingStride = 256;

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

/// Whether the lines that a block touches on one side fall into so few cache sets that they evict one another.
bool isCrowded(const CopyAxes& block, std::int64_t CopyAxis::* stride) {
  std::int64_t lines = 1;
  std::int64_t strideBits = kCacheWayBytes;
  for (const CopyAxis& axis : block) {
    if (axis.size == 1 || axis.*stride % kConflictingStride != 0) continue;
    lines *= axis.size;
    strideBits |= axis.*stride;
  }
  const std::int64_t sets = kCacheWayBytes / (strideBits & -strideBits);
  return lines > kLinesPerSet * sets;
}

/// Grows `box` until it spans a cache line on the side that has this order.
Box spanningLine(Box box, const CopyAxes& block, const Permutation& order) {
  std::int64_t run = 1;
  for (const std::size_t axis : order) {
    box[axis] = std::min(block[axis].size, divideRoundingUp(kCacheLine, run * box[axis]) * box[axis]);
    run *= box[axis];
  }
  return box;
}

bool isLongRow(const Box& tile) { return tile[0] > static_cast<std::int64_t>(kVectorBytes); }

}  // namespace

// A sweep along one side leaves the lines of the other half used, so those must stay in the cache.
Permutation sweepOrder(const CopyAxes& block, const Box& tile) {
  return isLongRow(tile) || isCrowded(block, &CopyAxis::outStride) ? outputOrder(block) : inputOrder(block);
}

std::vector<TileOrigin> listTiles(const CopyAxes& block, const Box& tile, const Permutation& sweep) {
  TileLister lister(block, tile);
  // Where neither side can stay, each square of lines is finished before the next. Output lines go first, since
  // fetching one again costs more than an input line.
  if (!isLongRow(tile) && isCrowded(block, &CopyAxis::inStride) && isCrowded(block, &CopyAxis::outStride)) {
    Box lines = tile;
    for (const Permutation& order : {outputOrder(block), inputOrder(block)}) {
      lines = spanningLine(lines, block, order);
      lister.fill(lines, order);
    }
  }
  lister.fill(wholeBox(block), sweep);
  return lister.list();
}

}  // namespace shapewright::kernels
