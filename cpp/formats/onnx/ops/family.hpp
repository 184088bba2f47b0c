#pragma once

#include "graph/common_ops.hpp"
#include "rules/broadcast.hpp"

// Where onnxruntime's kernels and the specification differ on a shape, the entries follow the kernels.
namespace shapewright::onnx {

using Entries = std::span<const OpEntry>;

/// Related ops of ai.onnx, and their kin in com.microsoft.
struct Family {
  Entries standard;
  Entries microsoft;
};

extern const Family kAttention;
extern const Family kControlFlow;
extern const Family kElementwise;
extern const Family kGenerators;
extern const Family kImages;
extern const Family kIndexing;
extern const Family kLinear;
extern const Family kMovement;
extern const Family kNormalization;
extern const Family kSequences;
extern const Family kSignals;
extern const Family kText;
extern const Family kWindows;

// These have domains of their own.
extern const Entries kClassical;
extern const Entries kPreview;
extern const Entries kBlockedLayout;

/// Gives every output this shape.
void setAllOutputs(OpContext& op, const Shape& shape);

/// Requires that an input, if it is there, has this shape.
void requireShape(OpContext& op, std::size_t input, const Shape& expected, const char* noun);

/// The type of an optional input, or `fallback`.
DType typeOr(OpContext& op, std::size_t input, DType fallback);

/// The axes in an attribute or an input, counted from the front; all of them, if there are none.
Ints axesOrAll(const std::optional<Ints>& axes, const Shape& shape);

/// A list that later opsets moved from an attribute to an input.
std::optional<Dims> attributeOrInput(OpContext& op, const char* attribute, std::size_t input);

}  // namespace shapewright::onnx
