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
  [[gnu::always_inline]] void run(const std::byte* in, std::byte* out) const {
    run(main_, in, out);
    if (edge_.kernel.function != nullptr) run(edge_, in, out);
  }

 private:
  /// One kernel over one region: a grid of blocks, and a table of the tiles (or rows) in a block.
  struct Pass {
    Pass() = default;
    Pass(const CopyAxes& axes, const Box& unit, std::int64_t loadOverrun);

    Kernel kernel;
    Offsets start;
    Grid blocks;
    std::vector<TileOrigin> tiles;
    /// In a block that starts above this input offset, only the first `safeTiles` cannot read past the input.
    std::int64_t highestSafeBlock = 0;
    std::size_t safeTiles = 0;
  };

  void run(const Pass& pass, const std::byte* in, std::byte* out) const;

  Pass main_;
  Pass edge_;
  /// Touches no byte outside its tiles.
  Kernel exact_;
};

/// Copies a view to a contiguous buffer in row-major order. `in` points at its first element.
void copyStrided(const StridedView& view, std::size_t elementSize, const std::byte* in, std::byte* out);

}  // namespace shapewright::kernels
