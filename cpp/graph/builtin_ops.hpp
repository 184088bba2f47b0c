#pragma once

#include "graph/op_table.hpp"

namespace shapewright {

/// The ops behind `graph.identity`, `graph.transpose` and `graph.reshape`, which belong to no file format.
/// Transpose takes the attribute "perm". Reshape takes a second input, or else the attribute "shape".
const OpTable& builtinOps();

}  // namespace shapewright
