#include "formats/tensorflow/graph_importer.hpp"

#include <utility>

#include "formats/tensorflow/format.hpp"
#include "formats/tensorflow/frames.hpp"
#include "formats/tensorflow/outputs.hpp"
#include "formats/tensorflow/schema.hpp"
#include "graph/common_ops.hpp"
#include "wire/text_number.hpp"

namespace shapewright::tensorflow {
namespace {

/// Up to this version of GraphDef, a Placeholder's empty shape meant that it was unknown.
constexpr std::int64_t kLastAmbiguousProducer = 21;

/// "node", "node:1", or in a function "node:output:1".
struct Reference {
  explicit Reference(std::string_view spelling) : node(spelling.substr(0, spelling.find(':'))) {
    if (node.size() == spelling.size()) return;
    output = spelling.substr(node.size() + 1);
    const std::size_t colon = output.rfind(':');
    const auto number = parseInteger(output.substr(colon + 1));
    if (!number) return;
    index = static_cast<std::int64_t>(std::min<std::uint64_t>(*number, kMostOutputs));
    output = output.substr(0, colon == std::string_view::npos ? 0 : colon);
  }

  std::string_view node;
  std::string_view output;
  std::int64_t index = 0;
};

bool isPlaceholder(std::string_view op) { return op == "Placeholder" || op == "PlaceholderV2" || op == "_Arg"; }

template <class T>
T firstOr(const Node& node, std::string_view attribute, T fallback) {
  const std::span<const T> items = attributeItems<T>(node, attribute);
  return items.empty() ? fallback : items.front();
}

}  // namespace

void GraphImporter::importMain() {
  const Messages& messages = context_.document.nodes;
  nodeNames_.reserve(messages.size());
  nodes_.reserve(messages.size());
  pending_.reserve(messages.size());
  for (const ProtobufReader& message : messages) readNode(message);
  for (std::uint32_t i = 0; i < nodes_.size(); ++i) connect(i);

  std::vector<TensorId>& results = model_.main().outputs;
  std::vector<TensorId> unreadConstants;
  for (std::uint32_t i = 0; i < nodes_.size(); ++i) {
    if (pending_[i].isRead) continue;
    std::vector<TensorId>& list = nodes_[i].op == "Const" ? unreadConstants : results;
    for (const TensorId tensor : nodes_[i].op == "_Retval" ? nodes_[i].inputs : outputsOf(i)) list.push_back(tensor);
  }
  if (results.empty()) results = std::move(unreadConstants);
  finish();
  std::erase_if(model_.main().outputs, [&](TensorId tensor) { return model_.tensors[tensor].owner != id_; });
}

void GraphImporter::importFunction(const ProtobufReader& function) {
  std::vector<std::string_view> resultNames;
  for (ProtobufReader signature = messageField(function, 1); signature.next();) {
    if (signature.field() != 2 && signature.field() != 3) continue;
    const std::string_view name = stringField(signature.message(), 1);
    if (signature.field() == 3) {
      resultNames.push_back(name);
      continue;
    }
    const TensorId parameter = addTensor(name, 0);
    if (const auto type = findField(signature.message(), 3)) {
      model_.tensors[parameter].declared = model_.arena().make<Declaration>(dtypeFromCode(type->int64()));
    }
    tensorNames_.insert(name, parameter);
    model_.subgraph(id_).inputs.push_back(parameter);
  }

  NameTable returnNames;
  std::vector<std::string_view> returns;
  for (ProtobufReader fields = function; fields.next();) {
    if (fields.field() == 3) readNode(fields.message());
    if (fields.field() != 4) continue;
    returnNames.insert(stringField(fields.message(), 1), static_cast<std::uint32_t>(returns.size()));
    returns.push_back(stringField(fields.message(), 2));
  }
  for (std::uint32_t i = 0; i < nodes_.size(); ++i) connect(i);
  for (const std::string_view name : resultNames) {
    const auto index = returnNames.find(name);
    const auto result = index ? resolve(returns[*index]) : std::nullopt;
    if (!result) failMalformed("function ", Quoted{model_.subgraph(id_).name}, " never computes ", Quoted{name});
    model_.subgraph(id_).outputs.push_back(*result);
  }
  finish();
}

void GraphImporter::readNode(ProtobufReader message) {
  Node node{.table = &opTable(), .owner = id_};
  references_.clear();
  attributes_.clear();
  try {
    while (message.next()) {
      switch (message.field()) {
        case 1: node.name = message.bytes(); break;
        case 2: node.op = message.bytes(); break;
        case 3: references_.push_back(message.bytes()); break;
        case 5: readAttribute(message.message()); break;
        default: break;
      }
    }
  } catch (const Error& error) {
    if (node.name.empty()) throw;
    failAt(node, error.code, error.message);
  }
  if (node.name.empty()) failMalformed("node number ", nodes_.size() + 1, " has no name");
  if (node.op.empty()) failAt(node, ErrorCode::MalformedModel, "it has no op");
  const auto index = static_cast<std::uint32_t>(nodes_.size());
  if (nodeNames_.insert(node.name, index) != index) {
    failAt(node, ErrorCode::MalformedModel, "another node has the same name");
  }

  Pending& pending = pending_.emplace_back(model_.arena().copy(references_), outputLayout(node.op));
  node.rule = node.table->find(node.op);
  if (const auto callee = node.rule == nullptr ? context_.library.use(node.op) : std::nullopt) {
    attributes_.push_back(
        {ops::kCalleeAttribute, std::span<const SubgraphId>(model_.arena().make<SubgraphId>(*callee), 1)});
    node.rule = &ops::kCall;
    pending.layout = context_.library.layoutOf(node.op);
  }
  node.attributes = model_.arena().copy(attributes_);
  addOutputs(node, pending);
  defineSource(node);
  hasFrames_ = hasFrames_ || node.op == "LoopCond";
  nodes_.push_back(node);
}

void GraphImporter::readAttribute(const ProtobufReader& entry) {
  std::string_view name;
  std::optional<ProtobufReader> value;
  for (ProtobufReader fields = entry; fields.next();) {
    if (fields.field() == 1) name = fields.bytes();
    if (fields.field() == 2) value = fields.message();
  }
  // An underscore marks a hint to the runtime. Stored shapes are of use only where there is no other: on an input.
  if (!value || (name.starts_with('_') && (name != "_output_shapes" || !references_.empty()))) return;
  const auto findFunction = [&](std::string_view function) { return context_.library.use(function); };
  attributes_.push_back(context_.attributes.read(name, *value, findFunction));
}

void GraphImporter::addOutputs(Node& node, Pending& pending) {
  const auto count = node.rule != nullptr ? countOutputs(pending.layout, node) : std::nullopt;
  if (!count) {
    pending.isOpen = true;
    context_.hasUnknownOps = true;
    if (pending.layout.contains(' ')) node.rule = nullptr;
    if (id_ == SubgraphId::Main || node.rule != nullptr) pending.lateOutputs.push_back(addTensor(node.name, 0));
    return;
  }
  const std::span<TensorId> outputs = model_.arena().array<TensorId>(static_cast<std::size_t>(*count));
  for (std::uint32_t i = 0; i < outputs.size(); ++i) outputs[i] = addTensor(node.name, i);
  node.outputs = outputs;
}

TensorId GraphImporter::addTensor(std::string_view node, std::int64_t index) {
  if (id_ == SubgraphId::Main && index == 0) return model_.addTensor(node, id_);
  std::string name = id_ == SubgraphId::Main ? std::string(node) : text(model_.subgraph(id_).name, '/', node);
  if (index != 0) name += text(':', index);
  // A file only states how many outputs a node has, so a short one could otherwise fill the memory.
  constexpr std::uint64_t kBytesPerTensor = 64;
  context_.tensorBytes += kBytesPerTensor + name.size();
  if (context_.tensorBytes / kBytesPerTensor > model_.source->size() + 4 * kMostOutputs) {
    fail(ErrorCode::LimitExceeded, "the nodes have too many outputs for a file of this size");
  }
  return model_.addTensor(model_.arena().copyText(name), id_);
}

/// Gives constants their value, and inputs their declaration.
void GraphImporter::defineSource(Node& node) {
  if (node.outputs.size() != 1) return;
  TensorDefinition& output = model_.tensors[node.outputs[0]];
  if (node.op == "Const") {
    const Attribute* value = findAttribute(node, "value");
    if (const auto* stored = value != nullptr ? std::get_if<const Constant*>(&value->value) : nullptr) {
      output.constant = *stored;
    }
    const DType dtype = output.constant != nullptr ? output.constant->dtype : DType::Unknown;
    if (const Constant* weight = context_.weights.find(node.name, dtype)) output.constant = weight;
    return;
  }
  const bool hasDefault = node.op == "PlaceholderWithDefault";
  if (id_ != SubgraphId::Main || (!hasDefault && !isPlaceholder(node.op))) return;

  DeclaredShape shape = firstOr<DeclaredShape>(node, "shape", std::nullopt);
  if (shape && shape->empty() && node.op == "Placeholder" && context_.document.producer <= kLastAmbiguousProducer) {
    shape.reset();
  }
  if (!shape) shape = firstOr<DeclaredShape>(node, "_output_shapes", std::nullopt);
  output.declared = model_.arena().make<Declaration>(firstOr(node, "dtype", firstOr(node, "T", DType::Unknown)), shape);
  (hasDefault ? model_.optionalInputs : model_.main().inputs).push_back(node.outputs[0]);
}

std::span<const TensorId> GraphImporter::outputsOf(std::uint32_t node) const {
  return pending_[node].isOpen ? pending_[node].lateOutputs : nodes_[node].outputs;
}

void GraphImporter::connect(std::uint32_t index) {
  const std::span<const std::string_view> references = pending_[index].references;
  const std::span<TensorId> edges = model_.arena().array<TensorId>(references.size());
  std::size_t inputs = 0;
  std::size_t controls = 0;
  for (const std::string_view reference : references) {
    const bool isControl = reference.starts_with('^');
    const auto tensor = isControl ? resolveControl(reference.substr(1)) : resolve(reference);
    if (!tensor)
      failAt(nodes_[index], ErrorCode::MalformedModel, text("its input ", Quoted{reference}, " does not exist"));
    edges[isControl ? edges.size() - ++controls : inputs++] = *tensor;
  }
  nodes_[index].inputs = edges.first(inputs);
  nodes_[index].controlInputs = edges.last(controls);
}

std::optional<TensorId> GraphImporter::resolve(std::string_view spelling) {
  const Reference reference(spelling);
  if (id_ != SubgraphId::Main) {
    if (const auto known = tensorNames_.find(reference.output.empty() ? reference.node : spelling)) return known;
  }
  const auto node = nodeNames_.find(reference.node);
  if (!node) return std::nullopt;
  Pending& source = pending_[*node];
  source.isRead = true;
  if (id_ != SubgraphId::Main && nodes_[*node].rule == nullptr) {
    source.lateOutputs.push_back(addTensor(reference.node, std::ssize(source.lateOutputs)));
    return tensorNames_.insert(spelling, source.lateOutputs.back());
  }
  if (reference.output.empty()) return outputAt(*node, reference.index);
  if (id_ == SubgraphId::Main) return std::nullopt;
  const auto first = findOutput(source.layout, nodes_[*node], reference.output);
  return first ? outputAt(*node, *first + reference.index) : std::nullopt;
}

std::optional<TensorId> GraphImporter::outputAt(std::uint32_t node, std::int64_t index) {
  std::vector<TensorId>& late = pending_[node].lateOutputs;
  while (pending_[node].isOpen && index < kMostOutputs && index >= std::ssize(late))
    late.push_back(addTensor(nodes_[node].name, std::ssize(late)));
  if (index >= std::ssize(outputsOf(node))) return std::nullopt;
  return outputsOf(node)[static_cast<std::size_t>(index)];
}

std::optional<TensorId> GraphImporter::resolveControl(std::string_view name) {
  const auto node = nodeNames_.find(name);
  if (!node) return tensorNames_.find(name);
  Pending& source = pending_[*node];
  source.isRead = true;
  // Either output of a Switch may be dead while the node is not.
  if (nodes_[*node].op == "Switch" && source.references.size() >= 2) return resolve(source.references[1]);
  if (!outputsOf(*node).empty()) return outputsOf(*node).front();
  if (source.lateOutputs.empty()) source.lateOutputs.push_back(model_.addTensor({}, id_));
  return source.lateOutputs.front();
}

std::optional<TensorId> GraphImporter::find(std::string_view name) const {
  const Reference reference(name);
  const auto node = nodeNames_.find(reference.node);
  if (!node || reference.index >= std::ssize(outputsOf(*node))) return std::nullopt;
  return outputsOf(*node)[static_cast<std::size_t>(reference.index)];
}

/// Past an op with no rule, the attribute T still tells the type of an op whose result is like its first input.
void GraphImporter::declareTypes() {
  for (const Node& node : nodes_) {
    if (node.rule == nullptr || node.outputs.empty() || model_.tensors[node.outputs[0]].declared != nullptr) continue;
    const OutputType& type = node.rule->types.each[0];
    if (type.input != 0 || type.attribute != nullptr) continue;
    model_.tensors[node.outputs[0]].declared = model_.arena().make<Declaration>(firstOr(node, "T", DType::Unknown));
  }
}

void GraphImporter::finish() {
  if (context_.hasUnknownOps) declareTypes();
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    if (!pending_[i].lateOutputs.empty()) nodes_[i].outputs = model_.arena().copy(pending_[i].lateOutputs);
  }
  if (!hasFrames_) {
    for (const Node& node : nodes_) model_.addNode(node);
    return;
  }
  std::vector<Node> lifted = nodes_;
  liftFrames(lifted, model_);
  for (const Node& node : lifted) model_.addNode(node);
}

}  // namespace shapewright::tensorflow
