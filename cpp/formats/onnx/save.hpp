#pragma once

#include "graph/format.hpp"

namespace shapewright::onnx {

/// The model's file, with the main graph's inputs, outputs and value_info set to `tensors`. All else is kept as it is.
std::vector<SavedPiece> save(const Model& model, std::span<const Tensor> tensors);

}  // namespace shapewright::onnx
