#include "rules/broadcast.hpp"

#include "base/error.hpp"

namespace shapewright {

Shape broadcast(const Shape& a, const Shape& b, Constraints& constraints) {
  if (!a.hasRank() || !b.hasRank()) return Shape::unranked();
  const bool isFirstLonger = a.rank() >= b.rank();
  Dims dims = (isFirstLonger ? a : b).dims();
  const Dims& shorter = (isFirstLonger ? b : a).dims();
  for (std::size_t i = 0, axis = dims.size() - shorter.size(); i < shorter.size(); ++i, ++axis) {
    const Dim longer = dims[axis];
    dims[axis] = constraints.requireBroadcastable(isFirstLonger ? longer : shorter[i],
                                                  isFirstLonger ? shorter[i] : longer, {"the result", axis});
  }
  return dims;
}

void requireBroadcastsTo(const Shape& shape, const Shape& target, const char* noun, Constraints& constraints) {
  if (!shape.hasRank() || !target.hasRank()) return;
  if (shape.rank() > target.rank()) failMismatch("cannot broadcast ", noun, ", ", shape, ", to ", target);
  for (std::size_t axis = 0; axis < shape.rank(); ++axis) {
    constraints.requireEqualOrOne(shape.dims()[axis], target.dims()[target.rank() - shape.rank() + axis], {noun, axis});
  }
}

Shape merge(const Shape& actual, const Shape& expected, const char* noun, Constraints& constraints) {
  if (!actual.hasRank() || !expected.hasRank()) return actual.hasRank() ? actual : expected;
  if (actual.rank() != expected.rank()) {
    failMismatch(noun, " must have rank ", expected.rank(), " like ", expected, ", but is ", actual);
  }
  Dims dims = actual.dims();
  for (std::size_t axis = 0; axis < dims.size(); ++axis) {
    dims[axis] = constraints.requireEqual(dims[axis], expected.dims()[axis], {noun, axis});
  }
  return dims;
}

}  // namespace shapewright
