#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "kernels/strided_view.hpp"

namespace shapewright::kernels {

inline constexpr std::int64_t kCacheLine = 64;

/// One loop of a copy. Strides are in bytes.
struct CopyAxis {
  std::int64_t size = 1;
  std::int64_t inStride = 1;
  std::int64_t outStride = 1;

  friend bool operator==(const CopyAxis&, const CopyAxis&) = default;
};

/// A copy as loops over bytes, innermost in the output first. Axis 0 is the row: the bytes that stay together. So
/// element types do not exist below this point, and three unmoved channels are simply a wide element.
using CopyAxes = SmallVector<CopyAxis, 8>;

/// The simplest loops that copy `view`, which has elements, to a contiguous buffer.
CopyAxes copyAxesOf(const StridedView& view, std::size_t elementSize);

/// Drops axes of size 1, except the row, and fuses axes that are neighbours on both sides.
CopyAxes simplified(const CopyAxes& axes);

/// The axes by increasing distance between their items in the input.
Permutation inputOrder(const CopyAxes& axes);
Permutation outputOrder(const CopyAxes& axes);

/// How many indices of each axis a box holds.
using Box = Sizes;

Box wholeBox(const CopyAxes& axes);
std::int64_t volumeOf(const Box& box);

/// The same loops, cut down to `box`.
CopyAxes within(CopyAxes axes, const Box& box);

constexpr std::int64_t divideRoundingUp(std::int64_t a, std::int64_t b) { return (a - 1) / b + 1; }

/// A position on both sides of a copy, in bytes.
struct Offsets {
  std::int64_t in = 0;
  std::int64_t out = 0;
};

/// Equal boxes that cover some axes. Where an axis does not divide, its last box steps back and overlaps the one
/// before: copying some bytes twice is cheaper than having code for ragged edges.
class Grid {
 public:
  Grid() = default;
  /// `order` lists the axes, fastest first.
  Grid(const CopyAxes& axes, const Box& box, const Permutation& order);

  std::int64_t count() const { return count_; }
  Offsets origin(std::int64_t index) const;
  std::vector<Offsets> origins() const;

 private:
  struct Loop {
    std::int64_t count;
    std::int64_t step;
    CopyAxis axis;

    Offsets at(std::int64_t index) const;
  };

  SmallVector<Loop, 2> loops_;
  std::int64_t count_ = 1;
};

/// What a block of a copy should look like.
struct BlockGoal {
  /// The block is the first to reach this size, so it is less than three times as large.
  std::int64_t bytes;
  /// The wanted ratio between the lengths of its contiguous runs in the input and in the output.
  std::int64_t inWeight = 1;
  std::int64_t outWeight = 1;
};

/// A multiple of `unit` that has long contiguous runs on both sides, and covers the axes with little overlap.
Box chooseBlock(const CopyAxes& axes, const Box& unit, const BlockGoal& goal);

}  // namespace shapewright::kernels
