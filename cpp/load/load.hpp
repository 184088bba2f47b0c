#pragma once

#include "graph/format.hpp"
#include "graph/graph.hpp"

namespace shapewright {

/// Imports a model of whichever format its content shows, and schedules it.
std::shared_ptr<Model> importModel(const std::shared_ptr<ByteSource>& source, const ImportOptions& options);

/// Throws NOT_FOUND. An empty `domain` is the dialect's own.
const OpTable& findOpTable(std::string_view dialect, std::string_view domain);

/// The model's file with the graph's shapes written in. Throws UNSUPPORTED for a format that cannot hold them.
std::vector<SavedPiece> save(const Graph& graph);

}  // namespace shapewright
