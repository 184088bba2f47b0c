#pragma once

#include "graph/graph.hpp"

namespace shapewright {

/// A graph whose inputs have symbols where they had numbers, so that its formulas show what each size does.
struct RelaxedGraph {
  std::unique_ptr<Graph> graph;
  /// The numbers that the symbols stand for.
  ByName<std::int64_t> sizes;
};

enum class Relax {
  GivenSizes,  ///< those that the options give, where the model itself does not declare them
  AllSizes,
};

/// Faults are collected, not thrown. `graph` is null if there is nothing to relax.
RelaxedGraph relax(const std::shared_ptr<Model>& model, const std::shared_ptr<SideFiles>& files, GraphOptions options,
                   Relax which);

}  // namespace shapewright
