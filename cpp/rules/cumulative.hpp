#pragma once

#include "rules/elementwise.hpp"

namespace shapewright {

/// Running sums or products along `axis`. The value of an integer vector is followed: strides and offsets are made so.
Tensor accumulate(Binary operation, const Tensor& input, Dim axis, bool isExclusive, bool isReversed,
                  Constraints& constraints);

}  // namespace shapewright
