// The members of Graph that merge a new shape into what is known.
#include <algorithm>
#include <functional>
#include <utility>

#include "graph/graph.hpp"
#include "graph/schedule.hpp"
#include "rules/broadcast.hpp"

namespace shapewright {
namespace {

/// The input's shape, given the output's.
Shape undone(const AxisMapping& mapping, const Shape& output) {
  if (mapping.kind == AxisMapping::Kind::None || !output.hasRank()) return Shape::unranked();
  Dims dims = output.dims();
  if (mapping.kind == AxisMapping::Kind::Reversed) std::ranges::reverse(dims);
  for (std::size_t axis = 0; axis < mapping.permutation.size(); ++axis) {
    dims[output.resolve(mapping.permutation[axis])] = output.dims()[axis];
  }
  return dims;
}

}  // namespace

/// One change to a graph's shapes. Unless it is committed, its destructor undoes it whole.
class Graph::Refinement {
 public:
  explicit Refinement(Graph& graph)
      : graph_(graph),
        inference_(graph.inference_),
        before_(inference_.checkpoint()),
        collectedFaults_(std::exchange(inference_.collectsFaults, false)) {}
  Refinement(const Refinement&) = delete;
  Refinement& operator=(const Refinement&) = delete;

  ~Refinement() {
    inference_.collectsFaults = collectedFaults_;
    if (isCommitted_) return;
    for (; !log_.empty(); log_.pop_back()) inference_.tensors[log_.back().first] = std::move(log_.back().second);
    inference_.rollBack(before_);
  }

  void commit(TensorId id, const ShapeText& shape) {
    for (pending_.emplace_back(id, parseDims(shape, inference_.pool)); !pending_.empty();) {
      const auto [next, given] = std::move(pending_.back());
      pending_.pop_back();
      refine(next, given);
    }
    for (std::uint32_t previous = kAbsent; !stalePlaces_.empty();) {
      std::ranges::pop_heap(stalePlaces_, std::ranges::greater());
      const std::uint32_t place = stalePlaces_.back();
      stalePlaces_.pop_back();
      if (std::exchange(previous, place) != place) update(graph_.nodes()[place]);
    }
    for (const auto& [changed, before] : log_) {
      const bool isInMain = graph_.model().tensors[changed].owner == SubgraphId::Main;
      if (isInMain && inference_.isGiven[changed]) graph_.indexSymbolsOf(changed);
    }
    if (!log_.empty()) graph_.refinements_.emplace_back(id, shape);
    isCommitted_ = true;
  }

  /// Runs a node's rule again. What the node and its subgraphs held before is in the log.
  NodeOutcome rerun(NodeId id) {
    const Node& node = graph_.model().nodes[id];
    rememberInnerTensors(node.attributes);
    for (const TensorId output : node.outputs) remember(output);
    return inference_.run(id);
  }

 private:
  void remember(TensorId id) {
    if (id != kAbsent) log_.emplace_back(id, inference_.tensors[id]);
  }

  void rememberInnerTensors(std::span<const Attribute> attributes) {
    forEachSubgraph(attributes, [&](SubgraphId id) {
      const Subgraph& subgraph = graph_.model().subgraph(id);
      if (subgraph.occurrences != 1) return;
      rememberInnerTensors(subgraph.defaultAttributes);
      for (const TensorId input : subgraph.inputs) remember(input);
      for (const NodeId inner : subgraph.nodes) {
        for (const TensorId output : graph_.model().nodes[inner].outputs) remember(output);
        rememberInnerTensors(graph_.model().nodes[inner].attributes);
      }
    });
  }

  void markConsumersStale(TensorId id) {
    for (const NodeId consumer : graph_.consumersOf(id)) {
      if (graph_.model().nodes[consumer].owner != SubgraphId::Main) continue;
      stalePlaces_.push_back(graph_.index().places[consumer]);
      std::ranges::push_heap(stalePlaces_, std::ranges::greater());
    }
  }

  Shape merged(TensorId id, const Shape& learnt, const Shape& known) {
    try {
      return merge(learnt, known, "it", inference_.constraints);
    } catch (Error& error) {
      const TensorDefinition& definition = graph_.model().tensors[id];
      error.message = text("the tensor ", Quoted{definition.name}, " cannot be both ", known, " and ", learnt);
      if (definition.producer != kAbsent) error.node = graph_.model().nodes[definition.producer].name;
      throw;
    }
  }

