#pragma once

#include "graph/graph.hpp"

namespace shapewright {

/// Where a dimension comes from. The dims are those of the graph that was asked.
struct Explanation {
  struct InputAxis {
    TensorId tensor;
    std::size_t axis;
    Dim dim;
  };
  /// A node whose output holds the dimension, or a part of it, where none of its inputs does.
  struct Step {
    NodeId node;
    TensorId tensor;
    /// Absent where it is an element of the tensor's value.
    std::optional<std::size_t> axis;
    Dim dim;
  };

  Dim dim;
  std::vector<InputAxis> inputs;
  /// From the inputs on.
  std::vector<Step> steps;
};

Explanation explain(const Graph& graph, TensorId tensor, std::int64_t axis);

}  // namespace shapewright
