#include "formats/tflite/ops.hpp"

namespace shapewright::tflite {
namespace {

/// Which inputs belong to one direction of a recurrent op.
struct Cell {
  /// [cells, features]
  std::size_t inputWeights;
  /// [cells, units]; just [units] if it is diagonal.
  std::size_t recurrentWeights;
  /// A variable with `units` elements for each item of the batch. It is not resized along with the input.
  std::size_t state;
};

constexpr Cell kRnn{1, 2, 4};
constexpr Cell kBackwardRnn{5, 6, 8};
constexpr Cell kLstm{4, 8, 18};
constexpr Cell kForwardLstm{4, 8, 35};
constexpr Cell kBackwardLstm{21, 25, 37};

Dim unitsOf(const OpContext& op, Cell cell, Dim batch) {
  const Dim units = op.shape(cell.recurrentWeights)[-1];
  op.constraints.requireEqual(batch, floorDiv(op.shape(cell.state).size(), units),
                              "the batch size, which the stored state fixes,");
  return units;
}

Shape outputOf(const OpContext& op, const Shape& input, Cell cell, bool isTimeMajor) {
  op.constraints.requireEqual(input[-1], op.shape(cell.inputWeights).withRank(2)[1], "the feature count");
  return input.withDim(-1, unitsOf(op, cell, input[isTimeMajor ? 1 : 0]));
}

Shape oneDirection(const OpContext& op, Cell cell) {
  return outputOf(op, op.shape(0).withRank(3), cell, op.flag("time_major"));
}

/// The backward direction may read an auxiliary input, so its feature count is its own.
void bothDirections(OpContext& op, Cell forwardCell, Cell backwardCell, bool isTimeMajor) {
  const Shape forward = outputOf(op, op.shape(0).withRank(3), forwardCell, isTimeMajor);
  const Dim backwardUnits = unitsOf(op, backwardCell, forward[isTimeMajor ? 1 : 0]);
  op.setOutput(0, op.flag("merge_outputs") ? forward.withDim(2, forward[2] + backwardUnits) : forward);
  if (!op.flag("merge_outputs")) op.setOutput(1, forward.withDim(2, backwardUnits));
}

/// The basic kernel takes the input, the last output, [4 * units, features + units] weights, a bias and the last
/// state. It gives the new output and state, and its two scratch tensors.
void lstm(OpContext& op) {
  const Shape input = op.shape(0).withRank(2);
  if (enumValue(op, "kernel_type", {"FULL", "BASIC"}) == 0) return op.setOutput(0, outputOf(op, input, kLstm, false));
  const Shape previous = op.shape(1).withRank(2);
  const Shape weights = op.shape(2).withRank(2);
  const Dim batch = op.constraints.requireEqual(input[0], previous[0], "the batch size");
  op.constraints.requireEqual(input[1], weights[1] - previous[1], "the feature count");
  op.setOutput(0, previous);
  op.setOutput(1, op.shape(4));
  op.setOutput(2, Shape{batch, weights[1]});
  op.setOutput(3, Shape{batch, weights[0]});
}

/// The filters, [filters, features], come in groups of `rank`.
Shape svdf(OpContext& op) {
  const Shape input = op.shape(0).withRank(2);
  const Shape filters = op.shape(1).withRank(2);
  op.constraints.requireEqual(input[1], filters[1], "the feature count");
  op.constraints.requireEqual(input[0], op.shape(4)[0], "the batch size, which the stored state fixes,");
  return {input[0], op.constraints.requireMultiple(filters[0], op.integer("rank"), "the number of filters")};
}

constexpr OpEntry kOps[] = {
    {"RNN", [](OpContext& op) { return outputOf(op, op.shape(0).withRank(2), kRnn, false); }},
    {"LSTM", lstm},
    {"UNIDIRECTIONAL_SEQUENCE_RNN", [](OpContext& op) { return oneDirection(op, kRnn); }},
    {"UNIDIRECTIONAL_SEQUENCE_LSTM", [](OpContext& op) { return oneDirection(op, kLstm); }},
    {"BIDIRECTIONAL_SEQUENCE_RNN",
     [](OpContext& op) { bothDirections(op, kRnn, kBackwardRnn, op.flag("time_major")); }},
    {"BIDIRECTIONAL_SEQUENCE_LSTM",
     [](OpContext& op) { bothDirections(op, kForwardLstm, kBackwardLstm, op.flag("time_major", true)); }},
    {"SVDF", svdf},
};

}  // namespace

std::span<const OpEntry> recurrentOps() { return kOps; }

}  // namespace shapewright::tflite
