#include "graph/inference.hpp"

#include <algorithm>
#include <utility>

#include "base/limits.hpp"
#include "graph/control_flow.hpp"
#include "graph/op_table.hpp"
#include "shape/parse_shape.hpp"

namespace shapewright {
namespace {

/// Sets a variable until the end of a scope.
template <class T>
class Scoped {
 public:
  Scoped(T& variable, T value) : variable_(variable), before_(std::exchange(variable, value)) {}
  Scoped(const Scoped&) = delete;
  Scoped& operator=(const Scoped&) = delete;
  ~Scoped() { variable_ = before_; }

 private:
  T& variable_;
  T before_;
};

void callRule(const OpRule& rule, OpContext& op) {
  if (const auto* givesShape = std::get_if<0>(&rule.call)) return op.setOutput(0, (*givesShape)(op));
  if (const auto* givesTensor = std::get_if<1>(&rule.call)) return op.setOutput(0, (*givesTensor)(op));
  (*std::get_if<2>(&rule.call))(op);
}

bool runsOnAnyLiveInput(const Node& node) {
  const auto* rule = node.rule ? std::get_if<2>(&node.rule->rule.call) : nullptr;
  return rule && *rule == &mergeAlive;
}

}  // namespace

bool isConflict(const Error& error) {
  return error.code == ErrorCode::ShapeMismatch || error.code == ErrorCode::InvalidArgument;
}

std::string describeFault(const Node& node, std::string_view fact, FunctionRef<Shape(TensorId)> shapeOf) {
  constexpr std::size_t kMostShown = 6;
  std::vector<std::string> shapes;
  for (const TensorId input : node.inputs) {
    if (input != kAbsent && shapes.size() <= kMostShown) shapes.push_back(text(shapeOf(input)));
  }
  if (shapes.size() > kMostShown) shapes.back() = "more";
  std::string message = text(node, ": ", fact, fact.ends_with('.') ? "" : ".");
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    const bool isLast = i + 1 == shapes.size();
    const char* lead = i == 0 ? (isLast ? " Its input is " : " Its inputs are ") : isLast ? " and " : ", ";
    message += text(lead, shapes[i], isLast ? "." : "");
  }
  return message;
}

Inference::Inference(std::shared_ptr<Model> ofModel, std::shared_ptr<SideFiles> sideFiles)
    : model(std::move(ofModel)), files(std::move(sideFiles)), isBeingCalled_(model->subgraphs.size()) {
  for (const Subgraph& subgraph : model->subgraphs) expandedNodes_ += subgraph.occurrences * subgraph.nodes.size();
  catchUp();
}

void Inference::catchUp() {
  const std::size_t known = tensors.size();
  tensors.resize(model->tensors.size());
  isGiven.resize(model->tensors.size());
  hasDiagnostic_.resize(model->nodes.size());
  for (std::size_t id = known; id < tensors.size(); ++id) {
    const TensorDefinition& definition = model->tensors[id];
    if (!definition.constant) continue;
    try {
      tensors[id] = describe(*definition.constant);
    } catch (Error& error) {
      error.message = text("cannot read the constant ", Quoted{definition.name}, ": ", error.message);
      throw;
    }
    isGiven[id] = true;
  }
}

Tensor Inference::describe(const Constant& constant) { return constant.describe(*files, pool); }

void Inference::give(TensorId id, Tensor tensor) {
  nameUnknowns(tensor);
  tensors[id] = std::move(tensor);
  isGiven[id] = true;
}

/// A loop's body is inferred a few times over, and so nested loops could take exponential time.
void Inference::refillBudget() {
  constexpr std::uint64_t kVisitsPerNode = 500;
  constexpr std::uint64_t kSpareVisits = 50'000;
  visitsLeft_ = std::min<std::uint64_t>(kVisitsPerNode * expandedNodes_, 4 * limits::kNodes) + kSpareVisits;
}

void Inference::run(std::span<const NodeId> nodes) {
  refillBudget();
  for (const NodeId id : nodes) infer(id, nullptr);
}

NodeOutcome Inference::run(NodeId id) {
  refillBudget();
  return infer(id, nullptr);
}

