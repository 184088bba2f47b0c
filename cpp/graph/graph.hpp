#pragma once

#include "graph/inference.hpp"
#include "graph/options.hpp"

namespace shapewright {

/// A node to add. Its views need only last for the call.
struct NodeSpec {
  std::string_view name;
  std::string_view op;
  const OpTable* table = nullptr;
  int version = INT32_MAX;
  std::vector<TensorId> inputs;
  /// The names of the outputs; if there are none, `outputCount` are made up, or as many as the rule sets.
  std::vector<std::string> outputs;
  std::optional<std::size_t> outputCount;
  std::vector<Attribute> attributes;
};

/// A model with all its shapes under one set of options. A call that throws changes nothing.
class Graph {
 public:
  /// An empty graph, to build node by node.
  Graph();
  /// `model` has been scheduled.
  Graph(std::shared_ptr<Model> model, std::shared_ptr<SideFiles> files, GraphOptions options);

  const Model& model() const { return *inference_.model; }
  const Inference& inference() const { return inference_; }
  std::vector<Diagnostic>& diagnostics() { return inference_.diagnostics; }
  const GraphOptions& options() const { return options_; }
  const Tensor& tensor(TensorId id) const { return inference_.tensors[id]; }
  const std::vector<TensorId>& inputs() const { return inputs_; }
  std::vector<TensorId> outputs() const;
  /// The symbols of the inputs' shapes, in order of appearance.
  std::vector<const Expr*> symbols() const;
  /// Whether a tensor or a node was added to the model.
  bool isEdited() const { return isEdited_; }
  /// Side files that were not there, if some shape is unknown.
  const std::vector<std::string>& missingFiles() const { return missingFiles_; }

  // What has a name: the main graph less what was pruned, and each subgraph that occurs only once.
  const std::vector<TensorId>& tensors() const { return index().tensors; }
  const std::vector<NodeId>& nodes() const { return index().nodes; }
  std::span<const NodeId> consumersOf(TensorId id) const { return index().consumers[id]; }
  /// These throw NOT_FOUND.
  TensorId findTensor(std::string_view name) const;
  NodeId findNode(std::string_view name) const;
  /// Refuses a tensor inside a subgraph, which cannot be fed, refined or built on.
  void requireInMainGraph(TensorId id) const;

  /// Applies each `setTensorShape` of another graph of the same model, except to inputs that the options replace.
  void repeatEditsOf(const Graph& other);

  TensorId addPlaceholder(std::string_view name, DType dtype, const ShapeText& shape);
  /// An empty name is made up.
  TensorId addConstant(std::string_view name, DType dtype, std::span<const std::int64_t> shape, std::string_view bytes);
  std::span<const TensorId> addNode(const NodeSpec& spec);

  /// Merges `shape` with what is known. That reaches all consumers, and producers whose op can be undone.
  void setTensorShape(TensorId id, const ShapeText& shape);
  /// The permutation, if the node is a transpose and that is known.
  std::optional<Ints> permutationOf(NodeId id);

 private:
  class Addition;
  class Refinement;

  /// Built when first needed, since reading only the outputs needs none of it.
  struct Index {
    std::vector<TensorId> tensors;
    std::vector<NodeId> nodes;
    NameTable tensorNames;
    NameTable aliases;
    NameTable nodeNames;
    std::vector<bool> isListed;
    std::vector<SmallVector<NodeId, 2>> consumers;
    /// Each node's place in `nodes`, which is an order in which they can run.
    std::vector<std::uint32_t> places;
    /// Results that had no consumer when `outputs` last looked, and those added since.
    std::vector<TensorId> unread;
    /// By a symbol's id, the inputs whose shapes mention it or once did.
    std::vector<SmallVector<TensorId, 2>> inputsBySymbol;
  };

  const Index& index() const;
  void growIndex() const;
  void indexTensor(TensorId id) const;
  void indexNode(NodeId id) const;
  void indexSymbolsOf(TensorId input) const;
  std::optional<TensorId> lookUp(std::string_view name) const;
  void prune();
  void noteMissingFiles();

  AxisMapping mappingOf(NodeId id);

  Model& editableModel();
  std::string unusedName(std::string_view wanted, std::string_view stem) const;
  TensorId addSource(std::string_view name, const Declaration* declared, const Constant* constant);
  /// Returns the count of outputs. If `mayGrow` and the rule sets more, returns that count and adds nothing.
  std::size_t tryNode(const NodeSpec& spec, std::string_view name, std::span<const std::string> outputNames,
                      bool mayGrow);

  Inference inference_;
  GraphOptions options_;
  std::vector<TensorId> inputs_;
  std::vector<TensorId> outputs_;
  /// The nodes of the main graph that were not pruned, in order.
  std::vector<NodeId> mainNodes_;
  /// Empty if nothing was pruned.
  std::vector<bool> isKept_;
  std::vector<std::string> missingFiles_;
  std::vector<std::pair<TensorId, ShapeText>> refinements_;
  bool isEdited_ = false;
  mutable std::optional<Index> index_;
};

}  // namespace shapewright
