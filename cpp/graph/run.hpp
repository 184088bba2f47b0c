#pragma once

#include "graph/graph.hpp"

namespace shapewright {

/// Elements for one tensor of a run. Strings are 4-byte indices into a table of the caller's.
struct Feed {
  TensorId id;
  DType dtype;
  Ints shape;
  std::shared_ptr<const char[]> data;
};

/// Executes what `outputs` need, and returns them with their data. A run is inference with all shapes static and the
/// data carried along by the rules that only move it; an output that needs any other op is UNSUPPORTED.
Tensors run(const Graph& graph, std::span<const Feed> feeds, std::span<const TensorId> outputs);

}  // namespace shapewright
