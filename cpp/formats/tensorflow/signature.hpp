#pragma once

#include "formats/tensorflow/graph_importer.hpp"
#include "graph/format.hpp"

namespace shapewright::tensorflow {

/// Takes the inputs and outputs of the main graph from the signature that `options` choose, if the file has any.
void applySignature(ImportContext& context, const GraphImporter& graph, const ImportOptions& options);

}  // namespace shapewright::tensorflow
