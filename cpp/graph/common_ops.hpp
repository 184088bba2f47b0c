#pragma once

#include "graph/op_table.hpp"
#include "rules/elementwise.hpp"
#include "rules/slice.hpp"

// Table entries that every format spells the same way.
namespace shapewright::ops {

/// Input 0, with its value and contents.
Tensor identity(OpContext& op);
/// The shape of input 0.
Shape sameShape(OpContext& op);
/// All inputs, broadcast together.
Shape broadcastAll(OpContext& op);
/// All inputs, which must have one shape.
Shape mergeAll(OpContext& op);
Shape scalar(OpContext& op);

/// Transposes input 0. Use this rather than the bare rule, so that refinements flow back.
Tensor transposed(OpContext& op, const std::optional<Ints>& permutation);

/// Folds all inputs from the left.
Tensor foldInputs(OpContext& op, Binary operation);
template <Binary Operation>
Tensor binary(OpContext& op) {
  return foldInputs(op, Operation);
}

Tensor applyToInput(OpContext& op, Unary operation);
template <Unary Operation>
Tensor unary(OpContext& op) {
  return applyToInput(op, Operation);
}

// These take their result's type from the entry.
Tensor cast(OpContext& op);
Tensor shapeOf(OpContext& op);
Tensor sizeOf(OpContext& op);
Tensor rankOf(OpContext& op);
/// Condition, if true, if false.
Tensor where(OpContext& op);

/// The arguments of a strided slice, which TensorFlow and TFLite spell alike.
StridedSlice stridedSliceOf(const OpContext& op);

/// Calls the subgraph in the attribute `kCalleeAttribute` with all inputs. An importer gives this entry to a node
/// whose op is a function of the model.
extern const OpEntry kCall;
inline constexpr const char* kCalleeAttribute = "(callee)";

}  // namespace shapewright::ops
