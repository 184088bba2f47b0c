#pragma once

#include "graph/model.hpp"

// A GraphDef does not say how many outputs a node has, and a function refers to them by the names in the op's
// definition. Any op that is not listed here has one.
namespace shapewright::tensorflow {

/// In one list of outputs. A file only states their count, so a few bytes could otherwise take any amount of memory.
inline constexpr std::int64_t kMostOutputs = 65'536;

/// The op's outputs, separated by spaces. `name*attribute` is a list as long as that attribute's value or list.
std::string_view outputLayout(std::string_view op);

/// Absent if an attribute that decides it is missing.
std::optional<std::int64_t> countOutputs(std::string_view layout, const Node& node);

/// The index of the first output of this name.
std::optional<std::int64_t> findOutput(std::string_view layout, const Node& node, std::string_view name);

}  // namespace shapewright::tensorflow
