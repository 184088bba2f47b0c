// A frame becomes a head (its Merges, and all that its LoopCond needs) and a body (the rest). Enter nodes stay outside,
// and the loop's node takes over the false output of each Switch, so Enter and Exit only pass a tensor on.

#include "formats/tensorflow/frames.hpp"

#include <utility>

#include "base/limits.hpp"
#include "formats/tensorflow/attributes.hpp"
#include "graph/control_flow.hpp"

namespace shapewright::tensorflow {
namespace {

/// The head gives the condition, and then everything of its own that the body reads.
void runFrame(OpContext& op) {
  const auto head = [&](const Tensors& carried) { return op.call(op.subgraph("head"), carried); };
  const auto runsIf = [&](const Tensors& carried) { return head(carried).front().onlyInteger(); };
  const auto body = [&](const Tensors& carried, Dim) { return Trip{op.call(op.subgraph("body"), head(carried))}; };
  op.setOutputs(inferLoop({op.arguments()}, runsIf, body, op.constraints).carried);
}

constexpr OpEntry kFrame = {"While", Types{DType::Unknown}, runFrame};
constexpr OpEntry kLoopMerge = {"Merge", Types{Like{0}, DType::Int32}, [](OpContext& op) {
                                  op.setOutput(0, op.input(0));
                                  op.setOutput(1, Shape::scalar());
                                }};
constexpr OpEntry kLoopSwitch = {"Switch", [](OpContext& op) { op.setOutput(1, op.input(0)); }};

using Indices = std::vector<std::uint32_t>;

bool isOp(const Node& node, std::string_view op) {
  return node.op == op || (node.op.starts_with("Ref") && node.op.substr(3) == op);
}

struct Frame {
  std::string_view name;
  Indices enters;
  Indices merges;
  /// The Switch of each Merge, or `kAbsent`.
  Indices switches;
  std::uint32_t condition = kAbsent;
  /// How many nodes it has, with those of inner frames.
  std::size_t size = 0;
  std::uint32_t parent = kAbsent;
  /// Its own node, which is placed as any other is.
  std::uint32_t loop = kAbsent;
  SubgraphId head{};
  SubgraphId body{};
};

struct Placement {
  Indices consumers;
  /// The innermost frame that holds the node.
  std::uint32_t frame = kAbsent;
  std::uint32_t lastVisitor = kAbsent;
  std::size_t depth = 0;
  bool isInHead = false;
};

class FrameLifter {
 public:
  FrameLifter(std::vector<Node>& nodes, Model& model) : nodes_(nodes), model_(model), placements_(nodes.size()) {}

  void lift() {
    indexEdges();
    findFrames();
    for (std::uint32_t i = 0; i < frames_.size(); ++i) claimNodes(i);
    for (Frame& frame : frames_) addLoopNode(frame);
    for (std::uint32_t i = 0; i < frames_.size(); ++i) markHead(i);
    for (std::uint32_t i = 0; i < nodes_.size(); ++i) place(i);
    for (Frame& frame : frames_) cutBackEdges(frame);
    if (frames_.empty()) return;
    for (Node& node : nodes_) connect(node);
    for (const Frame& frame : frames_) {
      for (TensorId& result : model_.subgraph(frame.body).outputs) result = seenFrom(frame.body, result);
    }
  }

 private:
  std::uint32_t producerOf(TensorId tensor) const { return model_.tensors[tensor].producer; }
  bool comesFrom(TensorId tensor, std::string_view op) const {
    return producerOf(tensor) != kAbsent && isOp(nodes_[producerOf(tensor)], op);
  }

  /// Until `place` clears it, a tensor's `producer` is an index into `nodes_`.
  void indexEdges() {
    for (std::uint32_t i = 0; i < nodes_.size(); ++i) {
      for (const TensorId output : nodes_[i].outputs) model_.tensors[output].producer = i;
    }
    for (std::uint32_t i = 0; i < nodes_.size(); ++i) {
      forEachSource(i, [&](std::uint32_t source) { placements_[source].consumers.push_back(i); });
    }
  }

  void forEachSource(std::uint32_t node, FunctionRef<void(std::uint32_t)> visit) const {
    for (const auto tensors : {nodes_[node].inputs, nodes_[node].controlInputs}) {
      for (const TensorId tensor : tensors) {
        if (producerOf(tensor) != kAbsent) visit(producerOf(tensor));
      }
    }
  }

