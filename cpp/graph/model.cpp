#include "graph/model.hpp"

#include "base/limits.hpp"

namespace shapewright {

Model::Model() : storage(std::make_shared<Arena>()), subgraphs(1) { main().occurrences = 1; }

TensorId Model::addTensor(std::string_view name, SubgraphId owner) {
  if (tensors.size() >= limits::kTensors) {
    fail(ErrorCode::LimitExceeded, "the model has more than ", limits::kTensors, " tensors");
  }
  tensors.push_back({name, owner});
  return static_cast<TensorId>(tensors.size() - 1);
}

NodeId Model::addNode(const Node& node) {
  if (nodes.size() >= limits::kNodes)
    fail(ErrorCode::LimitExceeded, "the model has more than ", limits::kNodes, " nodes");
  const auto id = static_cast<NodeId>(nodes.size());
  for (const TensorId output : node.outputs) {
    if (output == kAbsent) continue;
    TensorDefinition& tensor = tensors[output];
    if (tensor.producer != kAbsent || tensor.owner != node.owner) {
      failAt(node, ErrorCode::MalformedModel, text("its output ", Quoted{tensor.name}, " is defined twice"));
    }
    tensor.producer = id;
  }
  nodes.push_back(node);
  subgraph(node.owner).nodes.push_back(id);
  return id;
}

SubgraphId Model::addSubgraph(std::string_view name) {
  if (subgraphs.size() >= limits::kNodes) fail(ErrorCode::LimitExceeded, "the model has too many subgraphs");
  subgraphs.push_back({name});
  return static_cast<SubgraphId>(subgraphs.size() - 1);
}

void appendText(std::string& out, const Node& node) {
  const std::string op = text(Quoted{node.op});
  out += text(std::string_view(op).substr(1, op.size() - 2), ' ', Quoted{node.name});
}

void failAt(const Node& node, ErrorCode code, std::string_view fact) {
  Error error(code, text(node, ": ", fact));
  error.node = node.name;
  throw std::move(error);
}

}  // namespace shapewright
