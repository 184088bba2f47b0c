#pragma once

#include "graph/model.hpp"

namespace shapewright::tflite {

/// The attribute of a READ_VARIABLE whose variable is set once, to this constant, and never again.
inline constexpr const char* kInitialValueAttribute = "(initial value)";

/// Variables are shared by name and ordered by position, which the graph does not show. So where it is certain what
/// a READ_VARIABLE reads, it gets that tensor as a second input, or `kInitialValueAttribute`.
void linkVariables(Model& model);

}  // namespace shapewright::tflite
