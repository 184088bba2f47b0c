#include "rules/image.hpp"

#include "base/error.hpp"

namespace shapewright {
namespace {

/// The amount at both ends of each axis that the block covers.
Dims marginsOf(const Dims& block, const Dims& pairs, Constraints& constraints) {
  if (pairs.size() != 2 * block.size()) {
    failMismatch("the block ", block, " needs ", 2 * block.size(), " amounts to pad or crop by, not ", pairs.size());
  }
  for (const Dim size : block) constraints.requireAtLeast(size, 1, "the block size");
  for (const Dim amount : pairs) constraints.requireAtLeast(amount, 0, "the amount to pad or crop by");
  Dims margins;
  for (std::size_t i = 0; i < block.size(); ++i) margins.push_back(pairs[2 * i] + pairs[2 * i + 1]);
  return margins;
}

}  // namespace

Shape spaceToBatch(const Shape& input, const Dims& block, const Dims& pads, Constraints& constraints) {
  const Dims margins = marginsOf(block, pads, constraints);
  Dims dims = input.withRankAtLeast(block.size() + 1).dims();
  dims[0] = dims[0] * product(block);
  for (std::size_t i = 0; i < block.size(); ++i) {
    dims[i + 1] = constraints.requireMultiple(dims[i + 1] + margins[i], block[i], {"the padded input", i + 1});
  }
  return dims;
}

Shape batchToSpace(const Shape& input, const Dims& block, const Dims& crops, Constraints& constraints) {
  const Dims margins = marginsOf(block, crops, constraints);
  Dims dims = input.withRankAtLeast(block.size() + 1).dims();
  dims[0] = constraints.requireMultiple(dims[0], product(block), "the batch size");
  for (std::size_t i = 0; i < block.size(); ++i) {
    const Dim whole = dims[i + 1] * block[i];
    constraints.requireAtLeast(whole, margins[i], {"the result before cropping", i + 1});
    dims[i + 1] = whole - margins[i];
  }
  return dims;
}

Shape resizeImage(const Shape& input, const Dims& size, Constraints& constraints) {
  if (size.size() != 2) failMismatch("the new size must be a height and a width, not ", size);
  for (const Dim dim : size) constraints.requireAtLeast(dim, 1, "the new size");
  return input.withRank(4).withDim(1, size[0]).withDim(2, size[1]);
}

Dim boxCount(const Shape& boxes, const Shape& scores, Constraints& constraints) {
  constraints.requireEqual(boxes.withRank(2)[1], 4, "the coordinate count of a box");
  return constraints.requireEqual(scores.withRank(1)[0], boxes[0], "the number of scores");
}

}  // namespace shapewright
