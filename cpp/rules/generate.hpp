#pragma once

#include "dim/constraints.hpp"
#include "shape/tensor.hpp"

// Ops that make a tensor out of sizes.
namespace shapewright {

/// The dims as a vector. `Tensor::scalar(dtype, shape.size())` does the same for the element count.
Tensor shapeOf(const Shape& shape, DType dtype);

/// Takes the elements of a tensor as a shape: none may be negative.
Shape shapeFromSizes(const Dims& sizes, Constraints& constraints);

/// Repeats the only element of `filler`.
Tensor fill(const Shape& shape, const Tensor& filler);

/// Whether a range whose step leads away from its limit is empty (ONNX) or an error (TensorFlow).
enum class BackwardRange { Empty, Refused };
/// Three scalars, integer or float.
Tensor range(const Tensor& start, const Tensor& limit, const Tensor& step, BackwardRange backward,
             Constraints& constraints);

/// The element at a position, counted from the front, of a tensor whose `step` is known.
Dim elementOfRun(const Tensor& run, Dim position);

/// Negative indices count from the back. `offAndOn` holds the two values.
Tensor oneHot(const Tensor& indices, Dim depth, std::int64_t axis, const Tensor& offAndOn, Constraints& constraints);

/// How many elements are not zero: counted if the value is known, else a new data-dependent size.
Dim countNonZero(const Tensor& input, Constraints& constraints);

/// `size` times a float32 factor, rounded down, as onnxruntime's Resize does it. `factor` is an element of a value.
Dim scaleSize(Dim size, Dim factor, Constraints& constraints);

}  // namespace shapewright
