#pragma once

#include <string>
#include <vector>

#include "dim/pool.hpp"
#include "shape/shape.hpp"

namespace shapewright {

/// The largest size that a JavaScript number holds exactly.
inline constexpr std::int64_t kLargestSize = (std::int64_t{1} << 53) - 1;

/// A size that a user gave. -1 means unknown; any other negative size, or one past `kLargestSize`, is refused.
Dim checkedGivenSize(Dim size);

/// Reads a shape as it is printed, or as people type it: "[batch, 3]", "(1,3,?,?)", "1,3", "1x3x224x224" or "Nx3".
/// A lone "?" is an unknown rank.
Shape parseShape(std::string_view source, DimPool& pool);

/// A shape that belongs to no pool: one formula for each axis, or absent for an unknown rank.
using ShapeText = std::optional<std::vector<std::string>>;
Shape parseDims(const ShapeText& dims, DimPool& pool);

}  // namespace shapewright
