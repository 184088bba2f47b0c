#pragma once

#include "dim/constraints.hpp"
#include "shape/shape.hpp"

// The diagonals of the matrices in the last two axes.
namespace shapewright {

/// Diagonals `low` to `high`, where 0 is the main one. Several of them take an axis of their own.
struct Band {
  std::int64_t low = 0;
  std::int64_t high = 0;
};

/// The shape that holds a band of `matrices`.
Shape diagonalsOf(const Shape& matrices, Band band);

/// The matrices that hold `diagonals`. `rows` and `columns` are -1 for the least that will do; if both are, the
/// matrices are square.
Shape matricesFrom(const Shape& diagonals, Band band, Dim rows, Dim columns, Constraints& constraints);

}  // namespace shapewright
