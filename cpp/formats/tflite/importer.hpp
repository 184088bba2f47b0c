#pragma once

#include "graph/format.hpp"

namespace shapewright::tflite {

/// Imports the signature's subgraph as the main graph, and every subgraph that it reaches.
void importModel(Model& model, const ImportOptions& options);

}  // namespace shapewright::tflite
