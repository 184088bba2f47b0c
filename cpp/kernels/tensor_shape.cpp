#include "kernels/tensor_shape.hpp"

#include <optional>

#include "base/checked.hpp"
#include "base/error.hpp"
#include "kernels/permutation.hpp"

namespace shapewright::kernels {

TensorShape::TensorShape(std::span<const std::int64_t> sizes) {
  checkedRank(static_cast<std::int64_t>(sizes.size()));
  // Zeros are left out of the product, so that the strides of an empty tensor fit too.
  std::int64_t product = 1;
  for (const std::int64_t size : sizes) {
    if (size < 0) failArgument("the shape ", sizes, " has a negative size");
    if (size > 0 && multiplyOverflows(product, size, product)) {
      fail(ErrorCode::LimitExceeded, "the element count of ", sizes, " does not fit in 64 bits");
    }
  }
  sizes_.append(sizes);
  elementCount_ = sizes_.contains(0) ? 0 : product;
}

TensorShape TensorShape::ofRank(std::int64_t rank) { return TensorShape(Sizes(checkedRank(rank), 1)); }

void TensorShape::setSize(std::int64_t axis, std::int64_t size) {
  Sizes changed = sizes_;
  changed[resolveAxis(axis, rank())] = size;
  *this = TensorShape(changed);
}

Sizes TensorShape::strides() const {
  Sizes strides(rank(), 1);
  for (std::size_t axis = rank(); axis-- > 1;) strides[axis - 1] = strides[axis] * sizes_[axis];
  return strides;
}

TensorShape TensorShape::reshaped(std::span<const std::int64_t> target) const {
  Sizes sizes(target);
  std::optional<std::size_t> stretched;
  for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
    if (sizes[axis] != -1) continue;
    if (stretched) failArgument("the target ", target, " has more than one -1");
    stretched = axis;
    sizes[axis] = 1;
  }
  const std::int64_t given = TensorShape(sizes).elementCount();
  const auto refuse = [&](const std::string& reason) {
    failMismatch("cannot reshape ", sizes_, " (", elementCount_, " elements) to ", target, reason);
  };
  if (stretched) {
    if (given == 0) refuse(": beside a 0, the -1 could be any size");
    if (elementCount_ % given != 0) refuse(text(": ", elementCount_, " is not a multiple of ", given));
    sizes[*stretched] = elementCount_ / given;
  } else if (given != elementCount_) {
    refuse(text(" (", given, " elements)"));
  }
  return TensorShape(sizes);
}

}  // namespace shapewright::kernels
