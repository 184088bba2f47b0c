#include "formats/tensorflow/ops/families.hpp"

#include "formats/tensorflow/outputs.hpp"
#include "rules/generate.hpp"

namespace shapewright::tensorflow {

Shape shapeInInput(OpContext& op, std::size_t input) { return shapeFromSizes(op.values(input), op.constraints); }

Channels channelsOf(OpContext& op) {
  const std::string_view format = op.string("data_format");
  if (format.contains("VECT")) op.unsupported(text("the data format ", Quoted{format}));
  return format.starts_with("NC") || format == "CHANNELS_FIRST" ? Channels::First : Channels::Last;
}

std::size_t definedOutputs(OpContext& op) {
  const auto count = countOutputs(outputLayout(op.node.op), op.node);
  if (!count) op.unsupported("a node that does not say how many outputs it has");
  return static_cast<std::size_t>(*count);
}

void setShapesFrom(OpContext& op, std::size_t first, const Shape& shape) {
  for (std::size_t i = first, count = definedOutputs(op); i < count; ++i) op.setOutput(i, shape);
}

void setListedTypes(OpContext& op, const char* attribute) {
  std::size_t output = 0;
  for (const DType dtype : op.types(attribute)) op.setOutput(output++, Tensor(dtype, Shape::unranked()));
}

}  // namespace shapewright::tensorflow
