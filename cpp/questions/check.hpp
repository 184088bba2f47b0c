#pragma once

#include "questions/sizes.hpp"

namespace shapewright {

/// Ends the message of a Reshape's constraint with why it cannot adapt; empty for any other.
std::string constantTargetNote(const Graph& graph, const Constraint& constraint);

/// The sentences that lead from a failed constraint back to the inputs, and to the nearest sizes that work.
std::string describeCause(const Graph& graph, SizeTrial& trial, const Constraint& failed);

/// The faults that these sizes cause, one for each independent cause, and a warning for whatever could not be checked.
std::vector<Diagnostic> check(const Graph& graph, const ByName<std::int64_t>& sizes);

}  // namespace shapewright
