#include "questions/check.hpp"

#include <algorithm>

#include "rules/subjects.hpp"

namespace shapewright {
namespace {

/// `axis 2 of input "x" (720)`, for the first input axis that is this symbol, or else that mentions it.
std::string placeOf(const Graph& graph, const Expr& symbol, Dim size) {
  for (const bool mustBeAlone : {true, false}) {
    for (const TensorId id : graph.inputs()) {
      const Shape& shape = graph.tensor(id).shape;
      for (std::size_t axis = 0; shape.hasRank() && axis < shape.rank(); ++axis) {
        const Dim dim = shape.dims()[axis];
        if (mustBeAlone ? dim != Dim(&symbol) : !symbolsOf(Shape{dim}).contains(&symbol)) continue;
        return text("axis ", axis, " of input ", Quoted{graph.model().tensors[id].name}, " (",
                    mustBeAlone ? "" : text(Dim(&symbol), " = "), size, ')');
      }
    }
  }
  return "an input";
}

Diagnostic faultOf(const Graph& graph, SizeTrial& trial, const Constraint& failed) {
  const std::string fact = failed.describeFailure(trial.evaluate(failed.left), trial.evaluate(failed.right));
  if (failed.node == kAbsent) {
    return {Severity::Error,
            ErrorCode::ShapeMismatch,
            {},
            text("A shape was set, and ", fact, '.', describeCause(graph, trial, failed))};
  }
  const Node& node = graph.model().nodes[failed.node];
  const auto shapeOf = [&](TensorId id) {
    // A function that is called twice holds only the shapes of its last call.
    if (graph.model().subgraph(node.owner).occurrences != 1) return Shape::unranked();
    return substitute(graph.tensor(id).shape, [&](const Expr& part) {
      const Dim size = trial.evaluate(Dim(&part));
      return size.isConstant() || part.kind != Expr::Kind::Symbol ? std::optional(size) : Dim(&part);
    });
  };
  return {Severity::Error, ErrorCode::ShapeMismatch, std::string(node.name),
          describeFault(node, fact, shapeOf) + describeCause(graph, trial, failed)};
}

Diagnostic warningAt(const Graph& graph, NodeId id, std::string_view fact) {
  if (id == kAbsent) return {Severity::Warning, ErrorCode::Unsupported, {}, text("An input: ", fact)};
  const Node& node = graph.model().nodes[id];
  return {Severity::Warning, ErrorCode::Unsupported, std::string(node.name), text(node, ": ", fact)};
}

/// The first place where the model is hidden from the check, if the graph's own diagnostics do not say so already.
std::optional<Diagnostic> blindSpotOf(const Graph& graph, SizeTrial& trial) {
  if (!graph.inference().diagnostics.empty()) return std::nullopt;
  for (const Constraint& constraint : graph.inference().constraints.recorded()) {
    const bool needsData = mentions(constraint, SymbolKind::DataDependent) || mentions(constraint, SymbolKind::Hidden);
    if (!needsData || trial.judge(constraint) != Verdict::Undecided) continue;
    const Dim left = trial.evaluate(constraint.left);
    const Dim right = trial.evaluate(constraint.right);
    return warningAt(graph, constraint.node,
                     left.isConstant() && right.isConstant()
                         ? text("it may fail, depending on the data: ", constraint.describeFailure(left, right), '.')
                         : "whether it works depends on the data or on an unknown size, so it could not be checked.");
  }
  for (const NodeId id : graph.nodes()) {
    const Node& node = graph.model().nodes[id];
    const auto isUnranked = [&](TensorId input) {
      if (input == kAbsent) return false;
      const Tensor& tensor = graph.tensor(input);
      return !tensor.shape.hasRank() && !tensor.sequence && tensor.liveWhen != 0 && tensor.dtype < DType::Resource;
    };
    if (node.owner == SubgraphId::Main && std::ranges::any_of(node.inputs, isUnranked)) {
      return warningAt(graph, id, "the rank of an input is unknown, so it could not be checked.");
    }
  }
  return std::nullopt;
}

}  // namespace

std::string constantTargetNote(const Graph& graph, const Constraint& constraint) {
  if (constraint.subject.noun != kRegroupedSizes || constraint.node == kAbsent) return {};
  const Node& node = graph.model().nodes[constraint.node];
  if (node.inputs.size() > 1 && node.inputs[1] != kAbsent) {
    const std::optional<Dims>& target = graph.tensor(node.inputs[1]).value;
    if (!target || !toInts(*target)) return {};
  }
  return text("the target of ", node, " is a constant");
}

std::string describeCause(const Graph& graph, SizeTrial& trial, const Constraint& failed) {
  constexpr std::size_t kMostCauses = 3;
  std::string mendable;
  std::string others;
  std::size_t count = 0;
  for (const Expr* symbol : symbolsOf(failed)) {
    const Dim size = trial.evaluate(Dim(symbol));
    if (!size.isConstant() || count == kMostCauses) continue;
    const std::string place = placeOf(graph, *symbol, size);
    const auto [below, above] = trial.nearestSizes(*symbol);
    if (!below && !above) {
      others += text(others.empty() ? " It depends on " : " and ", place);
      continue;
    }
    mendable += text(count++ == 0 ? " The cause is " : " Or change ", place, ": the nearest ");
    mendable += below && above ? text("sizes that work are ", *below, " and ", *above, '.')
                               : text("size that works is ", below ? *below : *above, '.');
  }
  const std::string note = constantTargetNote(graph, failed);
  return (note.empty() ? "" : " Its target is a constant in the model.") +
         (mendable.empty() && !others.empty() ? others + '.' : mendable);
}

std::vector<Diagnostic> check(const Graph& graph, const ByName<std::int64_t>& sizes) {
  SizeTrial trial(graph, sizes);
  std::vector<Diagnostic> diagnostics;
  Symbols blamed;
  for (const Constraint& constraint : graph.inference().constraints.recorded()) {
    if (trial.judge(constraint) != Verdict::Fails) continue;
    // Past a fault, the formulas of its symbols describe tensors that are never computed.
    const Symbols symbols = symbolsOf(constraint);
    if (std::ranges::any_of(symbols, [&](const Expr* symbol) { return blamed.contains(symbol); })) continue;
    blamed.append(symbols);
    diagnostics.push_back(faultOf(graph, trial, constraint));
  }
  diagnostics.insert(diagnostics.end(), graph.inference().diagnostics.begin(), graph.inference().diagnostics.end());
  if (auto blindSpot = blindSpotOf(graph, trial)) diagnostics.push_back(std::move(*blindSpot));
  return diagnostics;
}

}  // namespace shapewright
