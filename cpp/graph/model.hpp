#pragma once

#include <memory>
#include <variant>
#include <vector>

#include "base/arena.hpp"
#include "base/error.hpp"
#include "graph/constant.hpp"

// What an importer makes of a file. It holds no inferred shape, so graphs with different inputs can share one.
// Every view and span points into `Model::source`, `Model::arena()` or static data.
namespace shapewright {

struct Format;
struct OpEntry;
class OpTable;

using TensorId = std::uint32_t;
using NodeId = std::uint32_t;
enum class SubgraphId : std::uint32_t { Main = 0 };
/// An optional input or output that is left out, or the producer of a tensor that has none.
inline constexpr std::uint32_t kAbsent = UINT32_MAX;

/// A size if it is not negative; else a name or formula; else (with "" or "?") dynamic and unnamed.
struct DeclaredDim {
  std::int64_t size = -1;
  std::string_view name;
};
/// Absent for an unknown rank.
using DeclaredShape = std::optional<std::span<const DeclaredDim>>;

/// What the file says of a tensor. The shape is believed only for the model's inputs.
struct Declaration {
  DType dtype = DType::Unknown;
  DeclaredShape shape;
  /// What it holds, if it is a sequence, an optional or a variable.
  const Declaration* element = nullptr;
};

/// Inside a function: the calling node's attribute of this name, or else the function's default for it.
struct AttributeReference {
  std::string_view name;
};

/// A single value is a list of one. Booleans are integers.
struct Attribute {
  std::string_view name;
  std::variant<std::span<const std::int64_t>, std::span<const double>, std::span<const std::string_view>,
               std::span<const DType>, std::span<const DeclaredShape>, std::span<const SubgraphId>, const Constant*,
               AttributeReference>
      value;
};

struct Node {
  /// Need not be unique. If the file gives none, use the name of the first output.
  std::string_view name;
  std::string_view op;
  const OpTable* table = nullptr;
  /// From `table->find(op, version)`. Null if the op has no rule.
  const OpEntry* rule = nullptr;
  /// The opset that the node is written in, where the format has such a thing.
  int version = 0;
  std::span<const TensorId> inputs;
  std::span<const TensorId> outputs;
  std::span<const Attribute> attributes;
  /// Tensors that it waits for, and is dead without, but does not read.
  std::span<const TensorId> controlInputs;
  SubgraphId owner = SubgraphId::Main;
};

struct TensorDefinition {
  std::string_view name;
  SubgraphId owner = SubgraphId::Main;
  NodeId producer = kAbsent;
  /// Set for initializers, and for the outputs of constant nodes, which then need no rule.
  const Constant* constant = nullptr;
  const Declaration* declared = nullptr;
};

/// The main graph, a branch, a loop body or a function. Any number of nodes may name it in an attribute.
/// Its nodes may read the tensors of the graphs around it directly.
struct Subgraph {
  std::string_view name;
  std::vector<TensorId> inputs;
  std::vector<TensorId> outputs;
  /// In any order: `schedule` sorts them.
  std::vector<NodeId> nodes;
  std::span<const Attribute> defaultAttributes;

  // `schedule` fills these in.
  /// The tensors of the graphs around it that it reads.
  std::vector<TensorId> captures;
  /// How often it would occur if all calls were expanded, counted no further than the node limit.
  std::uint32_t occurrences = 0;
};

enum class Severity { Error, Warning };

struct Diagnostic {
  Severity severity;
  ErrorCode code;
  std::optional<std::string> node;
  std::string message;
};

struct Model {
  Model();

  Arena& arena() { return *storage; }
  Subgraph& subgraph(SubgraphId id) { return subgraphs[static_cast<std::size_t>(id)]; }
  const Subgraph& subgraph(SubgraphId id) const { return subgraphs[static_cast<std::size_t>(id)]; }
  Subgraph& main() { return subgraphs.front(); }
  const Subgraph& main() const { return subgraphs.front(); }

  /// A tensor may be added when it is first mentioned. `schedule` refuses one that is used but never defined.
  TensorId addTensor(std::string_view name, SubgraphId owner);
  /// Appends it to its owner and makes it the producer of its outputs. Refuses a second producer, and too many nodes.
  NodeId addNode(const Node& node);
  SubgraphId addSubgraph(std::string_view name);

  /// Null for a graph that was built node by node.
  const Format* format = nullptr;
  /// What `graph.format` says, such as "onnx" or "tfjs".
  std::string_view formatName;
  std::shared_ptr<ByteSource> source;
  std::shared_ptr<Arena> storage;

  std::vector<TensorDefinition> tensors;
  std::vector<Node> nodes;
  std::vector<Subgraph> subgraphs;

  /// Inputs that have a default (a constant, or a producer), and count as inputs only when an option names them.
  /// An ordinary input may have a producer too, such as a Placeholder node; it needs no rule.
  std::vector<TensorId> optionalInputs;
  /// Further names of tensors, such as a signature's keys.
  std::vector<std::pair<std::string_view, TensorId>> aliases;
  /// Every side file that the model refers to, once each.
  std::vector<std::string_view> sideFiles;
  std::vector<Diagnostic> warnings;

  /// "x" and "x:0" are one tensor.
  bool firstOutputHasTwoNames = false;
  /// A declared dtype overrides the rule's, as in TFLite. Otherwise it only fills in for an unknown one.
  bool declaredTypesAreBinding = false;
  /// Only the nodes that the outputs need are part of the graph, as under a signature.
  bool dropsUnusedNodes = false;
};

/// Prints its op and its name: `Add "sum"`.
void appendText(std::string& out, const Node& node);

/// Throws `code`, with the node's op and name before `fact`.
[[noreturn]] void failAt(const Node& node, ErrorCode code, std::string_view fact);

}  // namespace shapewright
