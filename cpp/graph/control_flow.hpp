#pragma once

#include "graph/op_context.hpp"

namespace shapewright {

/// Runs `infer` under `condition`, unless that is false. A conflict in it becomes the constraint that the condition
/// is false, if it may be. Returns whether `infer` ran to its end.
bool inferIfTaken(Dim condition, FunctionRef<void()> infer, Constraints& constraints);

/// Infers the branches that `condition` allows, each under its side of it, and joins their results.
/// A conflict in one branch becomes the constraint that it is not taken; one in both is an error.
Tensors ifElse(Dim condition, FunctionRef<Tensors()> ifTrue, FunctionRef<Tensors()> ifFalse, Constraints& constraints);

/// Calls `branches[index]`, or the last one for an index out of range.
Tensors switchCase(OpContext& op, Dim index, std::span<const SubgraphId> branches, const Tensors& inputs);

/// What one trip of a loop gives.
struct Trip {
  /// As many as the loop carries.
  Tensors carried;
  /// One slice of each scan output.
  Tensors emitted;
  /// Tested after the trip.
  Dim continuesIf = 1;
};

struct Loop {
  Tensors initial;
  /// Absent if only the conditions end the loop.
  std::optional<Dim> mostTrips;
  /// Tested once, before the first trip.
  Dim startsIf = 1;
};

struct LoopResult {
  Tensors carried;
  /// What holds for the slices of every trip. Put `trips` in front of each for a scan output.
  /// Empty if the body never runs and could not be inferred.
  Tensors emitted;
  /// A formula where counters decide it, else a data-dependent size.
  Dim trips;
};

/// Infers a loop to a fixed point. `runsIf` is tested before each trip. Both callbacks run several times.
/// Sizes and counters that change by a fixed step on each trip come out as formulas of the trip count.
LoopResult inferLoop(const Loop& loop, FunctionRef<Dim(const Tensors& carried)> runsIf,
                     FunctionRef<Trip(const Tensors& carried, Dim iteration)> body, Constraints& constraints);

/// A loop of two subgraphs that each take all that is carried, as in TensorFlow and TFLite.
Tensors whileLoop(OpContext& op, SubgraphId condition, SubgraphId body, Tensors initial);

/// TensorFlow's Switch: `input`, alive only where `condition` is true. Nodes that read it are dead otherwise.
Tensor aliveOnlyIf(Tensor input, Dim condition);

/// The entry of an op that runs when any one input is alive, as TensorFlow's Merge does, has this as its rule.
/// Output 0 is that input, and output 1 its index.
void mergeAlive(OpContext& op);

}  // namespace shapewright
