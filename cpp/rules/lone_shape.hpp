#pragma once

#include "dim/constraints.hpp"
#include "shape/parse_shape.hpp"

// Rules for shapes that a user holds outside any graph, where there is no node to add to a message.
namespace shapewright {

Shape mergeGiven(const Shape& a, const Shape& b, Constraints& constraints);
Shape broadcastGiven(const Shape& a, const Shape& b, Constraints& constraints);

/// Throws LIMIT_EXCEEDED where a static shape's count overflows.
Dim checkedElementCount(const Shape& shape);

/// The target of a reshape, in which -1 stays -1.
Dims parseTarget(std::span<const std::string> target, DimPool& pool);

/// Puts the formula `sizes[i]` in place of the symbol `names[i]`. A dim that would be negative becomes unknown.
Shape substituteNamed(const Shape& shape, std::span<const std::string> names, std::span<const std::string> sizes,
                      DimPool& pool);

}  // namespace shapewright
