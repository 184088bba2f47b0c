#include "formats/onnx/importer.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "formats/onnx/attributes.hpp"
#include "formats/onnx/fields.hpp"
#include "formats/onnx/ops/tables.hpp"
#include "formats/onnx/types.hpp"
#include "graph/common_ops.hpp"

namespace shapewright::onnx {
namespace {

/// The opset version of each of `opTables()`.
using Opsets = std::array<int, kDomainCount>;

/// `kDomainCount` for a domain that has no table.
std::size_t domainIndex(std::string_view domain) {
  if (domain.empty() || domain == "ai.onnx") return 0;
  std::size_t index = 1;
  while (index < kDomainCount && opTables()[index]->about.domain != domain) ++index;
  return index;
}

void readOpset(ProtobufReader opset, Opsets& opsets) {
  const std::size_t index = domainIndex(stringField(opset, OpsetField::Domain));
  while (index < kDomainCount && opset.next()) {
    if (opset.field() == OpsetField::Version) opsets[index] = opset.int32();
  }
}

std::string functionKey(std::string_view domain, std::string_view name, std::string_view overload) {
  return text(Quoted{domain == "ai.onnx" ? "" : domain}, Quoted{name}, overload);
}

/// A graph or a function, and the names that it defines.
struct Scope {
  ProtobufReader message;
  SubgraphId id;
  Opsets opsets;
  /// The graph around it, whose tensors it may read.
  const Scope* outer = nullptr;
  std::size_t depth = 0;
  bool isFunction = false;
  /// Keeps the tensors of a function apart from those of the model.
  std::string_view namePrefix;
  NameTable tensors;
};

struct Function {
  ProtobufReader message;
  /// Set when it is first called.
  std::optional<SubgraphId> id;
};

class Importer {
 public:
  explicit Importer(Model& model) : model_(model), arena_(model.arena()), constants_(model) {}

  void readModel();

 private:
  void addScope(const Scope& scope);
  void declareFunction(ProtobufReader function);
  std::optional<SubgraphId> findFunction(std::string_view domain, std::string_view name, std::string_view overload);
  void readFunction();
  void readGraph();
  void defineNodeOutputs();
  void readInitializer(NamedConstant initializer);
  void readInput(ProtobufReader valueInfo);
  TensorId declare(TensorId tensor, ProtobufReader valueInfo);
  void readNode(ProtobufReader fields);
  Attribute attributeIn(ProtobufReader attribute);
  TensorId define(std::string_view name);
  TensorId resolve(std::string_view name);
  Subgraph& subgraph() { return model_.subgraph(scope_->id); }

