#pragma once

#include <span>

#include "base/byte_source.hpp"
#include "dim/pool.hpp"
#include "graph/side_files.hpp"
#include "shape/tensor.hpp"

namespace shapewright {

/// Whether a tensor of this type and shape is small enough, and of a kind, that its value is worth following.
bool mayDecideShapes(const Tensor& tensor);
/// Sets the value of such a tensor from its raw elements.
void decodeValue(Tensor& tensor, const char* bytes, DimPool& pool);

/// A tensor stored in a model. Its elements are read only if they are few, or if a run needs them.
/// Constants live in the model's arena. A format subclasses this for an encoding of its own.
struct Constant {
  Constant(DType type, std::span<const std::int64_t> sizes) : dtype(type), shape(sizes) {}

  /// Fills `out`, which has room for exactly all elements, little-endian. False if they cannot be had.
  /// This base has no elements to give, which suits strings and sparse or packed weights.
  virtual bool read(SideFiles& files, std::span<char> out) const;

  /// Its type and shape, and its value if that is small.
  Tensor describe(SideFiles& files, DimPool& pool) const;

  DType dtype;
  std::span<const std::int64_t> shape;
};

/// Elements that are in memory already. If there are too few, the last repeats, or all are zero if there are none.
struct InlineConstant final : Constant {
  InlineConstant(DType type, std::span<const std::int64_t> sizes, std::string_view elements)
      : Constant(type, sizes), bytes(elements) {}
  bool read(SideFiles& files, std::span<char> out) const override;

  std::string_view bytes;
};

/// Raw elements in the model's own file, or (when `source` is null) in the side file at `path`.
struct StoredConstant final : Constant {
  StoredConstant(DType type, std::span<const std::int64_t> sizes, ByteSource* file, ByteRange where,
                 std::string_view sidePath = {})
      : Constant(type, sizes), source(file), range(where), path(sidePath) {}
  bool read(SideFiles& files, std::span<char> out) const override;

  ByteSource* source;
  ByteRange range;
  std::string_view path;
};

}  // namespace shapewright
