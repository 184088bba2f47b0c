#include "graph/schedule.hpp"

#include <algorithm>
#include <utility>

#include "base/limits.hpp"

namespace shapewright {
namespace {

enum class Mark : std::uint8_t { New, Open, Done };

class Scheduler {
 public:
  explicit Scheduler(Model& model)
      : model_(model),
        subgraphs_(model.subgraphs.size()),
        nodeMarks_(model.nodes.size()),
        isInput_(model.tensors.size()),
        lastCapturer_(model.tensors.size(), SubgraphId::Main) {}

  void run() {
    visit(SubgraphId::Main, 0);
    // Callers finish after their callees, so in reverse each count is complete before it is passed on.
    std::uint64_t expandedNodes = 0;
    for (auto id = finished_.rbegin(); id != finished_.rend(); ++id) {
      const Subgraph& caller = model_.subgraph(*id);
      expandedNodes += std::uint64_t{caller.occurrences} * caller.nodes.size();
      for (const SubgraphId callee : stateOf(*id).callees) {
        std::uint32_t& count = model_.subgraph(callee).occurrences;
        count = std::min<std::uint32_t>(count + caller.occurrences, limits::kNodes + 1);
      }
    }
    if (expandedNodes > limits::kNodes) {
      fail(ErrorCode::LimitExceeded, "the model has more than ", limits::kNodes,
           " nodes once its functions are expanded");
    }
  }

 private:
  struct State {
    Mark mark = Mark::New;
    std::size_t height = 0;
    std::vector<SubgraphId> callees;
  };

  State& stateOf(SubgraphId id) { return subgraphs_[static_cast<std::size_t>(id)]; }

  void visit(SubgraphId id, std::size_t depth) {
    State& state = stateOf(id);
    Subgraph& subgraph = model_.subgraph(id);
    if (depth + state.height > limits::kNesting) {
      fail(ErrorCode::LimitExceeded, "subgraphs and functions are nested more than ", limits::kNesting, " deep");
    }
    if (state.mark == Mark::Open)
      fail(ErrorCode::LimitExceeded, "the function ", Quoted{subgraph.name}, " calls itself");
    if (state.mark == Mark::Done) return;
    state.mark = Mark::Open;

    const auto visitCallee = [&](SubgraphId callee) {
      visit(callee, depth + 1);
      state.callees.push_back(callee);
      state.height = std::max(state.height, stateOf(callee).height + 1);
    };
    forEachSubgraph(subgraph.defaultAttributes, visitCallee);
    for (const NodeId node : subgraph.nodes) forEachSubgraph(model_.nodes[node].attributes, visitCallee);
    sort(id);
    state.mark = Mark::Done;
    finished_.push_back(id);
  }

  /// Notes a tensor from outside as captured. False if it is from inside and nothing defines it.
  bool noteUse(TensorId id, SubgraphId user) {
    const TensorDefinition& tensor = model_.tensors[id];
    if (tensor.owner == user) return tensor.producer != kAbsent || tensor.constant || isInput_[id];
    if (std::exchange(lastCapturer_[id], user) != user) model_.subgraph(user).captures.push_back(id);
    return user != SubgraphId::Main;
  }

  /// Pushes the producers that `node` still waits for.
  void pushProducers(const Node& node, std::vector<NodeId>& stack) {
    forEachDependency(model_, node, [&](TensorId id) {
      const TensorDefinition& tensor = model_.tensors[id];
      if (!noteUse(id, node.owner)) {
        failAt(node, ErrorCode::MalformedModel, text("nothing defines its input ", Quoted{tensor.name}));
      }
      if (tensor.owner != node.owner || tensor.producer == kAbsent) return;
      if (nodeMarks_[tensor.producer] == Mark::Open) {
        failAt(node, ErrorCode::MalformedModel, text("it is part of a cycle through ", Quoted{tensor.name}));
      }
      if (nodeMarks_[tensor.producer] == Mark::New) stack.push_back(tensor.producer);
    });
  }

  void sort(SubgraphId id) {
    Subgraph& subgraph = model_.subgraph(id);
    for (const TensorId input : subgraph.inputs) isInput_[input] = true;
    std::vector<NodeId> stack(subgraph.nodes.rbegin(), subgraph.nodes.rend());
    subgraph.nodes.clear();
    while (!stack.empty()) {
      const NodeId node = stack.back();
      if (nodeMarks_[node] == Mark::New) {
        nodeMarks_[node] = Mark::Open;
        pushProducers(model_.nodes[node], stack);
        continue;
      }
      if (std::exchange(nodeMarks_[node], Mark::Done) == Mark::Open) subgraph.nodes.push_back(node);
      stack.pop_back();
    }
    for (const TensorId output : subgraph.outputs) {
      if (output != kAbsent && !noteUse(output, id)) {
        failMalformed("nothing defines the output ", Quoted{model_.tensors[output].name});
      }
    }
  }

  Model& model_;
  std::vector<State> subgraphs_;
  std::vector<SubgraphId> finished_;
  std::vector<Mark> nodeMarks_;
  std::vector<bool> isInput_;
  std::vector<SubgraphId> lastCapturer_;
};

}  // namespace

void schedule(Model& model) { Scheduler(model).run(); }

void forEachSubgraph(std::span<const Attribute> attributes, FunctionRef<void(SubgraphId)> visit) {
  for (const Attribute& attribute : attributes) {
    if (const auto* callees = std::get_if<std::span<const SubgraphId>>(&attribute.value)) {
      for (const SubgraphId callee : *callees) visit(callee);
    }
  }
}

void forEachDependency(const Model& model, const Node& node, FunctionRef<void(TensorId)> visit) {
  for (const auto& list : {node.inputs, node.controlInputs}) {
    for (const TensorId input : list) {
      if (input != kAbsent) visit(input);
    }
  }
  forEachSubgraph(node.attributes, [&](SubgraphId callee) {
    for (const TensorId captured : model.subgraph(callee).captures) visit(captured);
  });
}

std::vector<bool> tensorsNeededBy(const Model& model, std::span<const TensorId> roots,
                                  const std::vector<bool>& isGiven) {
  std::vector<bool> isNeeded(model.tensors.size());
  std::vector<bool> isVisited(model.nodes.size());
  for (std::vector<TensorId> stack(roots.begin(), roots.end()); !stack.empty();) {
    const TensorId id = stack.back();
    stack.pop_back();
    isNeeded[id] = true;
    const NodeId producer = model.tensors[id].producer;
    if (isGiven[id] || producer == kAbsent || isVisited[producer]) continue;
    isVisited[producer] = true;
    forEachDependency(model, model.nodes[producer], [&](TensorId input) { stack.push_back(input); });
  }
  return isNeeded;
}

std::vector<NodeId> producersOf(const Model& model, const std::vector<bool>& isMarked) {
  std::vector<NodeId> producers;
  for (const NodeId id : model.main().nodes) {
    const auto isWanted = [&](TensorId output) { return output != kAbsent && isMarked[output]; };
    if (std::ranges::any_of(model.nodes[id].outputs, isWanted)) producers.push_back(id);
  }
  return producers;
}

}  // namespace shapewright
