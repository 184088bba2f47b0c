#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>

#include "base/small_vector.hpp"

namespace shapewright::kernels {

using Sizes = SmallVector<std::int64_t, 8>;

/// A shape whose sizes are all known. Whatever would make a size negative, the rank too high or the element count
/// overflow throws, and changes nothing.
class TensorShape {
 public:
  /// Describes no tensor yet: it has no axes and no elements. A scalar has no axes and one element.
  TensorShape() = default;
  explicit TensorShape(std::span<const std::int64_t> sizes);
  TensorShape(std::initializer_list<std::int64_t> sizes) : TensorShape(std::span(sizes.begin(), sizes.size())) {}

  /// Every size is 1. Rank 0 gives a scalar.
  static TensorShape ofRank(std::int64_t rank);

  std::size_t rank() const { return sizes_.size(); }
  std::int64_t elementCount() const { return elementCount_; }
  std::span<const std::int64_t> sizes() const { return sizes_; }
  std::int64_t operator[](std::size_t axis) const { return sizes_[axis]; }

  /// `axis` may be negative.
  void setSize(std::int64_t axis, std::int64_t size);

  /// Row-major, in elements.
  Sizes strides() const;

  /// NumPy's rules: one -1 stretches, unless the other sizes multiply to 0.
  TensorShape reshaped(std::span<const std::int64_t> target) const;

  friend bool operator==(const TensorShape&, const TensorShape&) = default;

 private:
  Sizes sizes_;
  std::int64_t elementCount_ = 0;
};

}  // namespace shapewright::kernels
