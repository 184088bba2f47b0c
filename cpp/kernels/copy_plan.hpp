#pragma once

#include <cstddef>
#include <vector>

#include "kernels/copy_axes.hpp"
#include "kernels/tile.hpp"

namespace shapewright::kernels {

/// How to carry out one copy, worked out once. Running it allocates nothing.
class CopyPlan {
 public:
  explicit CopyPlan(const CopyAxes& axes);

  /// `in` points at the first element. Reads nothing below the lowest or above the highest byte that the axes reach,
  /// and changes only the bytes that they name. The two sides must not overlap.
  void run(const std::byte* in, std::byte* out) const;

 private:
  /// One kernel over one region: a grid of blocks, and a table of the tiles in a block.
  struct Pass {
    Kernel kernel;
    Offsets start;
    Grid blocks;
    std::vector<TileOrigin> tiles;
  };

  void addPass(const CopyAxes& axes, Offsets start, const Box& unit, const Kernel& kernel);
  void addTilePasses(CopyAxes axes, const Tile& tile);

  std::vector<Pass> passes_;
};

/// Copies a view to a contiguous buffer in row-major order. `in` points at its first element.
void copyStrided(const StridedView& view, std::size_t elementSize, const std::byte* in, std::byte* out);

}  // namespace shapewright::kernels
