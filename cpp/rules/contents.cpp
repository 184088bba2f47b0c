#include "rules/contents.hpp"

#include <algorithm>

#include "base/checked.hpp"
#include "kernels/copy_plan.hpp"

namespace shapewright {
namespace {

using Move = FunctionRef<void(Sources from, char* to, std::size_t elementBytes)>;

void moveValue(Tensor& result, const TensorRefs& inputs, Move move) {
  const auto count = result.followedSize();
  if (!count) return;
  // An input with no value counts as unknown elements, so that the others are not lost.
  std::size_t mostUnknown = 0;
  for (const Tensor* input : inputs) {
    if (input->value) continue;
    const auto size = input->followedSize();
    if (!size) return;
    mostUnknown = std::max(mostUnknown, *size);
  }
  const Dims unknowns(mostUnknown);
  SmallVector<const char*, 8> sources;
  for (const Tensor* input : inputs) {
    sources.push_back(reinterpret_cast<const char*>(input->value ? input->value->data() : unknowns.data()));
  }
  result.value.emplace(*count);
  if (*count > 0) move(sources, reinterpret_cast<char*>(result.value->data()), sizeof(Dim));
}

void moveData(Tensor& result, const TensorRefs& inputs, Move move) {
  SmallVector<const char*, 8> sources;
  for (const Tensor* input : inputs) {
    if (!input->data || input->dtype != result.dtype) return;
    sources.push_back(input->data.get());
  }
  const std::size_t width = elementBytes(result.dtype);
  std::int64_t bytes = static_cast<std::int64_t>(width);
  for (const Dim size : result.shape.dims()) bytes = checkedMultiply(bytes, size.constant());
  const auto data = std::make_shared_for_overwrite<char[]>(checkedSize(bytes));
  if (bytes > 0) move(sources, data.get(), width);
  result.data = data;
}

}  // namespace

void moveContents(Tensor& result, const TensorRefs& inputs, Move move) {
  const bool hasValue = std::ranges::any_of(inputs, [](const Tensor* input) { return input->value.has_value(); });
  if ((!hasValue && !inputs[0]->data) || !result.shape.isStatic()) return;
  if (std::ranges::any_of(result.shape.dims(), [](Dim size) { return size.constant() < 0; })) return;
  if (hasValue) moveValue(result, inputs, move);
  if (inputs[0]->data) moveData(result, inputs, move);
}

Tensor viewOf(const Tensor& input, Shape shape, FunctionRef<void(View&)> adjust) {
  Tensor result(input.dtype, std::move(shape));
  moveContents(result, {&input}, [&](Sources from, char* to, std::size_t elementBytes) {
    const kernels::TensorShape whole(*toInts(input.shape.dims()));
    View view{whole.sizes(), std::span<const std::int64_t>(whole.strides())};
    adjust(view);
    // Axes of size 1 would only count towards the kernel's rank limit.
    for (std::size_t axis = view.sizes.size(); axis-- > 0;) {
      if (view.sizes[axis] != 1) continue;
      view.sizes.eraseAt(axis);
      view.strides.eraseAt(axis);
    }
    const char* first = from[0] + static_cast<std::size_t>(view.offset) * elementBytes;
    kernels::copyStrided({kernels::TensorShape(view.sizes), std::span<const std::int64_t>(view.strides)}, elementBytes,
                         reinterpret_cast<const std::byte*>(first), reinterpret_cast<std::byte*>(to));
  });
  return result;
}

std::size_t countBetween(const Shape& shape, std::size_t begin, std::size_t end) {
  std::size_t count = 1;
  for (std::size_t axis = begin; axis < std::min(end, shape.rank()); ++axis) {
    count *= static_cast<std::size_t>(shape.dims()[axis].constant());
  }
  return count;
}

}  // namespace shapewright
