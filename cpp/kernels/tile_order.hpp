#pragma once

#include <vector>

#include "kernels/copy_axes.hpp"
#include "kernels/microkernels.hpp"

namespace shapewright::kernels {

/// The origins of the tiles that cover `block`, in an order that suits the cache. Along any one axis they ascend.
std::vector<TileOrigin> listTiles(const CopyAxes& block, const Box& tile, const Permutation& order);

}  // namespace shapewright::kernels
