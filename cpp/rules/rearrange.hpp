#pragma once

#include <string>

#include "dim/constraints.hpp"
#include "shape/shape.hpp"

namespace shapewright {

/// The shape that an einops pattern gives. Axis `names[i]` of the pattern has size `sizes[i]`.
Shape rearrange(const Shape& input, std::string_view pattern, std::span<const std::string> names, const Dims& sizes,
                Constraints& constraints);

}  // namespace shapewright
