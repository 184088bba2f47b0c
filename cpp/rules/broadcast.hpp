#pragma once

#include "dim/constraints.hpp"
#include "shape/shape.hpp"

namespace shapewright {

/// NumPy's broadcasting.
Shape broadcast(const Shape& a, const Shape& b, Constraints& constraints);

/// Requires that `shape` broadcasts to `target` without changing it. `noun` names the former in messages.
void requireBroadcastsTo(const Shape& shape, const Shape& target, const char* noun, Constraints& constraints);

/// Requires two shapes to be the same, and returns all that the two know.
Shape merge(const Shape& actual, const Shape& expected, const char* noun, Constraints& constraints);

}  // namespace shapewright