  void refine(TensorId id, const Shape& given) {
    const NodeId producer = graph_.model().tensors[id].producer;
    Tensor tensor = inference_.tensors[id];
    const Shape known = std::exchange(tensor.shape, {});
    inference_.constraints.enterNode(producer);
    tensor.shape = merged(id, given, known);
    if (tensor.shape == known) return;
    inference_.nameUnknowns(tensor);
    remember(id);
    inference_.tensors[id] = tensor;
    markConsumersStale(id);
    if (known.hasRank()) fixSymbolsOfInputs(known, tensor.shape);
    if (producer == kAbsent || graph_.model().nodes[producer].outputs[0] != id) return;
    const Shape input = undone(graph_.mappingOf(producer), tensor.shape);
    if (input.hasRank()) pending_.emplace_back(graph_.model().nodes[producer].inputs[0], input);
  }

  /// A named size that turns out to be a number is that number in every input.
  void fixSymbolsOfInputs(const Shape& known, const Shape& refined) {
    for (std::size_t axis = 0; axis < known.rank(); ++axis) {
      const Expr* symbol = exprOfKind(known.dims()[axis], Expr::Kind::Symbol);
      const Dim size = refined.dims()[axis];
      if (!symbol || !symbol->mentions(SymbolKind::Input) || !size.isConstant() || fixed_.contains(symbol)) continue;
      fixed_.push_back(symbol);
      const auto& inputsBySymbol = graph_.index().inputsBySymbol;
      if (symbol->id >= inputsBySymbol.size()) continue;
      for (const TensorId input : inputsBySymbol[symbol->id]) {
        pending_.emplace_back(input, substitute(inference_.tensors[input].shape, [&](const Expr& part) {
                                return &part == symbol ? std::optional(size) : std::nullopt;
                              }));
      }
    }
  }

  void update(NodeId id) {
    const std::span<const TensorId> outputs = graph_.model().nodes[id].outputs;
    const std::uint32_t firstNewId = inference_.pool.size();
    rerun(id);
    const auto isNew = [&](Dim dim) { return dim.isFormula() && dim.expr()->newestSymbolId >= firstNewId; };
    // Knowledge only grows: what was known before still holds, and a new symbol says nothing that an old one did not.
    for (auto entry = log_.end() - std::ranges::count_if(outputs, [](TensorId output) { return output != kAbsent; });
         entry != log_.end(); ++entry) {
      const auto& [output, before] = *entry;
      Tensor& now = inference_.tensors[output];
      if (now.shape.hasRank() && before.shape.hasRank()) {
        Dims dims = now.shape.dims();
        std::ranges::replace_if(dims, isNew, Dim::unknown());
        now.shape = std::move(dims);
      }
      now.shape = merged(output, now.shape, before.shape);
      if (!isSameKnowledge(now, before)) markConsumersStale(output);
    }
  }

  Graph& graph_;
  Inference& inference_;
  Inference::Checkpoint before_;
  bool collectedFaults_;
  bool isCommitted_ = false;
  std::vector<std::pair<TensorId, Tensor>> log_;
  std::vector<std::pair<TensorId, Shape>> pending_;
  /// A heap, so that each node runs once, after all that it reads.
  std::vector<std::uint32_t> stalePlaces_;
  Symbols fixed_;
};

void Graph::requireInMainGraph(TensorId id) const {
  if (model().tensors[id].owner == SubgraphId::Main) return;
  failArgument("the tensor ", Quoted{model().tensors[id].name}, " is inside a subgraph, so it can only be read");
}

void Graph::setTensorShape(TensorId id, const ShapeText& shape) {
  requireInMainGraph(id);
  Refinement(*this).commit(id, shape);
}

std::optional<Ints> Graph::permutationOf(NodeId id) {
  AxisMapping mapping = mappingOf(id);
  if (mapping.kind != AxisMapping::Kind::Permuted && mapping.kind != AxisMapping::Kind::Reversed) return std::nullopt;
  Ints& axes = mapping.permutation;
  for (std::int64_t& axis : axes) axis = static_cast<std::int64_t>(resolveAxis(axis, axes.size()));
  if (mapping.kind == AxisMapping::Kind::Permuted) return axes;
  const Shape& input = tensor(model().nodes[id].inputs[0]).shape;
  if (!input.hasRank()) return std::nullopt;
  for (std::size_t axis = input.rank(); axis-- > 0;) axes.push_back(static_cast<std::int64_t>(axis));
  return axes;
}

AxisMapping Graph::mappingOf(NodeId id) {
  const Node& node = model().nodes[id];
  if (node.inputs.empty() || node.inputs[0] == kAbsent) return {};
  try {
    return Refinement(*this).rerun(id).mapping;
  } catch (const Error&) {
    return {};
  }
}

}  // namespace shapewright
