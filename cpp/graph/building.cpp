// The members of Graph that add to its model.
#include <utility>

#include "base/limits.hpp"
#include "graph/graph.hpp"
#include "graph/inputs.hpp"
#include "graph/op_table.hpp"
#include "kernels/tensor_shape.hpp"

namespace shapewright {
namespace {

Attribute lastingCopy(const Attribute& attribute, Arena& arena) {
  Attribute copy{arena.copyText(attribute.name), attribute.value};
  if (const auto* integers = std::get_if<std::span<const std::int64_t>>(&attribute.value)) {
    copy.value = std::span<const std::int64_t>(arena.copy(*integers));
  } else if (const auto* reals = std::get_if<std::span<const double>>(&attribute.value)) {
    copy.value = std::span<const double>(arena.copy(*reals));
  } else if (const auto* texts = std::get_if<std::span<const std::string_view>>(&attribute.value)) {
    const std::span<std::string_view> copies = arena.copy(*texts);
    for (std::string_view& item : copies) item = arena.copyText(item);
    copy.value = std::span<const std::string_view>(copies);
  }
  return copy;
}

/// Moves what a node borrows into the model's own memory.
void makeLasting(Model& model, Node& node) {
  Arena& arena = model.arena();
  node.name = arena.copyText(node.name);
  node.op = arena.copyText(node.op);
  node.inputs = arena.copy(node.inputs);
  node.outputs = arena.copy(node.outputs);
  for (const TensorId id : node.outputs) model.tensors[id].name = arena.copyText(model.tensors[id].name);
  const std::span<Attribute> attributes = arena.copy(node.attributes);
  for (Attribute& attribute : attributes) attribute = lastingCopy(attribute, arena);
  node.attributes = attributes;
}

}  // namespace

/// One addition to a graph. Unless it is committed, its destructor takes it back, even if memory ran out half way.
class Graph::Addition {
 public:
  explicit Addition(Graph& graph) : graph_(graph), model_(graph.editableModel()) {}
  Addition(const Addition&) = delete;
  Addition& operator=(const Addition&) = delete;

  ~Addition() {
    if (isCommitted_) return;
    model_.tensors.resize(tensors_);
    model_.nodes.resize(nodes_);
    model_.main().nodes.resize(mainNodes_);
    model_.main().inputs.resize(mainInputs_);
    graph_.mainNodes_.resize(keptNodes_);
    graph_.inputs_.resize(keptInputs_);
    graph_.inference_.catchUp();
    graph_.inference_.diagnostics.resize(diagnostics_);
    graph_.inference_.rollBack(before_);
    if (graph_.index_->isListed.size() > tensors_ || graph_.index_->places.size() > nodes_) graph_.index_.reset();
  }

  void commit() { isCommitted_ = graph_.isEdited_ = true; }

