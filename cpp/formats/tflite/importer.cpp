#include "formats/tflite/importer.hpp"

#include "base/checked.hpp"
#include "formats/tflite/ops.hpp"
#include "formats/tflite/options.hpp"
#include "formats/tflite/schema.hpp"
#include "formats/tflite/variables.hpp"
#include "wire/flexbuffer.hpp"

namespace shapewright::tflite {
namespace {

/// What an entry of the file's operator codes stands for.
struct Opcode {
  std::string_view name;
  bool isCustom = false;
  const OpEntry* rule = nullptr;
  const OptionsLayout* layout = nullptr;
};

/// The tensors of one subgraph, which have consecutive ids.
struct TensorRange {
  TensorId first = 0;
  std::size_t count = 0;
};

std::size_t checkedIndex(std::int64_t index, std::size_t count, const char* noun) {
  if (index >= 0 && index < static_cast<std::int64_t>(count)) return static_cast<std::size_t>(index);
  failMalformed("The TFLite model refers to ", noun, ' ', index, ", but has only ", count, '.');
}

class Importer {
 public:
  Importer(Model& model, const ImportOptions& options)
      : model_(model),
        options_(options),
        arena_(model.arena()),
        file_(*model.source),
        root_(file_.root()),
        codes_(root_.tables(ModelField::kOperatorCodes)),
        graphs_(root_.tables(ModelField::kSubgraphs)),
        buffers_(root_.tables(ModelField::kBuffers)),
        opcodes_(codes_.size(), nullptr),
        graphIds_(graphs_.size(), SubgraphId::Main) {}

  void run() {
    const FlatTable signature = chooseSignature(options_.signature);
    const std::uint32_t mainIndex = signature.scalar<std::uint32_t>(SignatureField::kSubgraph);
    queue_.push_back(checkedIndex(mainIndex, graphs_.size(), "subgraph"));
    for (std::size_t i = 0; i < queue_.size(); ++i) {
      importSubgraph(graphs_[queue_[i]], static_cast<SubgraphId>(i));
      if (i == 0) addAliases(signature);
    }
    linkVariables(model_);
  }

 private:
  /// With none asked for: the serving default, or else whichever names the first subgraph.
  FlatTable chooseSignature(const std::optional<std::string>& wanted) {
    const FlatTables signatures = root_.tables(ModelField::kSignatures);
    FlatTable ofFirstSubgraph;
    std::string keys;
    for (std::size_t i = 0; i < signatures.size(); ++i) {
      const FlatTable signature = signatures[i];
      const std::string_view key = signature.string(SignatureField::kKey);
      if (key == (wanted ? std::string_view(*wanted) : "serving_default")) return signature;
      if (!ofFirstSubgraph && signature.scalar<std::uint32_t>(SignatureField::kSubgraph) == 0)
        ofFirstSubgraph = signature;
      if (wanted) keys += text(i == 0 ? "" : ", ", Quoted{key});
    }
    if (!wanted) return ofFirstSubgraph;
    fail(ErrorCode::NotFound, "The model has no signature ", Quoted{*wanted}, ". It has ", keys.empty() ? "none" : keys,
         '.');
  }

  void addAliases(const FlatTable& signature) {
    for (const unsigned side : {SignatureField::kInputs, SignatureField::kOutputs}) {
      const FlatTables entries = signature.tables(side);
      for (std::size_t i = 0; i < entries.size(); ++i) {
        const FlatTable entry = entries[i];
        const TensorId id = tensorAt(entry.scalar<std::uint32_t>(TensorMapField::kTensor));
        model_.aliases.emplace_back(entry.string(TensorMapField::kName), id);
      }
    }
  }

  /// Queues a subgraph when it is first called.
  SubgraphId subgraphAt(std::int64_t index) {
    const std::size_t at = checkedIndex(index, graphs_.size(), "subgraph");
    if (at == queue_.front()) failMalformed("The TFLite model's main subgraph is called by one of its own operators.");
    if (graphIds_[at] == SubgraphId::Main) {
      graphIds_[at] = model_.addSubgraph(graphs_[at].string(SubgraphField::kName));
      queue_.push_back(at);
    }
    return graphIds_[at];
  }

  TensorId tensorAt(std::int64_t index) const {
    return tensors_.first + static_cast<TensorId>(checkedIndex(index, tensors_.count, "tensor"));
  }

  std::span<const TensorId> tensorsAt(FlatInts indices, bool mayBeAbsent) {
    const std::span<TensorId> ids = arena_.array<TensorId>(indices.size());
    for (std::size_t i = 0; i < ids.size(); ++i)
      ids[i] = mayBeAbsent && indices[i] == -1 ? kAbsent : tensorAt(indices[i]);
    return ids;
  }

