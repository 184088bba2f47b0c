#include "graph/inputs.hpp"

#include <utility>

#include "dim/parse.hpp"
#include "dim/real.hpp"
#include "dim/substitute.hpp"
#include "rules/sequence.hpp"

namespace shapewright {
namespace {

constexpr std::string_view kFirstOutput = ":0";

struct Input {
  TensorId id;
  Tensor tensor;
};

/// The model's inputs by each of their names.
class InputNames {
 public:
  explicit InputNames(const Model& model) : model_(model) {
    for (const auto* list : {&model.main().inputs, &model.optionalInputs}) {
      for (const TensorId id : *list) table_.insert(model.tensors[id].name, id);
    }
    // A signature's key wins over a tensor that happens to have its name.
    for (const auto& [alias, id] : model.aliases) {
      if (table_.find(model.tensors[id].name) == id) aliases_.insert(alias, id);
    }
  }

  TensorId find(std::string_view name) const {
    std::optional<TensorId> id = aliases_.find(name);
    if (!id) id = table_.find(name);
    if (!id && model_.firstOutputHasTwoNames) id = table_.find(twinName(name));
    if (id) return *id;
    std::vector<std::string_view> names;
    for (const TensorId input : model_.main().inputs) names.push_back(model_.tensors[input].name);
    for (const auto& [alias, input] : model_.aliases) {
      if (aliases_.find(alias) == input) names.push_back(alias);
    }
    failNotFound("input", name, names);
  }

 private:
  const Model& model_;
  NameTable table_;
  NameTable aliases_;
};

void setValue(Tensor& tensor, const GivenValue& given, std::string_view name, DimPool& pool) {
  const auto count = static_cast<std::int64_t>(given.elements.size());
  if (!tensor.shape.hasRank()) tensor.shape = given.isScalar ? Shape::scalar() : Shape{count};
  if (tensor.shape.rank() == 1 && !tensor.shape.isStatic()) tensor.shape = Shape{count};
  if (tensor.shape.size() != count) {
    failArgument("the input ", Quoted{name}, " has the shape ", tensor.shape, ", but is given ", count, " values");
  }
  if (!tensor.followedSize()) fail(ErrorCode::LimitExceeded, "the input ", Quoted{name}, " is given too many values");
  Dims& elements = tensor.value.emplace();
  for (const double element : given.elements) {
    const Dim exact = real::constant(element, pool);
    const bool fits = tensor.dtype == DType::Bool
                          ? exact == 0 || exact == 1
                          : isReal(tensor.dtype) || (isInteger(tensor.dtype) && real::isWhole(exact));
    if (!fits) failArgument("the values given for ", Quoted{name}, " do not suit its type, ", tensor.dtype);
    elements.push_back(tensor.dtype == DType::Float32 ? real::convert(exact, real::Precision::Single, pool) : exact);
  }
}

void fixDims(std::vector<Input>& inputs, const GraphOptions& options, DimPool& pool) {
  if (options.dims.empty() && options.inheritedDims.empty()) return;
  std::vector<Dim> fixed(pool.size());
  for (const auto& [name, size] : options.inheritedDims) {
    if (const Expr* symbol = pool.findSymbol(name).expr()) fixed[symbol->id] = size;
  }
  for (const auto& [name, size] : options.dims) {
    const Expr* symbol = pool.findSymbol(name).expr();
    if (!symbol) failNotFound("dimension", name, pool.inputSymbolNames());
    fixed[symbol->id] = size;
  }
  const auto replace = [&](const Expr& part) {
    return part.kind != Expr::Kind::Symbol || fixed[part.id].isUnknown() ? std::nullopt : std::optional(fixed[part.id]);
  };
  for (Input& input : inputs) {
    input.tensor = join(input.tensor, input.tensor, [&](Dim dim, Dim, bool) { return substitute(dim, replace); });
  }
}

}  // namespace

std::string twinName(std::string_view name) {
  return name.ends_with(kFirstOutput) ? std::string(name.substr(0, name.size() - kFirstOutput.size()))
                                      : text(name, kFirstOutput);
}

std::string axisSymbolName(const Model& model, TensorId input, std::size_t axis) {
  const std::string_view name = model.tensors[input].name;
  const bool hasSuffix = model.firstOutputHasTwoNames && name.ends_with(kFirstOutput);
  return text(hasSuffix ? twinName(name) : std::string(name), '_', axis);
}

Tensor declaredTensor(const Declaration* declared, DimPool& pool) {
  if (!declared) return {};
  Tensor tensor(declared->dtype, {});
  if (declared->shape) {
    Dims dims;
    for (const DeclaredDim& dim : *declared->shape)
      dims.push_back(dim.size >= 0 ? dim.size : parseDeclaredName(dim.name, pool));
    tensor.shape = std::move(dims);
  }
  if (!declared->element) return tensor;
  const Dim length = declared->dtype == DType::Resource   ? 1
                     : declared->dtype == DType::Optional ? pool.freshSymbol(SymbolKind::Hidden, {0, 1})
                                                          : pool.freshSymbol(SymbolKind::Hidden, Bounds::size());
  return holding(sequenceOf(length, declaredTensor(declared->element, pool)), std::move(tensor));
}

std::vector<TensorId> giveInputs(Inference& inference, const GraphOptions& options) {
  const Model& model = *inference.model;
  DimPool& pool = inference.pool;
  const InputNames names(model);
  std::vector<TensorId> ids = model.main().inputs;
  struct Given {
    const ShapeText* shape = nullptr;
    const GivenValue* value = nullptr;
    bool isListed = false;
  };
  std::vector<Given> given(model.tensors.size());
  for (const TensorId id : ids) given[id].isListed = true;
  const auto optionFor = [&](std::string_view name) -> Given& {
    const TensorId id = names.find(name);
    if (!std::exchange(given[id].isListed, true)) ids.push_back(id);
    return given[id];
  };
  for (const auto& [name, shape] : options.inputs) optionFor(name).shape = &shape;
  for (const auto& [name, value] : options.values) optionFor(name).value = &value;

  std::vector<Input> inputs;
  for (const TensorId id : ids) {
    const TensorDefinition& definition = model.tensors[id];
    Declaration declared = definition.declared ? *definition.declared : Declaration{inference.tensors[id].dtype};
    if (given[id].shape) declared.shape.reset();
    Tensor tensor = declaredTensor(&declared, pool);
    if (given[id].shape) tensor.shape = parseDims(*given[id].shape, pool);
    if (given[id].value) setValue(tensor, *given[id].value, definition.name, pool);
    inputs.push_back({id, std::move(tensor)});
  }
  // Only now, so that these symbols avoid every name that the model or the caller uses.
  for (auto& [id, tensor] : inputs) {
    for (std::size_t axis = 0; model.format && tensor.shape.hasRank() && axis < tensor.shape.rank(); ++axis) {
      if (!tensor.shape.dims()[axis].isUnknown()) continue;
      const Dim symbol = pool.freshSymbol(SymbolKind::Input, Bounds::size(), axisSymbolName(model, id, axis));
      tensor.shape = tensor.shape.withDim(static_cast<std::int64_t>(axis), symbol);
    }
  }
  fixDims(inputs, options, pool);
  for (auto& [id, tensor] : inputs) inference.give(id, std::move(tensor));
  return ids;
}

}  // namespace shapewright
