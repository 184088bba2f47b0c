#pragma once

#include "graph/op_context.hpp"

namespace shapewright {

/// Whether an error says that sizes or arguments do not fit, so that it matters only if its node runs.
bool isConflict(const Error& error);

/// What running a node's rule showed, beside its outputs.
struct NodeOutcome {
  AxisMapping mapping;
  /// How many outputs the rule tried to set.
  std::size_t outputsOffered = 0;
};

/// The walk over a model's nodes, and all that it learns.
class Inference {
 public:
  Inference(std::shared_ptr<Model> ofModel, std::shared_ptr<SideFiles> sideFiles);

  /// Makes room for tensors and nodes that were added to the model, and describes the constants among them.
  void catchUp();
  Tensor describe(const Constant& constant);

  /// Sets a tensor from outside, so that no node overwrites it.
  void give(TensorId id, Tensor tensor);

  /// Gives each unknown size a hidden symbol, so that it at least equals itself, and checks the known ones.
  void nameUnknowns(Tensor& tensor);

  /// Infers these nodes of the main graph in turn.
  void run(std::span<const NodeId> nodes);
  /// Infers one node of the main graph, whose inputs are known.
  NodeOutcome run(NodeId id);

  /// A state to go back to when an edit is refused, which then takes no memory. The caller restores the tensors that
  /// have names.
  struct Checkpoint {
    Constraints::Checkpoint constraints;
    DimPool::Mark formulas;
    std::uint64_t calls;
  };
  Checkpoint checkpoint() const { return {constraints.checkpoint(), pool.mark(), calls_}; }
  void rollBack(const Checkpoint& checkpoint);

  Tensors call(SubgraphId callee, Tensors inputs, const OpContext* caller);
  void warnOnce(const Node& node, std::string_view fact);

  std::shared_ptr<Model> model;
  std::shared_ptr<SideFiles> files;
  DimPool pool;
  Constraints constraints{pool};
  /// One for each of the model's. Inside a subgraph they describe its latest call.
  std::vector<Tensor> tensors;
  std::vector<bool> isGiven;
  std::vector<Diagnostic> diagnostics;
  /// Whether a fault is listed in `diagnostics`, leaving its node's outputs unknown, or thrown.
  bool collectsFaults = false;

 private:
  void refillBudget();
  void forgetSharedSubgraphs();
  NodeOutcome infer(NodeId id, const OpContext* caller);
  void applyRule(OpContext& op, Dim live);
  void applyRuleIfAlive(OpContext& op, Dim live);
  void resetOutputs(const OpContext& op, Dim live);
  void reportOnce(const Node& node, Diagnostic diagnostic);

  std::vector<bool> hasDiagnostic_;
  std::vector<std::uint8_t> isBeingCalled_;
  std::size_t depth_ = 0;
  std::uint64_t calls_ = 0;
  std::uint64_t expandedNodes_ = 0;
  std::uint64_t visitsLeft_ = 0;
};

/// Says where a fault lies: `Add "sum": <fact>. Its inputs are [2, 3] and [4].`
std::string describeFault(const Node& node, std::string_view fact, FunctionRef<Shape(TensorId)> shapeOf);

}  // namespace shapewright
