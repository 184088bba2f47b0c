#pragma once

#include "base/function_ref.hpp"
#include "graph/model.hpp"

namespace shapewright {

/// Sorts the nodes of each subgraph in use so that producers come first, and fills in `captures` and `occurrences`.
/// Refuses cycles, tensors that nothing defines, recursion, and models past the limits.
void schedule(Model& model);

/// Visits the subgraphs that these attributes name.
void forEachSubgraph(std::span<const Attribute> attributes, FunctionRef<void(SubgraphId)> visit);

/// Visits what must be known before `node` runs: its inputs, its control inputs, and what its subgraphs capture.
void forEachDependency(const Model& model, const Node& node, FunctionRef<void(TensorId)> visit);

/// Marks the tensors that `roots` need, themselves included. The walk stops at tensors that are given.
std::vector<bool> tensorsNeededBy(const Model& model, std::span<const TensorId> roots,
                                  const std::vector<bool>& isGiven);

/// The nodes of the main graph, in order, that produce one of the marked tensors.
std::vector<NodeId> producersOf(const Model& model, const std::vector<bool>& isMarked);

}  // namespace shapewright
