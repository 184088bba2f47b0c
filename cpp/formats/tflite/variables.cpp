#include "formats/tflite/variables.hpp"

#include "formats/tflite/ops.hpp"

namespace shapewright::tflite {
namespace {

struct Variable {
  /// The latest value, which holds until the `stretch` of nodes that assigned it ends.
  TensorId value = kAbsent;
  std::size_t stretch = 0;
  std::size_t assignments = 0;
};

class Variables {
 public:
  explicit Variables(Model& model) : model_(model), ofHandle_(model.nodes.size(), kAbsent) {}

  void link() {
    std::vector<Node*> unlinked;
    for (NodeId id = 0; id < model_.nodes.size(); ++id) {
      Node& node = model_.nodes[id];
      if (id > 0 && (node.owner != model_.nodes[id - 1].owner || mayAssignUnseen(node))) ++stretch_;
      if (!node.rule) continue;
      if (node.op == "VAR_HANDLE") name(id);
      if (node.op == "ASSIGN_VARIABLE") assign(node);
      if (node.op == "READ_VARIABLE" && !readsLatest(node)) unlinked.push_back(&node);
    }
    for (Node* node : unlinked) readInitial(*node);
  }

 private:
  /// A subgraph or a custom op may do anything to a variable.
  static bool mayAssignUnseen(const Node& node) {
    return !node.rule || node.table != &opTable() ||
           (!node.attributes.empty() && std::holds_alternative<std::span<const SubgraphId>>(node.attributes[0].value));
  }

  void name(NodeId handle) {
    std::string key;
    for (const Attribute& part : model_.nodes[handle].attributes) {
      key += text(Quoted{std::get<std::span<const std::string_view>>(part.value)[0]});
    }
    ofHandle_[handle] = names_.insert(model_.arena().copyText(key), static_cast<std::uint32_t>(variables_.size()));
    if (ofHandle_[handle] == variables_.size()) variables_.emplace_back();
  }

  /// Null if the handle came from elsewhere, such as a loop's argument.
  Variable* variableOf(const Node& node) {
    const NodeId handle =
        node.inputs.empty() || node.inputs[0] == kAbsent ? kAbsent : model_.tensors[node.inputs[0]].producer;
    return handle == kAbsent || ofHandle_[handle] == kAbsent ? nullptr : &variables_[ofHandle_[handle]];
  }

  void assign(const Node& node) {
    Variable* variable = variableOf(node);
    if (variable && node.inputs.size() == 2) {
      *variable = {node.inputs[1], stretch_, variable->assignments + 1};
    } else {
      ++stretch_;
      knowsEveryAssignment_ = false;
    }
  }

  bool readsLatest(Node& node) {
    const Variable* variable = variableOf(node);
    if (!variable || variable->value == kAbsent || variable->stretch != stretch_) return false;
    node.inputs = model_.arena().copy(SmallVector<TensorId, 2>{node.inputs[0], variable->value});
    return true;
  }

  void readInitial(Node& node) {
    const Variable* variable = variableOf(node);
    if (!variable || variable->assignments != 1 || variable->value == kAbsent || !knowsEveryAssignment_) return;
    if (const Constant* constant = model_.tensors[variable->value].constant) {
      node.attributes = {model_.arena().make<Attribute>(kInitialValueAttribute, constant), 1};
    }
  }

  Model& model_;
  NameTable names_;
  std::vector<Variable> variables_;
  /// For each VAR_HANDLE node, its variable.
  std::vector<std::uint32_t> ofHandle_;
  std::size_t stretch_ = 0;
  bool knowsEveryAssignment_ = true;
};

}  // namespace

void linkVariables(Model& model) { Variables(model).link(); }

}  // namespace shapewright::tflite
