#pragma once

#include <string>
#include <vector>

#include "graph/model.hpp"
#include "shape/parse_shape.hpp"

namespace shapewright {

template <class T>
using ByName = std::vector<std::pair<std::string, T>>;

/// The elements of a small input. Integers that a double cannot hold decide no shape.
struct GivenValue {
  std::vector<double> elements;
  bool isScalar = false;
};

/// What a caller may say about a model. See the load options in docs/api.md.
struct GraphOptions {
  ByName<ShapeText> inputs;
  ByName<std::int64_t> dims;
  /// The `dims` of the graph that this one is made from. Those that no longer occur are ignored.
  ByName<std::int64_t> inheritedDims;
  ByName<GivenValue> values;
  std::optional<std::vector<std::string>> outputs;
  bool collectsFaults = false;
};

/// Throws NOT_FOUND: `there is no <kind> "<name>"`, and lists the real names, those most like `name` first.
[[noreturn]] void failNotFound(const char* kind, std::string_view name, const std::vector<std::string_view>& realNames);

}  // namespace shapewright
