#include "formats/onnx/ops/family.hpp"

namespace shapewright::onnx {

void setAllOutputs(OpContext& op, const Shape& shape) {
  for (std::size_t output = 0; output < op.outputCount(); ++output) op.setOutput(output, shape);
}

void requireShape(OpContext& op, std::size_t input, const Shape& expected, const char* noun) {
  if (op.has(input)) merge(op.shape(input), expected, noun, op.constraints);
}

DType typeOr(OpContext& op, std::size_t input, DType fallback) {
  return op.has(input) ? op.input(input).dtype : fallback;
}

Ints axesOrAll(const std::optional<Ints>& axes, const Shape& shape) {
  Ints resolved;
  if (!axes || axes->empty()) {
    while (resolved.size() < shape.rank()) resolved.push_back(static_cast<std::int64_t>(resolved.size()));
    return resolved;
  }
  for (const std::int64_t axis : *axes) {
    const auto fromFront = static_cast<std::int64_t>(shape.resolve(axis));
    if (resolved.contains(fromFront)) failMismatch("the axes ", *axes, " name axis ", fromFront, " twice");
    resolved.push_back(fromFront);
  }
  return resolved;
}

std::optional<Dims> attributeOrInput(OpContext& op, const char* attribute, std::size_t input) {
  if (op.has(input)) return op.values(input);
  if (op.attribute(attribute) == nullptr) return std::nullopt;
  return toDims(op.ints(attribute));
}

}  // namespace shapewright::onnx