  void importSubgraph(const FlatTable& graph, SubgraphId id) {
    const FlatTables list = graph.tables(SubgraphField::kTensors);
    tensors_ = {static_cast<TensorId>(model_.tensors.size()), list.size()};
    std::vector<FlatTable> tables;
    bool statesRanks = false;
    for (std::size_t i = 0; i < list.size(); ++i) {
      const FlatTable& table = tables.emplace_back(list[i]);
      model_.addTensor(table.string(TensorField::kName), id);
      statesRanks = statesRanks || table.scalar<std::uint8_t>(TensorField::kHasRank) != 0;
    }

    const std::span<const TensorId> inputs = tensorsAt(graph.ints(SubgraphField::kInputs), false);
    const std::span<const TensorId> outputs = tensorsAt(graph.ints(SubgraphField::kOutputs), false);
    model_.subgraph(id).inputs.assign(inputs.begin(), inputs.end());
    model_.subgraph(id).outputs.assign(outputs.begin(), outputs.end());
    makeNamesUnique(inputs, outputs);

    const FlatTables operators = graph.tables(SubgraphField::kOperators);
    for (std::size_t i = 0; i < operators.size(); ++i) importOperator(operators[i], id);

    // Before has_rank was added, an input or a stored tensor with no shape was a scalar.
    for (const TensorId input : inputs) {
      model_.tensors[input].declared = declarationOf(tables[input - tensors_.first], !statesRanks);
    }
    for (std::size_t i = 0; i < tables.size(); ++i) {
      TensorDefinition& tensor = model_.tensors[tensors_.first + i];
      if (tensor.declared) continue;
      tensor.declared = declarationOf(tables[i], tensor.producer == kAbsent);
      if (tensor.producer == kAbsent) tensor.constant = constantOf(tables[i], tensor);
    }
  }

  /// Inputs have the first claim to a name, and then outputs. A tensor that loses, or has none, gets its number.
  void makeNamesUnique(std::span<const TensorId> inputs, std::span<const TensorId> outputs) {
    const auto claims = [&](TensorId id) {
      const std::string_view name = model_.tensors[id].name;
      return !name.empty() && names_.insert(name, id) == id;
    };
    for (const TensorId id : inputs) claims(id);
    for (const TensorId id : outputs) claims(id);
    std::vector<TensorId> unnamed;
    for (TensorId id = tensors_.first; id < model_.tensors.size(); ++id) {
      if (!claims(id)) unnamed.push_back(id);
    }
    for (const TensorId id : unnamed) {
      std::string_view& name = model_.tensors[id].name;
      do {
        name = arena_.copyText(text(name.empty() ? "tensor" : name, '_', id));
      } while (!claims(id));
    }
  }

  /// `shape` shows a dynamic size as 1, so `shape_signature` comes first.
  const Declaration* declarationOf(const FlatTable& tensor, bool noShapeIsScalar) {
    Declaration* declaration = arena_.make<Declaration>();
    declaration->dtype = dtypeFromCode(tensor.scalar<std::uint8_t>(TensorField::kType));
    FlatInts sizes = tensor.ints(TensorField::kShapeSignature);
    if (sizes.empty()) sizes = tensor.ints(TensorField::kShape);
    if (sizes.empty() && !noShapeIsScalar && tensor.scalar<std::uint8_t>(TensorField::kHasRank) == 0)
      return declaration;

    const std::span<DeclaredDim> dims = arena_.array<DeclaredDim>(checkedRank(static_cast<std::int64_t>(sizes.size())));
    for (std::size_t i = 0; i < dims.size(); ++i) dims[i].size = sizes[i];
    declaration->shape = dims;
    return declaration;
  }

  /// A model past 2 GB keeps bytes after the flatbuffer. An offset of 1 is a placeholder for one.
  ByteRange rangeOf(const FlatTable& table, unsigned inlineField, unsigned offsetField) const {
    const ByteRange outside{table.scalar<std::uint64_t>(offsetField), table.scalar<std::uint64_t>(offsetField + 1)};
    if (outside.offset <= 1) return table.vectorRange(inlineField);
    model_.source->requireInside(outside);
    return outside;
  }

