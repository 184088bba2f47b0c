#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>
#include <random>
#include <vector>

#include "kernels/strided_view.hpp"

namespace shapewright::kernels {

/// A view with a buffer that ends exactly where the view does, so that ASan sees any byte touched outside it.
struct Sample {
  Sample(StridedView sampleView, std::size_t size) : view(std::move(sampleView)), elementSize(size) {
    const Reach reach = reachOf(view);
    input = std::vector<std::byte>(static_cast<std::size_t>(reach.highest - reach.lowest + 1) * elementSize);
    std::uint32_t state = 1;
    for (std::byte& byte : input) byte = std::byte((state = state * 1664525 + 1013904223) >> 24);
    first = input.data() - reach.lowest * static_cast<std::int64_t>(elementSize);
  }

  std::size_t outputBytes() const { return static_cast<std::size_t>(view.shape.elementCount()) * elementSize; }

  /// The copy, made one element at a time.
  std::vector<std::byte> expected() const {
    std::vector<std::byte> output(outputBytes());
    std::byte* to = output.data();
    copyAxis(0, first, to);
    return output;
  }

  bool isCopiedTo(const std::vector<std::byte>& output) const {
    return std::memcmp(output.data(), expected().data(), outputBytes()) == 0;
  }

  std::string describe() const { return text(view.shape.sizes(), " strides ", view.strides, " x", elementSize); }

  StridedView view;
  std::size_t elementSize;
  std::vector<std::byte> input;
  const std::byte* first;

 private:
  void copyAxis(std::size_t axis, const std::byte* from, std::byte*& to) const {
    if (axis == view.shape.rank()) {
      std::memcpy(to, from, elementSize);
      to += elementSize;
      return;
    }
    const std::int64_t size = view.shape[axis];
    const std::int64_t stride = view.strides[axis] * static_cast<std::int64_t>(elementSize);
    for (std::int64_t i = 0; i < size; ++i) copyAxis(axis + 1, from + i * stride, to);
  }
};

class SampleMaker {
 public:
  explicit SampleMaker(unsigned seed) : random_(seed) {}

  Sample transposed(std::int64_t mostElements) {
    const TensorShape shape = randomShape(mostElements);
    return finish({shape, shape.strides()});
  }

  /// Some axes are cropped, stepped, flipped or broadcast.
  Sample strided(std::int64_t mostElements) {
    const TensorShape shape = randomShape(mostElements);
    StridedView view{shape, shape.strides()};
    for (std::size_t axis = 0; axis < shape.rank(); ++axis) {
      const auto step = pick<std::int64_t>({1, 1, 1, 1, -1, -1, 2, 3, -2, 0});
      const std::int64_t kept = std::max<std::int64_t>(shape[axis] - pick<std::int64_t>({0, 0, 1}), 1);
      view.shape.setSize(static_cast<std::int64_t>(axis), step == 0 ? kept : (kept - 1) / std::abs(step) + 1);
      view.strides[axis] *= step;
    }
    return finish(view);
  }

 private:
  template <class T>
  T pick(std::initializer_list<T> options) {
    return options.begin()[random_() % options.size()];
  }

  TensorShape randomShape(std::int64_t mostElements) {
    Sizes sizes;
    for (std::size_t tries = random_() % 9; tries > 0; --tries) {
      const auto size =
          pick<std::int64_t>({1, 2, 2, 3, 3, 4, 5, 6, 7, 8, 9, 12, 15, 16, 17, 31, 32, 53, 64, 256, 1024});
      if (size > mostElements) continue;
      mostElements /= size;
      sizes.insertAt(random_() % (sizes.size() + 1), size);
    }
    return TensorShape(sizes);
  }

  Sample finish(const StridedView& view) {
    Permutation permutation = reversedAxes(view.shape.rank());
    std::shuffle(permutation.begin(), permutation.end(), random_);
    return {view.transposed(permutation), pick<std::size_t>({1, 1, 2, 4, 8, 16})};
  }

  std::mt19937 random_;
};

}  // namespace shapewright::kernels