  Model& model_;
  Arena& arena_;
  ConstantReader constants_;
  const std::span<const OpTable* const> tables_ = opTables();
  Opsets modelOpsets_{};
  /// A work list. A graph is read after the one around it, so that every outer name is known by then.
  std::vector<std::unique_ptr<Scope>> scopes_;
  Scope* scope_ = nullptr;
  std::vector<Function> functions_;
  NameTable functionIndex_;
  bool hasUnknownOp_ = false;
};

void Importer::readModel() {
  std::optional<ProtobufReader> graph;
  modelOpsets_.fill(kNewestOpset);
  for (ProtobufReader fields(*model_.source); fields.next();) {
    switch (fields.field()) {
      case ModelField::OpsetImport: readOpset(fields.message(), modelOpsets_); break;
      case ModelField::Function: declareFunction(fields.message()); break;
      case ModelField::Graph:
        if (graph) failMalformed("the ONNX model has more than one graph");
        graph = fields.message();
        break;
      default: break;
    }
  }
  if (!graph) failMalformed("the ONNX model has no graph");
  if (modelOpsets_[0] > kNewestOpset) {
    model_.warnings.push_back(
        {Severity::Warning, ErrorCode::Unsupported, std::nullopt,
         text("opset ", modelOpsets_[0], " is read as ", kNewestOpset, ", the newest that is known")});
  }

  addScope({*graph, SubgraphId::Main, modelOpsets_});
  for (std::size_t next = 0; next < scopes_.size(); ++next) {  // NOLINT(modernize-loop-convert): the list grows
    scope_ = scopes_[next].get();
    scope_->isFunction ? readFunction() : readGraph();
  }
}

void Importer::addScope(const Scope& scope) {
  if (scope.depth > limits::kNesting) fail(ErrorCode::LimitExceeded, "graphs nest deeper than ", limits::kNesting);
  scopes_.push_back(std::make_unique<Scope>(scope));
}

void Importer::declareFunction(ProtobufReader function) {
  const std::string key =
      functionKey(stringField(function, FunctionField::Domain), stringField(function, FunctionField::Name),
                  stringField(function, FunctionField::Overload));
  functionIndex_.insert(arena_.copyText(key), static_cast<std::uint32_t>(functions_.size()));
  functions_.push_back({function});
}

std::optional<SubgraphId> Importer::findFunction(std::string_view domain, std::string_view name,
                                                 std::string_view overload) {
  const std::optional<std::uint32_t> index = functionIndex_.find(functionKey(domain, name, overload));
  if (!index) return std::nullopt;
  Function& function = functions_[*index];
  if (!function.id) {
    function.id = model_.addSubgraph(name);
    addScope({function.message, *function.id, modelOpsets_, nullptr, 0, true, arena_.copyText(text(name, '/'))});
  }
  return function.id;
}

void Importer::readFunction() {
  SmallVector<Attribute, 2> defaults;
  for (ProtobufReader fields = scope_->message; fields.next();) {
    if (fields.field() == FunctionField::OpsetImport) readOpset(fields.message(), scope_->opsets);
  }
  for (ProtobufReader fields = scope_->message; fields.next();) {
    switch (fields.field()) {
      case FunctionField::Input: subgraph().inputs.push_back(define(fields.bytes())); break;
      case FunctionField::Output: subgraph().outputs.push_back(define(fields.bytes())); break;
      case FunctionField::Node: readNode(fields.message()); break;
      case FunctionField::Default: defaults.push_back(attributeIn(fields.message())); break;
      default: break;
    }
  }
  subgraph().defaultAttributes = arena_.copy(defaults);
}

void Importer::readGraph() {
  std::size_t nodeCount = 0;
  std::vector<ProtobufReader> inputs;
  std::vector<ProtobufReader> outputs;
  for (ProtobufReader fields = scope_->message; fields.next();) {
    switch (fields.field()) {
      case GraphField::Node: ++nodeCount; break;
      case GraphField::Name: subgraph().name = fields.bytes(); break;
      case GraphField::Initializer: readInitializer(constants_.readTensor(fields.message())); break;
      case GraphField::SparseInitializer: readInitializer(constants_.readSparseTensor(fields.message())); break;
      case GraphField::Input: inputs.push_back(fields.message()); break;
      case GraphField::Output: outputs.push_back(fields.message()); break;
      default: break;
    }
  }
  for (const ProtobufReader& input : inputs) readInput(input);
  if (scope_->outer != nullptr) {
    defineNodeOutputs();
  } else if (nodeCount <= limits::kNodes) {
    model_.nodes.reserve(nodeCount);
    model_.tensors.reserve(model_.tensors.size() + nodeCount + nodeCount / 8);
    scope_->tensors.reserve(model_.tensors.capacity());
  }

  hasUnknownOp_ = false;
  for (ProtobufReader fields = scope_->message; fields.next();) {
    if (fields.field() == GraphField::Node) readNode(fields.message());
  }
  for (const ProtobufReader& output : outputs) {
    subgraph().outputs.push_back(declare(resolve(stringField(output, ValueInfoField::Name)), output));
  }
  // Stored shapes are not believed, so value_info is of use only for the types that an op with no rule gives.
  for (ProtobufReader fields = scope_->message; hasUnknownOp_ && fields.next();) {
    if (fields.field() != GraphField::ValueInfo) continue;
    const auto tensor = scope_->tensors.find(stringField(fields.message(), ValueInfoField::Name));
    if (tensor) declare(*tensor, fields.message());
  }
}

// Nodes may be out of order, so a name must be known to be local before it is looked for further out.
void Importer::defineNodeOutputs() {
  for (ProtobufReader fields = scope_->message; fields.next();) {
    if (fields.field() != GraphField::Node) continue;
    for (ProtobufReader node = fields.message(); node.next();) {
      if (node.field() == NodeField::Output && !node.bytes().empty()) define(node.bytes());
    }
  }
}

void Importer::readInitializer(NamedConstant initializer) {
  const TensorId tensor = define(initializer.name);
  model_.tensors[tensor].constant = initializer.constant;
}

void Importer::readInput(ProtobufReader valueInfo) {
  const TensorId tensor = declare(define(stringField(valueInfo, ValueInfoField::Name)), valueInfo);
  if (model_.tensors[tensor].constant == nullptr) {
    subgraph().inputs.push_back(tensor);
  } else if (scope_->outer == nullptr) {
    model_.optionalInputs.push_back(tensor);
  }
}

TensorId Importer::declare(TensorId tensor, ProtobufReader valueInfo) {
  const Declaration*& declared = model_.tensors[tensor].declared;
  while (declared == nullptr && valueInfo.next()) {
    if (valueInfo.field() == ValueInfoField::Type) declared = readType(valueInfo.message(), arena_);
  }
  return tensor;
}

void Importer::readNode(ProtobufReader fields) {
  Node node{.owner = scope_->id};
  SmallVector<TensorId, 8> inputs;
  SmallVector<TensorId, 8> outputs;
  SmallVector<Attribute, 6> attributes;
  std::string_view domain;
  std::string_view overload;
  while (fields.next()) {
    switch (fields.field()) {
      case NodeField::Input: inputs.push_back(fields.bytes().empty() ? kAbsent : resolve(fields.bytes())); break;
      case NodeField::Output: outputs.push_back(fields.bytes().empty() ? kAbsent : define(fields.bytes())); break;
      case NodeField::Name: node.name = fields.bytes(); break;
      case NodeField::Op: node.op = fields.bytes(); break;
      case NodeField::Attribute: attributes.push_back(attributeIn(fields.message())); break;
      case NodeField::Domain: domain = fields.bytes(); break;
      case NodeField::Overload: overload = fields.bytes(); break;
      default: break;
    }
  }
  for (const TensorId output : outputs) {
    if (node.name.empty() && output != kAbsent) node.name = model_.tensors[output].name;
  }

  if (const std::size_t index = domainIndex(domain); index < kDomainCount) {
    node.table = tables_[index];
    node.version = scope_->opsets[index];
    node.rule = node.table->find(node.op, node.version);
  } else {
    node.table = tables_[0];
  }
  if (node.rule == nullptr) {
    if (const std::optional<SubgraphId> callee = findFunction(domain, node.op, overload)) {
      node.rule = &ops::kCall;
      attributes.push_back({ops::kCalleeAttribute, std::span(arena_.make<SubgraphId>(*callee), 1)});
    } else {
      hasUnknownOp_ = true;
      if (domainIndex(domain) != 0) node.op = arena_.copyText(text(domain, '.', node.op));
    }
  } else if (node.op == "Constant" && attributes.size() == 1 && outputs.size() == 1 && outputs[0] != kAbsent) {
    if (const auto* value = std::get_if<const Constant*>(&attributes[0].value))
      model_.tensors[outputs[0]].constant = *value;
  }

  node.inputs = arena_.copy(inputs);
  node.outputs = arena_.copy(outputs);
  node.attributes = arena_.copy(attributes);
  model_.addNode(node);
}

Attribute Importer::attributeIn(ProtobufReader attribute) {
  return readAttribute(attribute, arena_, constants_, [&](ProtobufReader graph) {
    const SubgraphId id = model_.addSubgraph({});
    addScope({graph, id, scope_->opsets, scope_, scope_->depth + 1, false, scope_->namePrefix});
    return id;
  });
}

TensorId Importer::define(std::string_view name) {
  const auto next = static_cast<TensorId>(model_.tensors.size());
  const TensorId tensor = scope_->tensors.insert(name, next);
  if (tensor != next) return tensor;
  return model_.addTensor(scope_->namePrefix.empty() ? name : arena_.copyText(text(scope_->namePrefix, name)),
                          scope_->id);
}

TensorId Importer::resolve(std::string_view name) {
  for (const Scope* scope = scope_; scope_->outer != nullptr && scope != nullptr; scope = scope->outer) {
    if (const std::optional<TensorId> tensor = scope->tensors.find(name)) return *tensor;
  }
  return define(name);
}

}  // namespace

void importModel(Model& model, const ImportOptions& options) {
  if (options.signature) {
    fail(ErrorCode::NotFound, "there is no signature ", Quoted{*options.signature}, ": an ONNX model has none");
  }
  model.formatName = "onnx";
  Importer(model).readModel();
}

}  // namespace shapewright::onnx