  /// A tensor that is neither fed nor computed keeps its stored shape: a weight, or the state of a recurrent op.
  const Constant* constantOf(const FlatTable& table, const TensorDefinition& tensor) {
    const FlatInts sizes = table.ints(TensorField::kShape);
    const std::span<std::int64_t> shape =
        arena_.array<std::int64_t>(checkedRank(static_cast<std::int64_t>(sizes.size())));
    bool isEmpty = false;
    for (std::size_t i = 0; i < shape.size(); ++i) {
      shape[i] = sizes[i];
      if (sizes[i] < 0) failMalformed("The stored tensor ", Quoted{tensor.name}, " has a size of ", sizes[i], '.');
      isEmpty = isEmpty || sizes[i] == 0;
    }

    const std::uint32_t index = table.scalar<std::uint32_t>(TensorField::kBuffer);
    const FlatTable buffer = index == 0 ? FlatTable() : buffers_[checkedIndex(index, buffers_.size(), "buffer")];
    const ByteRange range = rangeOf(buffer, BufferField::kData, BufferField::kOffset);
    const DType dtype = tensor.declared->dtype;
    if (isEmpty) return arena_.make<InlineConstant>(dtype, shape, "");
    const bool isPlain = range.length > 0 && dtype != DType::String && !table.has(TensorField::kSparsity);
    if (!isPlain) return arena_.make<Constant>(dtype, shape);
    return arena_.make<StoredConstant>(dtype, shape, model_.source.get(), range);
  }

  /// The code is in a byte, in an int that was added when the byte ran out, or in both.
  const Opcode& opcodeAt(std::uint32_t index) {
    const Opcode*& known = opcodes_[checkedIndex(index, codes_.size(), "operator code")];
    if (known) return *known;
    const FlatTable table = codes_[index];
    const std::int32_t code = std::max<std::int32_t>(table.scalar<std::int8_t>(OperatorCodeField::kByteCode),
                                                     table.scalar<std::int32_t>(OperatorCodeField::kIntCode));
    Opcode opcode{.isCustom = code == kCustomCode};
    opcode.name = opcode.isCustom ? table.string(OperatorCodeField::kCustomName) : builtinName(code);
    if (opcode.name.empty()) opcode.name = arena_.copyText(text("BUILTIN_", code));
    opcode.rule = opTable().find(opcode.name);
    opcode.layout = opcode.rule ? optionsLayoutOf(opcode.name) : nullptr;
    // A custom op may borrow a builtin's name.
    if (opcode.isCustom && !opcode.layout) opcode.rule = nullptr;
    known = arena_.make<Opcode>(opcode);
    return *known;
  }

  /// A Flex op is a TensorFlow op, whose options are its name and its NodeDef.
  void readCustomOperator(const FlatTable& table, const Opcode& opcode, Node& node) {
    const bool isFlex = opcode.name.starts_with("Flex") && options_.readTensorFlowNode;
    if (!isFlex && !opcode.layout) return;
    const ByteRange range = rangeOf(table, OperatorField::kCustomOptions, OperatorField::kCustomOptionsOffset);
    const std::string_view bytes = file_.read(range);
    if (opcode.layout) {
      const auto attributes = readCustomOptions(*opcode.layout, bytes, arena_);
      node.attributes = attributes.value_or(std::span<const Attribute>());
      if (!attributes) node.rule = nullptr;
    } else if (const std::optional<std::string_view> nodeDef = flexVectorString(bytes, 1)) {
      const auto start = static_cast<std::uint64_t>(nodeDef->data() - bytes.data());
      options_.readTensorFlowNode(model_, {range.offset + start, nodeDef->size()}, node);
    }
  }

  void importOperator(const FlatTable& table, SubgraphId owner) {
    const Opcode& opcode = opcodeAt(table.scalar<std::uint32_t>(OperatorField::kCode));
    Node node{.op = opcode.name, .table = &opTable(), .rule = opcode.rule, .owner = owner};
    node.inputs = tensorsAt(table.ints(OperatorField::kInputs), true);
    node.outputs = tensorsAt(table.ints(OperatorField::kOutputs), true);
    const bool hasOutput = !node.outputs.empty() && node.outputs[0] != kAbsent;
    node.name =
        hasOutput ? model_.tensors[node.outputs[0]].name : arena_.copyText(text(node.op, '_', model_.nodes.size()));

    if (opcode.isCustom) {
      readCustomOperator(table, opcode, node);
    } else if (opcode.layout) {
      node.attributes = readOptions(*opcode.layout, table, [&](std::int64_t i) { return subgraphAt(i); }, arena_);
    }
    model_.addNode(node);
  }

  Model& model_;
  const ImportOptions& options_;
  Arena& arena_;
  FlatBuffer file_;
  FlatTable root_;
  FlatTables codes_;
  FlatTables graphs_;
  FlatTables buffers_;
  /// Null until first used.
  std::vector<const Opcode*> opcodes_;
  /// `Main` until first called.
  std::vector<SubgraphId> graphIds_;
  /// The file's index of each of the model's subgraphs.
  std::vector<std::size_t> queue_;
  /// Those of the subgraph that is being imported.
  TensorRange tensors_;
  NameTable names_;
};

}  // namespace

void importModel(Model& model, const ImportOptions& options) {
  model.formatName = "tflite";
  model.declaredTypesAreBinding = true;
  Importer(model, options).run();
}

}  // namespace shapewright::tflite
