#pragma once

#include "graph/common_ops.hpp"
#include "rules/movement.hpp"

namespace shapewright::tensorflow {

using Family = std::span<const OpEntry>;

Family arrayOps();
Family indexingOps();
Family mathOps();
Family linearOps();
Family networkOps();
Family imageOps();
Family sparseOps();
Family stringOps();
Family controlOps();
Family listOps();

/// The shape that the elements of an input spell.
Shape shapeInInput(OpContext& op, std::size_t input);
template <std::size_t Input>
Shape shapeIn(OpContext& op) {
  return shapeInInput(op, Input);
}

template <std::size_t Input>
Shape shapeLike(OpContext& op) {
  return op.shape(Input);
}

/// Where the attribute `data_format` puts the channels.
Channels channelsOf(OpContext& op);

/// How many outputs the op and its attributes define. A node that is being built may have fewer so far.
std::size_t definedOutputs(OpContext& op);

/// Gives every output from `first` on this shape.
void setShapesFrom(OpContext& op, std::size_t first, const Shape& shape);

/// Gives the outputs the types that a list attribute names.
void setListedTypes(OpContext& op, const char* attribute);

/// For an op whose other outputs are scalars, such as the range of a quantised result.
template <auto Rule>
void withScalars(OpContext& op) {
  setShapesFrom(op, 1, Shape::scalar());
  op.setOutput(0, Rule(op));
}

/// The types of a quantised result and its range.
inline constexpr Types kQuantised{Named{"out_type"}, DType::Float32};

}  // namespace shapewright::tensorflow