 private:
  Graph& graph_;
  Model& model_;
  std::size_t tensors_ = model_.tensors.size();
  std::size_t nodes_ = model_.nodes.size();
  std::size_t mainNodes_ = model_.main().nodes.size();
  std::size_t mainInputs_ = model_.main().inputs.size();
  std::size_t keptNodes_ = graph_.mainNodes_.size();
  std::size_t keptInputs_ = graph_.inputs_.size();
  std::size_t diagnostics_ = graph_.inference_.diagnostics.size();
  Inference::Checkpoint before_ = graph_.inference_.checkpoint();
  bool isCommitted_ = false;
};

Model& Graph::editableModel() {
  index();
  if (inference_.model.use_count() > 1) inference_.model = std::make_shared<Model>(model());
  return *inference_.model;
}

std::string Graph::unusedName(std::string_view wanted, std::string_view stem) const {
  // One count for all graphs, so that a tensor of another graph is refused and not mistaken for one of this.
  static std::int64_t madeUp = 0;
  std::string name(wanted);
  const auto isTaken = [&] { return lookUp(name) || index().nodeNames.find(name); };
  if (!wanted.empty() && isTaken()) failArgument("the name ", Quoted{name}, " is taken");
  while (name.empty() || isTaken()) name = text(stem, '_', ++madeUp);
  return name;
}

TensorId Graph::addSource(std::string_view name, const Declaration* declared, const Constant* constant) {
  Model& edited = editableModel();
  const TensorId id = edited.addTensor(edited.arena().copyText(name), SubgraphId::Main);
  edited.tensors[id].declared = declared;
  edited.tensors[id].constant = constant;
  inference_.catchUp();
  growIndex();
  indexTensor(id);
  return id;
}

TensorId Graph::addPlaceholder(std::string_view name, DType dtype, const ShapeText& shape) {
  const std::string unused = unusedName(name, "placeholder");
  DimPool scratch;
  const Shape parsed = parseDims(shape, scratch);
  Arena& arena = editableModel().arena();
  auto* declared = arena.make<Declaration>(Declaration{dtype});
  if (parsed.hasRank()) {
    const std::span<DeclaredDim> dims = arena.array<DeclaredDim>(parsed.rank());
    for (std::size_t axis = 0; axis < dims.size(); ++axis) dims[axis].name = arena.copyText(text(parsed.dims()[axis]));
    declared->shape = dims;
  }
  Addition addition(*this);
  const TensorId id = addSource(unused, declared, nullptr);
  inference_.give(id, declaredTensor(declared, inference_.pool));
  editableModel().main().inputs.push_back(id);
  inputs_.push_back(id);
  indexSymbolsOf(id);
  addition.commit();
  return id;
}

TensorId Graph::addConstant(std::string_view name, DType dtype, std::span<const std::int64_t> shape,
                            std::string_view bytes) {
  const std::string unused = unusedName(name, "constant");
  const kernels::TensorShape checked(shape);
  if (elementBytes(dtype) == 0 || std::cmp_not_equal(bytes.size() / elementBytes(dtype), checked.elementCount())) {
    failMismatch("a constant of ", dtype, " and shape ", shape, " cannot have ", bytes.size(), " bytes");
  }
  Arena& arena = editableModel().arena();
  Addition addition(*this);
  const TensorId id =
      addSource(unused, nullptr, arena.make<InlineConstant>(dtype, arena.copy(shape), arena.copyText(bytes)));
  addition.commit();
  return id;
}

std::size_t Graph::tryNode(const NodeSpec& spec, std::string_view name, std::span<const std::string> outputNames,
                           bool mayGrow) {
  Model& edited = editableModel();
  Addition addition(*this);
  std::vector<TensorId> outputs;
  for (const std::string& output : outputNames) outputs.push_back(edited.addTensor(output, SubgraphId::Main));
  const NodeId id = edited.addNode({name, spec.op, spec.table, spec.table->find(spec.op, spec.version), spec.version,
                                    spec.inputs, outputs, spec.attributes});
  inference_.catchUp();
  const std::size_t offered = inference_.run(id).outputsOffered;
  if (mayGrow && offered > outputs.size()) return offered;
  makeLasting(edited, edited.nodes[id]);
  mainNodes_.push_back(id);
  growIndex();
  indexNode(id);
  addition.commit();
  return outputs.size();
}

std::span<const TensorId> Graph::addNode(const NodeSpec& spec) {
  for (const TensorId input : spec.inputs) {
    if (input != kAbsent) requireInMainGraph(input);
  }
  const std::string name =
      unusedName(spec.name.empty() && !spec.outputs.empty() ? spec.outputs[0] : spec.name, spec.op);
  const auto namesFor = [&](std::size_t count) {
    if (count > limits::kNodes) fail(ErrorCode::LimitExceeded, "a node cannot have ", count, " outputs");
    std::vector<std::string> names;
    names.reserve(count);
    NameTable seen;
    for (std::uint32_t i = 0; i < count; ++i) {
      names.push_back(unusedName(!spec.outputs.empty() ? spec.outputs[i]
                                 : i == 0              ? name
                                                       : text(name, ':', i),
                                 spec.op));
      if (seen.insert(names.back(), i) != i) failArgument("the output ", Quoted{names.back()}, " is named twice");
    }
    return names;
  };
  const OpEntry* rule = spec.table->find(spec.op, spec.version);
  const std::size_t count =
      spec.outputs.empty() ? spec.outputCount.value_or(rule ? rule->types.count : 1) : spec.outputs.size();
  const std::size_t offered = tryNode(spec, name, namesFor(count), spec.outputs.empty() && !spec.outputCount);
  if (offered != count) tryNode(spec, name, namesFor(offered), false);
  return model().nodes.back().outputs;
}

}  // namespace shapewright
