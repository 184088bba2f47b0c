#pragma once

#include "graph/format.hpp"
#include "graph/op_table.hpp"

namespace shapewright::tensorflow {

/// GraphDef, MetaGraphDef and SavedModel, in binary or text, and TF.js graph models.
extern const Format kFormat;

const OpTable& opTable();

}  // namespace shapewright::tensorflow
