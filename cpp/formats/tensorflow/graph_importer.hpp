#pragma once

#include "formats/tensorflow/attributes.hpp"
#include "formats/tensorflow/library.hpp"
#include "formats/tensorflow/shards.hpp"

namespace shapewright::tensorflow {

/// What the graphs of one document share.
struct ImportContext {
  Model& model;
  const Document& document;
  Library library;
  AttributeReader attributes;
  WeightManifest weights;
  bool hasUnknownOps = false;
  /// Roughly what the tensors so far take, with their names.
  std::uint64_t tensorBytes = 0;
};

/// Turns the NodeDefs of the main graph, or of one function, into nodes and tensors.
class GraphImporter {
 public:
  GraphImporter(ImportContext& context, SubgraphId id) : context_(context), model_(context.model), id_(id) {}

  /// Placeholders become the inputs, and what nothing reads the outputs.
  void importMain();
  void importFunction(const ProtobufReader& function);

  /// The tensor called "node" or "node:1" in the main graph.
  std::optional<TensorId> find(std::string_view name) const;
  bool hasNode(std::string_view name) const { return nodeNames_.find(name).has_value(); }

 private:
  /// What a node needs until its edges are resolved.
  struct Pending {
    std::span<const std::string_view> references;
    std::string_view layout;
    /// Neither the op nor its attributes tell its outputs, so it has as many as are read.
    bool isOpen = false;
    bool isRead = false;
    /// The outputs of an open node, or the token that stands for a node without outputs in control inputs.
    std::vector<TensorId> lateOutputs;
  };

  void readNode(ProtobufReader message);
  void readAttribute(const ProtobufReader& entry);
  void addOutputs(Node& node, Pending& pending);
  TensorId addTensor(std::string_view node, std::int64_t index);
  void defineSource(Node& node);
  std::span<const TensorId> outputsOf(std::uint32_t node) const;
  void connect(std::uint32_t index);
  std::optional<TensorId> resolve(std::string_view reference);
  std::optional<TensorId> outputAt(std::uint32_t node, std::int64_t index);
  std::optional<TensorId> resolveControl(std::string_view name);
  void declareTypes();
  void finish();

  ImportContext& context_;
  Model& model_;
  SubgraphId id_;
  NameTable nodeNames_;
  /// A function's parameters, and the outputs of its open nodes.
  NameTable tensorNames_;
  std::vector<Node> nodes_;
  std::vector<Pending> pending_;
  bool hasFrames_ = false;

  // Scratch lists for the node being read.
  std::vector<std::string_view> references_;
  std::vector<Attribute> attributes_;
};

}  // namespace shapewright::tensorflow
