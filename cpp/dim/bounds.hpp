#pragma once

#include "dim/dim.hpp"

namespace shapewright {

/// Takes it as a fact that `dim` lies in `bounds`, and passes what follows down to its parts.
/// See `DimPool::assume` for how long it lasts. A contradiction is ignored.
void assumeBounds(Dim dim, Bounds bounds);

}  // namespace shapewright