  void findFrames() {
    NameTable names;
    for (std::uint32_t i = 0; i < nodes_.size(); ++i) {
      if (!isOp(nodes_[i], "Enter")) continue;
      const auto name = attributeItems<std::string_view>(nodes_[i], "frame_name");
      if (name.empty()) failAt(nodes_[i], ErrorCode::MalformedModel, "it has no frame_name");
      const std::uint32_t index = names.insert(name[0], static_cast<std::uint32_t>(frames_.size()));
      if (index == frames_.size()) frames_.push_back({name[0]});
      frames_[index].enters.push_back(i);
      for (const std::uint32_t consumer : placements_[i].consumers) addVariable(frames_[index], i, consumer);
    }
    // Without a condition, nothing repeats. A cycle there is reported as any other is.
    std::erase_if(frames_, [](const Frame& frame) { return frame.condition == kAbsent; });
  }

  void addVariable(Frame& frame, std::uint32_t enter, std::uint32_t merge) {
    const Node& node = nodes_[merge];
    if (!isOp(node, "Merge") || node.inputs.size() != 2) return;
    const std::size_t back = comesFrom(node.inputs[0], "NextIteration") ? 0 : 1;
    if (!comesFrom(node.inputs[back], "NextIteration") || producerOf(node.inputs[1 - back]) != enter) return;
    if (node.rule == &kLoopMerge) return;
    nodes_[merge].rule = &kLoopMerge;
    nodes_[merge].inputs = copy({node.inputs[1 - back], node.inputs[back]});
    frame.merges.push_back(merge);
    frame.switches.push_back(kAbsent);
    for (const std::uint32_t consumer : placements_[merge].consumers) {
      Node& branch = nodes_[consumer];
      if (!isOp(branch, "Switch") || branch.inputs.size() != 2 || branch.inputs[0] != node.outputs[0]) continue;
      if (!comesFrom(branch.inputs[1], "LoopCond")) continue;
      branch.rule = &kLoopSwitch;
      frame.switches.back() = consumer;
      frame.condition = producerOf(branch.inputs[1]);
      break;
    }
  }

  std::span<TensorId> copy(const std::vector<TensorId>& tensors) { return model_.arena().copy(tensors); }

  bool isInside(std::uint32_t inner, std::uint32_t outer) const {
    if (outer == kAbsent) return true;
    return frames_[inner].size != frames_[outer].size ? frames_[inner].size < frames_[outer].size : inner < outer;
  }

  /// Everything that follows from the frame's Enters, up to the false side of its Switches.
  Indices reach(std::uint32_t index) {
    const Frame& frame = frames_[index];
    Indices found;
    const auto visit = [&](std::uint32_t node) {
      if (std::exchange(placements_[node].lastVisitor, index) != index) found.push_back(node);
    };
    for (const std::uint32_t branch : frame.switches) {
      if (branch != kAbsent) visit(branch);
    }
    const std::size_t switches = found.size();
    for (const std::uint32_t enter : frame.enters) {
      for (const std::uint32_t consumer : placements_[enter].consumers) visit(consumer);
    }
    for (std::size_t i = 0; i < found.size(); ++i) {
      for (const std::uint32_t consumer : placements_[found[i]].consumers) {
        const auto inputs = nodes_[consumer].inputs;
        const bool leaves = i < switches && !inputs.empty() && inputs[0] == nodes_[found[i]].outputs[0];
        if (!leaves) visit(consumer);
      }
    }
    return found;
  }

  void claimNodes(std::uint32_t index) {
    const Indices found = reach(index);
    frames_[index].size = found.size();
    for (const std::uint32_t node : found) {
      Placement& placement = placements_[node];
      if (++placement.depth > limits::kNesting) {
        failAt(nodes_[node], ErrorCode::LimitExceeded, text("loops are nested more than ", limits::kNesting, " deep"));
      }
      std::uint32_t outer = index;
      if (isInside(index, placement.frame)) std::swap(outer, placement.frame);
      std::uint32_t& parent = frames_[placement.frame].parent;
      if (outer != kAbsent && isInside(outer, parent)) parent = outer;
    }
  }

