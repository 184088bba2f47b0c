#pragma once

#include "graph/op_table.hpp"

namespace shapewright::tensorflow {

/// Rewrites each loop of Enter, Merge, Switch and NextIteration nodes as one node with two subgraphs, so that no
/// cycle is left. `nodes` are one graph or function, not yet added to the model; their `owner` says where each goes.
void liftFrames(std::vector<Node>& nodes, Model& model);

}  // namespace shapewright::tensorflow
