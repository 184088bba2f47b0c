#pragma once

#include "graph/graph.hpp"

namespace shapewright {

/// Makes a graph. Where the sizes of its inputs conflict, the error or diagnostic also names the input axis that is
/// the cause, and the nearest sizes that work.
std::unique_ptr<Graph> inferWithBlame(const std::shared_ptr<Model>& model, const std::shared_ptr<SideFiles>& files,
                                      const GraphOptions& options);

}  // namespace shapewright
