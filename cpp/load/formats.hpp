#pragma once

#include "graph/format.hpp"

namespace shapewright {

/// Every format, in the order in which they are asked whether they recognise a file.
std::span<const Format* const> allFormats();

}  // namespace shapewright
