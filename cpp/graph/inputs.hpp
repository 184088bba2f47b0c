#pragma once

#include "graph/inference.hpp"
#include "graph/options.hpp"

namespace shapewright {

/// Gives each input its shape, from the options or else from its declaration. Returns the inputs.
std::vector<TensorId> giveInputs(Inference& inference, const GraphOptions& options);

/// The other name of a first output: "x" for "x:0", and the reverse.
std::string twinName(std::string_view name);

/// The name of the symbol for an input's axis that has none.
std::string axisSymbolName(const Model& model, TensorId input, std::size_t axis);

/// What the file, or `placeholder`, says of a tensor. Dynamic axes with no name are unknown.
Tensor declaredTensor(const Declaration* declared, DimPool& pool);

}  // namespace shapewright
