#pragma once

#include "dim/constraints.hpp"
#include "shape/shape.hpp"

// Attention works on shapes of the form [batch, heads, length, head size].
namespace shapewright {

/// From [batch, length, heads * head size]. A shape that has four axes is in that form already.
Shape splitHeads(const Shape& input, Dim heads, Constraints& constraints);
/// The way back.
Shape joinHeads(const Shape& input);

/// The keys or values in `cache`, followed by `fresh` ones.
Shape appendToCache(const Shape& cache, const Shape& fresh, Constraints& constraints);

/// What the queries read. Several heads of them may share one head of keys and values.
Shape attend(const Shape& queries, const Shape& keys, const Shape& values, Constraints& constraints);

}  // namespace shapewright