void Inference::rollBack(const Checkpoint& checkpoint) {
  constraints.rollBack(checkpoint.constraints);
  if (calls_ != checkpoint.calls) forgetSharedSubgraphs();
  pool.rewind(checkpoint.formulas);
}

/// A subgraph that is called from several places holds what its latest call gave, which nobody restores.
void Inference::forgetSharedSubgraphs() {
  const auto forget = [&](TensorId id) {
    if (id == kAbsent) return;
    if (!model->tensors[id].constant) tensors[id] = Tensor();
    tensors[id].liveWhen = 1;
  };
  for (const Subgraph& subgraph : model->subgraphs) {
    if (subgraph.occurrences <= 1) continue;
    std::ranges::for_each(subgraph.inputs, forget);
    for (const NodeId node : subgraph.nodes) std::ranges::for_each(model->nodes[node].outputs, forget);
  }
}

Tensors Inference::call(SubgraphId callee, Tensors inputs, const OpContext* caller) {
  const Subgraph& subgraph = model->subgraph(callee);
  std::uint8_t& isBeingCalled = isBeingCalled_[static_cast<std::size_t>(callee)];
  if (isBeingCalled || depth_ >= limits::kNesting) fail(ErrorCode::LimitExceeded, "calls are nested too deeply");
  if (inputs.size() > subgraph.inputs.size()) {
    failMalformed(Quoted{subgraph.name}, " takes ", subgraph.inputs.size(), " inputs, but is given ", inputs.size());
  }
  ++calls_;
  const Scoped<std::uint8_t> calling(isBeingCalled, 1);
  const Scoped<std::size_t> deeper(depth_, depth_ + 1);
  visitsLeft_ -= std::min<std::uint64_t>(visitsLeft_, 1 + subgraph.inputs.size() / 8);

  for (std::size_t i = 0; i < subgraph.inputs.size(); ++i) {
    const TensorId id = subgraph.inputs[i];
    if (i >= inputs.size() && model->tensors[id].constant) continue;
    Tensor argument = i < inputs.size() ? std::move(inputs[i]) : Tensor();
    argument.isLeftOut = argument.isLeftOut || i >= inputs.size();
    argument.liveWhen = 1;
    give(id, std::move(argument));
  }
  for (const NodeId id : subgraph.nodes) infer(id, caller);
  Tensors outputs;
  for (const TensorId id : subgraph.outputs) outputs.push_back(id == kAbsent ? Tensor() : tensors[id]);
  return outputs;
}

NodeOutcome Inference::infer(NodeId id, const OpContext* caller) {
  const Node& node = model->nodes[id];
  Dim live = 1;
  for (const auto& list : {runsOnAnyLiveInput(node) ? std::span<const TensorId>() : node.inputs, node.controlInputs}) {
    for (const TensorId input : list) {
      if (input != kAbsent && tensors[input].liveWhen != 1) live = logicalAnd(live, tensors[input].liveWhen);
    }
  }
  if (node.outputs.size() == 1 && node.outputs[0] != kAbsent && isGiven[node.outputs[0]]) {
    tensors[node.outputs[0]].liveWhen = live;
    return {};
  }
  if (visitsLeft_ == 0) failAt(node, ErrorCode::LimitExceeded, "loops are nested too deeply to infer");
  visitsLeft_ -=
      std::min<std::uint64_t>(visitsLeft_, 1 + (depth_ > 0 ? (node.inputs.size() + node.outputs.size()) / 16 : 0));

  OpContext op(*this, node, caller);
  const std::uint32_t outerNode = constraints.enterNode(id);
  const Constraints::Checkpoint before = constraints.checkpoint();
  try {
    applyRuleIfAlive(op, live);
  } catch (Error& error) {
    if (!error.node) {
      error.message = describeFault(node, error.message, [&](TensorId input) { return tensors[input].shape; });
      error.node = node.name;
    }
    constraints.enterNode(outerNode);
    if (!collectsFaults || error.code == ErrorCode::LimitExceeded || !constraints.isUnconditional()) throw;
    constraints.rollBack(before);
    reportOnce(node, {Severity::Error, error.code, error.node, error.message});
    for (std::size_t i = 0; i < node.outputs.size(); ++i) op.setOutput(i, Tensor());
  }
  constraints.enterNode(outerNode);
  return {std::move(op.mapping), op.outputsOffered_};
}

