#pragma once

#include <cstddef>

// The limits that docs/limits.md states.
namespace shapewright::limits {

inline constexpr std::size_t kRank = 64;
/// Of messages, subgraphs, function calls and brackets in a formula.
inline constexpr std::size_t kNesting = 100;
/// After functions are expanded.
inline constexpr std::size_t kNodes = 1'000'000;
inline constexpr std::size_t kTensors = 4 * kNodes;
/// Symbols and operations in one formula. A larger one becomes unknown.
inline constexpr std::size_t kFormulaSize = 400;
/// Elements of a tensor whose value is followed through the graph.
inline constexpr std::size_t kValueElements = 256;

}  // namespace shapewright::limits
