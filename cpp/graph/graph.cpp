#include "graph/graph.hpp"

#include <algorithm>

#include "graph/inputs.hpp"
#include "graph/schedule.hpp"

namespace shapewright {
namespace {

bool isResolved(const Tensor& tensor) {
  return tensor.sequence || (tensor.shape.hasRank() && std::ranges::all_of(tensor.shape.dims(), isPrintable));
}

}  // namespace

Graph::Graph() : Graph(std::make_shared<Model>(), std::make_shared<SideFiles>(), {}) {}

Graph::Graph(std::shared_ptr<Model> ofModel, std::shared_ptr<SideFiles> files, GraphOptions options)
    : inference_(std::move(ofModel), std::move(files)),
      options_(std::move(options)),
      outputs_(model().main().outputs),
      mainNodes_(model().main().nodes) {
  inference_.collectsFaults = options_.collectsFaults;
  inference_.diagnostics = model().warnings;
  inputs_ = giveInputs(inference_, options_);
  if (options_.outputs) {
    outputs_.clear();
    for (const std::string& name : *options_.outputs) requireInMainGraph(outputs_.emplace_back(findTensor(name)));
  }
  if (options_.outputs || model().dropsUnusedNodes) prune();
  inference_.run(mainNodes_);
  noteMissingFiles();
}

void Graph::prune() {
  isKept_ = tensorsNeededBy(model(), outputs_, inference_.isGiven);
  if (options_.outputs) std::erase_if(inputs_, [&](TensorId id) { return !isKept_[id]; });
  for (const TensorId id : inputs_) isKept_[id] = true;
  mainNodes_ = producersOf(model(), isKept_);
  index_.reset();
}

void Graph::noteMissingFiles() {
  const std::vector<std::string>& missing = inference_.files->missing();
  if (missing.empty()) return;
  std::size_t unresolved = 0;
  TensorId first = 0;
  for (const TensorId id : tensors()) {
    if (!isResolved(tensor(id)) && tensor(id).liveWhen != 0 && unresolved++ == 0) first = id;
  }
  if (unresolved == 0) return;
  missingFiles_ = missing;
  std::string paths;
  for (const std::string& path : missing) paths += text(paths.empty() ? "" : ", ", Quoted{path});
  inference_.diagnostics.push_back(
      {Severity::Warning, ErrorCode::NotFound, std::nullopt,
       text("The shapes of ", unresolved, " tensors, starting with ", Quoted{model().tensors[first].name},
            ", could not be resolved. Constants that may decide them are in files that were not given: ", paths, '.')});
}

std::vector<TensorId> Graph::outputs() const {
  if (model().format || options_.outputs) return outputs_;
  index();
  std::erase_if(index_->unread, [&](TensorId id) { return !consumersOf(id).empty(); });
  return index_->unread;
}

std::vector<const Expr*> Graph::symbols() const {
  std::vector<const Expr*> found;
  std::vector<bool> isFound(inference_.pool.size());
  for (const TensorId id : inputs_) {
    for (const Expr* symbol : symbolsOf(tensor(id).shape)) {
      if (!symbol->mentions(SymbolKind::Input) || isFound[symbol->id]) continue;
      isFound[symbol->id] = true;
      found.push_back(symbol);
    }
  }
  return found;
}

void Graph::repeatEditsOf(const Graph& other) {
  isEdited_ = other.isEdited_;
  if (other.refinements_.empty()) return;
  std::vector<bool> isRepeated = index().isListed;
  for (const auto& input : options_.inputs) {
    if (const auto id = lookUp(input.first)) isRepeated[*id] = false;
  }
  for (const auto& [id, shape] : other.refinements_) {
    if (isRepeated[id]) setTensorShape(id, shape);
  }
}

void Graph::indexTensor(TensorId id) const {
  if (id == kAbsent || index_->isListed[id]) return;
  index_->isListed[id] = true;
  // A tensor with no name only orders nodes.
  const std::string_view name = model().tensors[id].name;
  if (name.empty() || index_->tensorNames.insert(name, id) != id) return;
  index_->tensors.push_back(id);
  if (!model().format && model().tensors[id].producer != kAbsent) index_->unread.push_back(id);
}

void Graph::indexSymbolsOf(TensorId input) const {
  index_->inputsBySymbol.resize(inference_.pool.size());
  for (const Expr* symbol : symbolsOf(tensor(input).shape)) index_->inputsBySymbol[symbol->id].push_back(input);
}

void Graph::indexNode(NodeId id) const {
  const Node& node = model().nodes[id];
  index_->places[id] = static_cast<std::uint32_t>(index_->nodes.size());
  index_->nodes.push_back(id);
  index_->nodeNames.insert(node.name, id);
  forEachDependency(model(), node, [&](TensorId input) {
    if (model().tensors[input].owner == node.owner) indexTensor(input);
    auto& consumers = index_->consumers[input];
    if (consumers.empty() || consumers.back() != id) consumers.push_back(id);
  });
  for (const TensorId output : node.outputs) indexTensor(output);
}

void Graph::growIndex() const {
  index_->isListed.resize(model().tensors.size());
  index_->consumers.resize(model().tensors.size());
  index_->places.resize(model().nodes.size());
}

const Graph::Index& Graph::index() const try {
  if (index_) return *index_;
  index_.emplace();
  growIndex();
  index_->tensorNames.reserve(model().tensors.size());
  for (const TensorId id : inputs_) {
    indexTensor(id);
    indexSymbolsOf(id);
  }
  for (const NodeId id : mainNodes_) indexNode(id);
  for (TensorId id = 0; id < model().tensors.size(); ++id) {
    const TensorDefinition& definition = model().tensors[id];
    if (definition.owner == SubgraphId::Main && definition.constant && (id >= isKept_.size() || isKept_[id]))
      indexTensor(id);
  }
  // The list grows as it is walked, which reaches the subgraphs of subgraphs.
  for (std::size_t place = 0; place < index_->nodes.size(); ++place) {
    forEachSubgraph(model().nodes[index_->nodes[place]].attributes, [&](SubgraphId id) {
      const Subgraph& subgraph = model().subgraph(id);
      if (subgraph.occurrences != 1) return;
      for (const TensorId input : subgraph.inputs) indexTensor(input);
      for (const NodeId node : subgraph.nodes) indexNode(node);
    });
  }
  for (const auto& [alias, id] : model().aliases) {
    if (index_->isListed[id]) index_->aliases.insert(alias, id);
  }
  return *index_;
} catch (...) {
  index_.reset();  // Memory ran out, and half an index would give wrong answers.
  throw;
}

std::optional<TensorId> Graph::lookUp(std::string_view name) const {
  if (const auto id = index().aliases.find(name)) return id;
  if (const auto id = index().tensorNames.find(name)) return id;
  return model().firstOutputHasTwoNames ? index().tensorNames.find(twinName(name)) : std::nullopt;
}

TensorId Graph::findTensor(std::string_view name) const {
  if (const auto id = lookUp(name)) return *id;
  std::vector<std::string_view> names;
  for (const TensorId id : tensors()) names.push_back(model().tensors[id].name);
  failNotFound("tensor", name, names);
}

NodeId Graph::findNode(std::string_view name) const {
  if (const auto id = index().nodeNames.find(name)) return *id;
  std::vector<std::string_view> names;
  for (const NodeId id : nodes()) names.push_back(model().nodes[id].name);
  failNotFound("node", name, names);
}

}  // namespace shapewright
