#pragma once

#include "base/hash_index.hpp"
#include "shape/tensor.hpp"

namespace shapewright {

/// Numbers each distinct pair of dtype and shape, from 0 in order of appearance. A model's tensors have few such types
/// between them, so whatever prints them all need print each type only once. It borrows the tensors.
class TensorTypes {
 public:
  std::uint32_t numberOf(const Tensor& tensor) {
    auto hash = static_cast<std::uint64_t>(tensor.dtype);
    if (tensor.shape.hasRank()) {
      for (const Dim dim : tensor.shape.dims()) hash = mixHash(hash, dim.hash());
    }
    const auto isSame = [&](std::uint32_t i) {
      return examples_[i]->dtype == tensor.dtype && examples_[i]->shape == tensor.shape;
    };
    if (const auto known = index_.find(hash, isSame)) return *known;
    const auto number = static_cast<std::uint32_t>(examples_.size());
    index_.add(hash, number);
    examples_.push_back(&tensor);
    return number;
  }

  /// The first tensor of each type.
  const std::vector<const Tensor*>& examples() const { return examples_; }

 private:
  std::vector<const Tensor*> examples_;
  HashIndex index_;
};

}  // namespace shapewright
