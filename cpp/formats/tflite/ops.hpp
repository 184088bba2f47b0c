#pragma once

#include "graph/common_ops.hpp"

// TFLite's op table. Entries follow what the interpreter's kernels do, where that differs from TensorFlow.
namespace shapewright::tflite {

const OpTable& opTable();

std::span<const OpEntry> elementwiseOps();
std::span<const OpEntry> layerOps();
std::span<const OpEntry> recurrentOps();
std::span<const OpEntry> movementOps();
std::span<const OpEntry> lookupOps();
std::span<const OpEntry> controlOps();

/// The position in `names` of an enum's value, which may be given by name or by number. It is 0 if absent.
std::size_t enumValue(const OpContext& op, const char* attribute, std::initializer_list<const char*> names);

/// The shape that the file stores for an output, with its dynamic sizes unknown. It may well be stale.
Shape storedShape(const OpContext& op, std::size_t output);

/// Gives the outputs their stored shapes, if the inputs are as they were when those were stored.
void useStoredShapes(OpContext& op);

}  // namespace shapewright::tflite
