#pragma once

#include "questions/sizes.hpp"

namespace shapewright {

/// One line about the input sizes, such as "width must be a multiple of 8".
struct Requirement {
  /// The node that asks the most of them; `kAbsent` for a shape that was set on an input.
  NodeId node;
  std::string text;
  Symbols symbols;
};

/// The graph's constraints, boiled down. Sizes of 0 are left out of account, as is whatever depends on the data.
std::vector<Requirement> describeRequirements(const Graph& graph);

}  // namespace shapewright
