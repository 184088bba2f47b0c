#pragma once

#include <vector>

#include "kernels/copy_axes.hpp"
#include "kernels/microkernels.hpp"

namespace shapewright::kernels {

/// The order of axes, fastest first, in which the tiles or rows of `block` keep the fewest cache lines in conflict.
Permutation sweepOrder(const CopyAxes& block, const Box& tile);

/// The origins of the tiles that cover `block`, in an order that suits the cache. Along any one axis they ascend.
std::vector<TileOrigin> listTiles(const CopyAxes& block, const Box& tile, const Permutation& sweep);

}  // namespace shapewright::kernels
