#include "rules/concat.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "rules/broadcast.hpp"
#include "rules/contents.hpp"
#include "rules/indices.hpp"
#include "rules/movement.hpp"
#include "rules/reshape.hpp"
#include "rules/slice.hpp"

namespace shapewright {
namespace {

/// Notes how far each column reaches, where `inputs` are the columns of `joined`.
void followColumns(const TensorRefs& inputs, Tensor& joined) {
  if (inputs.size() > limits::kRank || !joined.shape.hasRank()) return;
  Dims largest;
  for (const Tensor* input : inputs) {
    if (input->shape[-1] != 1) return;
    largest.push_back(largestOf(*input));
  }
  if (joined.shape[-1] == static_cast<std::int64_t>(largest.size()))
    joined.largestByColumn = std::make_shared<Dims>(largest);
}

}  // namespace

Tensor concat(const TensorRefs& inputs, std::int64_t axis, Constraints& constraints) {
  if (inputs.empty()) failMismatch("there is nothing to concatenate");
  Tensor result;
  Dims lengths;
  for (const Tensor* input : inputs) {
    const Shape& shape = input->shape;
    if (result.dtype == DType::Unknown) result.dtype = input->dtype;
    lengths.push_back(shape[axis]);
    result.shape = merge(shape.withDim(axis, {}), result.shape, "each input", constraints);
  }
  result.shape = result.shape.withDim(axis, sum(lengths));

  moveContents(result, inputs, [&](Sources from, char* to, std::size_t elementBytes) {
    const std::size_t at = result.shape.resolve(axis);
    const std::size_t sliceBytes = countBetween(result.shape, at + 1) * elementBytes;
    for (std::size_t row = 0, rows = countBetween(result.shape, 0, at); row < rows; ++row) {
      for (std::size_t i = 0; i < from.size(); ++i) {
        const std::size_t bytes = static_cast<std::size_t>(lengths[i].constant()) * sliceBytes;
        to = std::copy_n(from[i] + row * bytes, bytes, to);
      }
    }
  });
  if (!result.value && isInteger(result.dtype)) followColumns(inputs, result);
  return result;
}

Tensor stack(const TensorRefs& inputs, std::int64_t axis, Constraints& constraints) {
  Tensors slices;
  slices.reserve(inputs.size());
  TensorRefs references;
  for (const Tensor* input : inputs) references.push_back(&slices.emplace_back(unsqueeze(*input, {axis})));
  Tensor result = concat(references, axis, constraints);
  result.shape = result.shape.withDim(axis, static_cast<std::int64_t>(inputs.size()));
  return result;
}

Shape pad(const Shape& input, const Dims& before, const Dims& after, Constraints& constraints) {
  if (before.size() != after.size()) failMismatch("the pads ", before, " and ", after, " differ in length");
  Dims sizes = input.withRank(before.size()).dims();
  for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
    sizes[axis] = sizes[axis] + before[axis] + after[axis];
    constraints.requireAtLeast(sizes[axis], 0, {"the padded input", axis});
  }
  return sizes;
}

Shape padByPairs(const Shape& input, const Dims& pairs, Constraints& constraints) {
  Dims sides[2];
  for (std::size_t i = 0; i < pairs.size(); ++i) sides[i % 2].push_back(pairs[i]);
  return pad(input, sides[0], sides[1], constraints);
}

Tensor padWithConstant(const Tensor& input, const Dims& before, const Dims& after, const Tensor* filler,
                       Constraints& constraints) {
  Tensor padded(input.dtype, pad(input.shape, before, after, constraints));
  const bool carriesValue = input.value && padded.followedSize();
  if ((!carriesValue && !input.data) || !toInts(before) || !toInts(after)) return padded;

  Tensor element = Tensor::scalar(input.dtype, 0);
  if (input.data) element.data = std::make_shared<char[]>(elementBytes(input.dtype));
  if (filler) element = filler->reshaped(Shape::scalar());
  Tensor result = input;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (before[i] == 0 && after[i] == 0) continue;
    const auto axis = static_cast<std::int64_t>(i);
    const auto border = [&](Dim width) {
      return broadcastTo(element, result.shape.withDim(axis, max(width, 0)).dims(), constraints);
    };
    const Tensor head = border(before[i]);
    const Tensor tail = border(after[i]);
    result = concat({&head, &result, &tail}, axis, constraints);
    const AxisSlice kept{axis, max(-before[i], 0), max(-before[i], 0) + padded.shape[axis]};
    result = slice(result, {&kept, 1}, BackwardStart::MayBeEmpty, constraints);
  }
  return result.shape == padded.shape ? result : padded;
}

}  // namespace shapewright