  void addLoopNode(Frame& frame) {
    frame.loop = static_cast<std::uint32_t>(nodes_.size());
    frame.head = model_.addSubgraph(frame.name);
    frame.body = model_.addSubgraph(frame.name);
    std::vector<TensorId> initial;
    std::vector<TensorId> last;
    for (std::size_t i = 0; i < frame.merges.size(); ++i) {
      initial.push_back(nodes_[frame.merges[i]].inputs[0]);
      last.push_back(frame.switches[i] == kAbsent ? kAbsent : nodes_[frame.switches[i]].outputs[0]);
      if (last.back() == kAbsent) continue;
      model_.tensors[last.back()].producer = frame.loop;
      nodes_[frame.switches[i]].outputs = copy({kAbsent, nodes_[frame.switches[i]].outputs[1]});
    }
    Arena& arena = model_.arena();
    const std::span<Attribute> attributes = arena.array<Attribute>(2);
    attributes[0] = {"head", std::span<const SubgraphId>(arena.make<SubgraphId>(frame.head), 1)};
    attributes[1] = {"body", std::span<const SubgraphId>(arena.make<SubgraphId>(frame.body), 1)};
    const Node& condition = nodes_[frame.condition];
    nodes_.push_back({.name = frame.name,
                      .op = "While",
                      .table = condition.table,
                      .rule = &kFrame,
                      .inputs = copy(initial),
                      .outputs = copy(last),
                      .attributes = attributes,
                      .owner = condition.owner});
    placements_.push_back({.frame = frame.parent});
  }

  void markHead(std::uint32_t index) {
    const Frame& frame = frames_[index];
    for (const std::uint32_t merge : frame.merges) placements_[merge].isInHead = true;
    Indices pending;
    const auto visit = [&](std::uint32_t node) {
      Placement& placement = placements_[node];
      if (placement.frame == index && !std::exchange(placement.isInHead, true)) pending.push_back(node);
    };
    visit(frame.condition);
    const std::size_t firstLoop = frames_.front().loop;
    while (!pending.empty()) {
      const std::uint32_t node = pending.back();
      pending.pop_back();
      forEachSource(node, visit);
      if (node < firstLoop) continue;
      for (const std::uint32_t enter : frames_[node - firstLoop].enters) visit(enter);
    }
  }

  void place(std::uint32_t index) {
    const Placement& placement = placements_[index];
    Node& node = nodes_[index];
    if (placement.frame != kAbsent) {
      node.owner = placement.isInHead ? frames_[placement.frame].head : frames_[placement.frame].body;
    }
    for (const TensorId output : node.outputs) {
      if (output == kAbsent) continue;
      model_.tensors[output].owner = node.owner;
      model_.tensors[output].producer = kAbsent;
    }
  }

  void cutBackEdges(const Frame& frame) {
    for (const std::uint32_t index : frame.merges) {
      Node& merge = nodes_[index];
      const TensorId parameter = model_.addTensor(model_.tensors[merge.inputs[0]].name, frame.head);
      model_.subgraph(frame.head).inputs.push_back(parameter);
      model_.subgraph(frame.body).outputs.push_back(merge.inputs[1]);
      merge.inputs = copy({parameter});
    }
    const Node& condition = nodes_[frame.condition];
    if (condition.owner != frame.head) failAt(condition, ErrorCode::MalformedModel, "it lies outside its loop");
    seenFrom(frame.body, condition.outputs[0]);
  }

  /// A body reads a tensor of its head through a parameter.
  TensorId seenFrom(SubgraphId reader, TensorId tensor) {
    const auto firstHead = static_cast<std::uint32_t>(frames_.front().head);
    const SubgraphId owner = model_.tensors[tensor].owner;
    if (owner < frames_.front().head) return tensor;
    const Frame& frame = frames_[(static_cast<std::uint32_t>(owner) - firstHead) / 2];
    if (owner != frame.head || reader != frame.body) return tensor;
    const auto known = mirrors_.find(mixHash(0, tensor), [&](std::uint32_t i) { return mirrored_[i] == tensor; });
    if (known) return mirrored_[*known + 1];
    const TensorId parameter = model_.addTensor(model_.tensors[tensor].name, frame.body);
    model_.subgraph(frame.head).outputs.push_back(tensor);
    model_.subgraph(frame.body).inputs.push_back(parameter);
    mirrors_.add(mixHash(0, tensor), static_cast<std::uint32_t>(mirrored_.size()));
    mirrored_.push_back(tensor);
    mirrored_.push_back(parameter);
    return parameter;
  }

  void connect(Node& node) {
    for (std::span<const TensorId>* tensors : {&node.inputs, &node.controlInputs}) {
      const std::span<TensorId> seen = model_.arena().copy(*tensors);
      for (TensorId& tensor : seen) tensor = seenFrom(node.owner, tensor);
      *tensors = seen;
    }
  }

  std::vector<Node>& nodes_;
  Model& model_;
  std::vector<Placement> placements_;
  std::vector<Frame> frames_;
  /// Each tensor of a head that its body reads, followed by the body's parameter for it.
  std::vector<TensorId> mirrored_;
  HashIndex mirrors_;
};

}  // namespace

void liftFrames(std::vector<Node>& nodes, Model& model) { FrameLifter(nodes, model).lift(); }

}  // namespace shapewright::tensorflow
