#pragma once

#include <memory>
#include <vector>

#include "base/function_ref.hpp"
#include "shape/dtype.hpp"
#include "shape/shape.hpp"

namespace shapewright {

struct Sequence;

/// What is known of a tensor. Default-constructed, nothing is.
struct Tensor {
  Tensor();
  Tensor(DType type, Shape dims);
  // Out of line: rules copy and drop tensors everywhere, and inlining that costs more wasm than the rules do.
  Tensor(const Tensor&);
  Tensor(Tensor&&) noexcept;
  Tensor& operator=(const Tensor&);
  Tensor& operator=(Tensor&&) noexcept;
  ~Tensor();

  static Tensor scalar(DType type, Dim element);
  static Tensor vector(DType type, Dims elements);

  /// The element count, if it is constant and small enough for the value to be followed.
  std::optional<std::size_t> followedSize() const;
  /// The elements as integers; those that are not known, or not whole, are unknown.
  /// Throws `Undetermined` if even their count is unknown, or too large to follow.
  Dims integers() const;
  /// The only element, or unknown. Throws SHAPE_MISMATCH if there are several.
  Dim onlyInteger() const;
  /// The same elements under a shape that is known to have as many.
  Tensor reshaped(Shape dims) const;

  DType dtype = DType::Unknown;
  Shape shape;
  /// The elements of a small tensor of static shape, in row-major order. Floats are as in dim/real.hpp.
  std::optional<Dims> value;
  /// The largest element of a run of indices that is too long to follow, such as a range; else unknown.
  Dim largest;
  /// Known if the elements, in row-major order, rise by this much up to `largest`. It is 0 if they are all alike.
  Dim step;
  /// `largest` for each index of the last axis, where coordinates were joined along it.
  std::shared_ptr<const Dims> largestByColumn;
  /// The raw elements. Present only while `Graph::run` executes.
  std::shared_ptr<const char[]> data;
  /// What a sequence, list, optional or variable holds.
  std::shared_ptr<const Sequence> sequence;
  /// The condition under which it is computed at all: in TensorFlow's dataflow branches, the other side is dead.
  Dim liveWhen = 1;
  /// Set for a function's parameter that the call leaves out.
  bool isLeftOut = false;
};

using Tensors = std::vector<Tensor>;
using TensorRefs = SmallVector<const Tensor*, 8>;

/// The contents of a container. An optional has 0 or 1 items, and a variable has 1.
struct Sequence {
  Dim length;
  /// What holds for every item. Absent while no item has been stored.
  std::optional<Tensor> element;
  /// Each item, where the length is a small constant and all are known.
  std::optional<Tensors> items;
};

/// Decides one dim or element of a join. `isSize` is false for the elements of a value, which may be negative.
using DimJoin = FunctionRef<Dim(Dim a, Dim b, bool isSize)>;

/// What holds for a tensor that is either `a` or `b`. `joinDims` sees every pair of corresponding dims, even equal
/// ones.
Tensor join(const Tensor& a, const Tensor& b, DimJoin joinDims);
/// The same, where `condition` (which may be unknown) says that it is `a`.
Tensor join(const Tensor& a, const Tensor& b, Dim condition = Dim::unknown());

/// Whether the two say the same.
bool isSameKnowledge(const Tensor& a, const Tensor& b);

}  // namespace shapewright
