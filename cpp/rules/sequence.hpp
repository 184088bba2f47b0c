#pragma once

#include "dim/constraints.hpp"
#include "shape/tensor.hpp"

// Containers: ONNX's sequences and optionals, and TensorFlow's lists, arrays and variables.
// Positions may be negative, symbolic or unknown.
namespace shapewright {

Sequence sequenceOf(Tensors items);
/// `length` items, of which `element` (if any is stored yet) describes each.
Sequence sequenceOf(Dim length, std::optional<Tensor> element);

/// A tensor that carries `contents`. `handle` gives its own type and shape.
Tensor holding(Sequence contents, Tensor handle);
/// What `container` carries; a sequence of which nothing is known, if it carries none.
const Sequence& contentsOf(const Tensor& container);

Tensor itemAt(const Sequence& sequence, Dim position);
/// `position` is the length to append.
Sequence insertItem(const Sequence& sequence, Dim position, const Tensor& item);
Sequence replaceItem(const Sequence& sequence, Dim position, const Tensor& item);
Sequence eraseItem(const Sequence& sequence, Dim position);

Tensor concatItems(const Sequence& sequence, std::int64_t axis, Constraints& constraints);
Tensor stackItems(const Sequence& sequence, std::int64_t axis, Constraints& constraints);

}  // namespace shapewright
