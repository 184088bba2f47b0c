#pragma once

#include <string_view>

#include "dim/pool.hpp"

namespace shapewright {

/// Reads a formula as it is printed, or as Python and SymPy write it. "?", "None" and "null" are unknown.
/// Throws INVALID_ARGUMENT with the position of the fault.
Dim parseDim(std::string_view formula, DimPool& pool);

/// Reads formulas separated by commas, with an optional one at the end.
Dims parseDimList(std::string_view list, DimPool& pool);

/// Reads the name that a model gives to a dimension: a formula if it is one, else a symbol however it is spelt.
Dim parseDeclaredName(std::string_view name, DimPool& pool);

/// Whether a symbol of this name prints without quotes.
bool isPlainName(std::string_view name);

}  // namespace shapewright
