#include "questions/blame.hpp"

#include "questions/check.hpp"
#include "questions/relax.hpp"

namespace shapewright {
namespace {

/// Plain numbers leave no trace of where a size came from, so this infers the model again with symbols in their place.
class Blamer {
 public:
  Blamer(const std::shared_ptr<Model>& model, const std::shared_ptr<SideFiles>& files, const GraphOptions& options) {
    try {
      relaxed_ = relax(model, files, options, Relax::GivenSizes);
    } catch (const Error&) {
      return;  // The fault is then reported without its cause.
    }
    if (relaxed_.graph) trial_.emplace(*relaxed_.graph, relaxed_.sizes);
  }

  std::string causeOfFaultAt(std::string_view node) {
    if (!trial_) return {};
    const Graph& graph = *relaxed_.graph;
    const Constraint* culprit = nullptr;
    for (const Constraint& constraint : graph.inference().constraints.recorded()) {
      if (trial_->judge(constraint) != Verdict::Fails) continue;
      if (graph.model().nodes[constraint.node].name == node) return describeCause(graph, *trial_, constraint);
      if (!culprit) culprit = &constraint;
    }
    // A branch that fails whenever it is taken is a constraint of the node that takes it.
    const bool isBranch = culprit && culprit->relation == Constraint::Relation::Holds;
    return isBranch ? describeCause(graph, *trial_, *culprit) : std::string();
  }

 private:
  RelaxedGraph relaxed_;
  std::optional<SizeTrial> trial_;
};

}  // namespace

std::unique_ptr<Graph> inferWithBlame(const std::shared_ptr<Model>& model, const std::shared_ptr<SideFiles>& files,
                                      const GraphOptions& options) {
  std::unique_ptr<Graph> graph;
  try {
    graph = std::make_unique<Graph>(model, files, options);
  } catch (Error& error) {
    if (error.node && isConflict(error)) error.message += Blamer(model, files, options).causeOfFaultAt(*error.node);
    throw;
  }

  constexpr std::size_t kMostBlamed = 20;
  std::optional<Blamer> blamer;
  for (std::size_t blamed = 0; Diagnostic& diagnostic : graph->diagnostics()) {
    if (diagnostic.code != ErrorCode::ShapeMismatch || !diagnostic.node || ++blamed > kMostBlamed) continue;
    if (!blamer) blamer.emplace(model, files, options);
    diagnostic.message += blamer->causeOfFaultAt(*diagnostic.node);
  }
  return graph;
}

}  // namespace shapewright