void Inference::resetOutputs(const OpContext& op, Dim live) {
  for (std::size_t i = 0; i < op.outputCount(); ++i) {
    const TensorId id = op.node.outputs[i];
    if (id == kAbsent || isGiven[id]) continue;
    tensors[id] = Tensor(op.outputType(i), {});
    tensors[id].liveWhen = live;
  }
}

void Inference::applyRuleIfAlive(OpContext& op, Dim live) {
  if (live == 1) return applyRule(op, live);
  const auto alive = [&] { applyRule(op, live); };
  if (!inferIfTaken(live, alive, constraints)) return resetOutputs(op, 0);
  // Only now: inside the branch `live` is taken as true, and would be simplified away.
  for (const TensorId id : op.node.outputs) {
    if (id != kAbsent && !isGiven[id]) tensors[id].liveWhen = logicalAnd(tensors[id].liveWhen, live);
  }
}

void Inference::applyRule(OpContext& op, Dim live) {
  const Node& node = op.node;
  resetOutputs(op, live);
  try {
    if (node.rule) {
      callRule(node.rule->rule, op);
    } else {
      warnOnce(node, "there is no shape rule for this op, so its outputs are unknown");
      if (node.table && node.table->about.onUnknownOp) node.table->about.onUnknownOp(op);
    }
  } catch (const Undetermined&) {  // NOLINT(bugprone-empty-catch): what the rule did not set stays unknown
  }

  for (const TensorId id : node.outputs) {
    if (id == kAbsent || isGiven[id]) continue;
    Tensor& tensor = tensors[id];
    const Declaration* declared = model->tensors[id].declared;
    if (declared && declared->dtype != DType::Unknown && declared->dtype != tensor.dtype &&
        (model->declaredTypesAreBinding || tensor.dtype == DType::Unknown)) {
      tensor = Tensor(declared->dtype, tensor.shape);
    }
    // Every rule relies on this, and operands of the wrong type can lead a rule to break it.
    if (tensor.value && tensor.followedSize() != tensor.value->size()) tensor.value.reset();
    nameUnknowns(tensor);
  }
}

void Inference::nameUnknowns(Tensor& tensor) {
  if (!tensor.shape.hasRank()) return;
  const Dims& dims = tensor.shape.dims();
  for (std::size_t axis = 0; axis < dims.size(); ++axis) {
    const Dim dim = dims[axis];
    if (dim.isUnknown() || exprOfKind(dim, Expr::Kind::Real)) {
      const Dim hidden = pool.freshSymbol(SymbolKind::Hidden, Bounds::size());
      tensor.shape = tensor.shape.withDim(static_cast<std::int64_t>(axis), hidden);
    } else if (const std::int64_t least = boundsOf(dim).low; least < 0) {
      constraints.requireAtLeast(dim, 0, {"the output", axis});
    } else if (least > kLargestSize) {
      checkedGivenSize(dim);
    }
  }
  const bool isCount = tensor.dtype == DType::Int32 || tensor.dtype == DType::Int64 || tensor.dtype == DType::Bool;
  if (isCount && dims.size() <= 1 && (dims.empty() || dims[0] == 1) &&
      (!tensor.value || tensor.value->front().isUnknown())) {
    tensor.value = Dims{pool.freshSymbol(SymbolKind::Hidden, tensor.dtype == DType::Bool ? Bounds{0, 1} : Bounds{})};
  }
}

void Inference::reportOnce(const Node& node, Diagnostic diagnostic) {
  const auto id = static_cast<std::size_t>(&node - model->nodes.data());
  if (hasDiagnostic_[id]) return;
  hasDiagnostic_[id] = true;
  diagnostics.push_back(std::move(diagnostic));
}

void Inference::warnOnce(const Node& node, std::string_view fact) {
  reportOnce(node, {Severity::Warning, ErrorCode::Unsupported, std::string(node.name), text(node, ": ", fact, '.')});
}

}  // namespace shapewright
