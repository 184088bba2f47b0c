#pragma once

#include "dim/constraints.hpp"
#include "shape/shape.hpp"

// Ops on batches of channels-last images, and on the boxes found in them.
namespace shapewright {

/// `block` has a size for each axis after the batch that it covers, and `pads` a pair for each.
Shape spaceToBatch(const Shape& input, const Dims& block, const Dims& pads, Constraints& constraints);
Shape batchToSpace(const Shape& input, const Dims& block, const Dims& crops, Constraints& constraints);

/// Gives a four-axis image the height and width in `size`.
Shape resizeImage(const Shape& input, const Dims& size, Constraints& constraints);

/// How many boxes a non-max suppression is given: `boxes` is [n, 4] and `scores` is [n].
Dim boxCount(const Shape& boxes, const Shape& scores, Constraints& constraints);

}  // namespace shapewright
