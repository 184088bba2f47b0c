#include "graph/op_context.hpp"

#include <algorithm>
#include <utility>

#include "graph/common_ops.hpp"
#include "graph/inference.hpp"

namespace shapewright {
namespace {

const Attribute* findAttribute(std::span<const Attribute> attributes, std::string_view name) {
  const auto found = std::ranges::find(attributes, name, &Attribute::name);
  return found == attributes.end() ? nullptr : &*found;
}

template <class T>
bool holdsList(const Attribute* attribute) {
  return attribute && std::holds_alternative<std::span<const T>>(attribute->value);
}

std::size_t lengthOf(const Attribute& attribute) {
  return std::visit(
      [](const auto& value) -> std::size_t {
        if constexpr (requires { value.size(); }) return value.size();
        return 1;
      },
      attribute.value);
}

[[noreturn]] void failAttribute(const char* name, const char* fault) {
  failMalformed("the attribute ", Quoted{name}, ' ', fault);
}

}  // namespace

OpContext::OpContext(Inference& inference, const Node& forNode, const OpContext* caller)
    : node(forNode), constraints(inference.constraints), inference_(inference), caller_(caller) {}

bool OpContext::has(std::size_t input) const {
  return input < node.inputs.size() && node.inputs[input] != kAbsent &&
         !inference_.tensors[node.inputs[input]].isLeftOut;
}

const Tensor& OpContext::input(std::size_t index) const {
  if (!has(index)) failMalformed("input ", index, " is missing");
  return inference_.tensors[node.inputs[index]];
}

const Shape& OpContext::shape(std::size_t input) const { return this->input(input).shape; }

TensorRefs OpContext::inputs(std::size_t first, std::size_t end) const {
  TensorRefs references;
  for (std::size_t i = first; i < std::min(end, inputCount()); ++i) references.push_back(&input(i));
  return references;
}

Tensors OpContext::arguments(std::size_t first, std::size_t end) const {
  Tensors copies;
  for (std::size_t i = first; i < std::min(end, inputCount()); ++i) {
    Tensor& copy = copies.emplace_back(has(i) ? input(i) : Tensor());
    copy.isLeftOut = !has(i);
  }
  return copies;
}

Dims OpContext::values(std::size_t input) const { return this->input(input).integers(); }

std::optional<Dims> OpContext::optionalValues(std::size_t input) const {
  return has(input) ? std::optional(values(input)) : std::nullopt;
}

Dim OpContext::scalar(std::size_t input) const { return this->input(input).onlyInteger(); }
Dim OpContext::scalar(std::size_t input, Dim fallback) const { return has(input) ? scalar(input) : fallback; }

Ints OpContext::constants(std::size_t input) const {
  Ints numbers;
  for (const Dim element : values(input)) numbers.push_back(constantOf(element));
  return numbers;
}

std::optional<Ints> OpContext::optionalConstants(std::size_t input) const {
  return has(input) ? std::optional(constants(input)) : std::nullopt;
}

std::int64_t OpContext::constant(std::size_t input) const { return constantOf(scalar(input)); }

const Attribute* OpContext::follow(std::string_view name) const {
  const Attribute* found = findAttribute(node.attributes, name);
  const auto* reference = found ? std::get_if<AttributeReference>(&found->value) : nullptr;
  if (!reference) return found;
  if (!caller_) return nullptr;
  if (const Attribute* given = caller_->follow(reference->name)) return given;
  const Subgraph& function = model().subgraph(caller_->subgraph(ops::kCalleeAttribute));
  return findAttribute(function.defaultAttributes, reference->name);
}

const Attribute* OpContext::attribute(const char* name) const { return follow(name); }

template <class T>
std::span<const T> OpContext::list(const char* name) const {
  const Attribute* found = attribute(name);
  if (holdsList<T>(found)) return *std::get_if<std::span<const T>>(&found->value);
  // An empty list has no type to speak of.
  if (found && lengthOf(*found) > 0) failAttribute(name, "has the wrong type");
  return {};
}

std::int64_t OpContext::integer(const char* name) const {
  const auto numbers = list<std::int64_t>(name);
  if (numbers.empty()) failAttribute(name, "is missing");
  return numbers[0];
}

std::int64_t OpContext::integer(const char* name, std::int64_t fallback) const {
  const auto numbers = list<std::int64_t>(name);
  return numbers.empty() ? fallback : numbers[0];
}

bool OpContext::flag(const char* name, bool fallback) const { return integer(name, fallback ? 1 : 0) != 0; }

double OpContext::real(const char* name, double fallback) const {
  const std::vector<double> numbers = reals(name);
  return numbers.empty() ? fallback : numbers[0];
}

std::string_view OpContext::string(const char* name, const char* fallback) const {
  const auto texts = strings(name);
  return texts.empty() ? fallback : texts[0];
}

DType OpContext::type(const char* name, DType fallback) const {
  const Attribute* found = attribute(name);
  if (holdsList<std::string_view>(found)) return dtypeNamed(string(name));
  if (holdsList<std::int64_t>(found) && node.table->about.typeFromCode) {
    return node.table->about.typeFromCode(integer(name));
  }
  const auto dtypes = types(name);
  return dtypes.empty() ? fallback : dtypes[0];
}

Ints OpContext::ints(const char* name) const { return list<std::int64_t>(name); }

std::optional<Ints> OpContext::optionalInts(const char* name) const {
  return attribute(name) ? std::optional(ints(name)) : std::nullopt;
}

std::vector<double> OpContext::reals(const char* name) const {
  if (holdsList<std::int64_t>(attribute(name))) {
    const auto numbers = list<std::int64_t>(name);
    return {numbers.begin(), numbers.end()};
  }
  const auto numbers = list<double>(name);
  return {numbers.begin(), numbers.end()};
}

std::span<const std::string_view> OpContext::strings(const char* name) const { return list<std::string_view>(name); }
std::span<const DType> OpContext::types(const char* name) const { return list<DType>(name); }
std::span<const SubgraphId> OpContext::subgraphs(const char* name) const { return list<SubgraphId>(name); }

std::size_t OpContext::listLength(const char* name) const {
  const Attribute* found = attribute(name);
  return found ? lengthOf(*found) : 0;
}

Shape OpContext::shapeAttribute(const char* name, std::size_t index) const {
  Dims dims;
  if (holdsList<std::int64_t>(attribute(name))) {
    dims = toDims(ints(name));
  } else {
    const auto shapes = list<DeclaredShape>(name);
    if (index >= shapes.size() || !shapes[index]) return Shape::unranked();
    for (const DeclaredDim& dim : *shapes[index]) dims.push_back(dim.size);
  }
  for (Dim& dim : dims) dim = boundsOf(dim).low < 0 ? Dim::unknown() : dim;
  return dims;
}

Tensor OpContext::tensorAttribute(const char* name) const {
  const Attribute* found = attribute(name);
  const auto* stored = found ? std::get_if<const Constant*>(&found->value) : nullptr;
  if (!stored || !*stored) failAttribute(name, "must be a tensor");
  return inference_.describe(**stored);
}

SubgraphId OpContext::subgraph(const char* name) const {
  const auto callees = subgraphs(name);
  if (callees.empty()) failAttribute(name, "is missing");
  return callees[0];
}

Tensors OpContext::call(SubgraphId callee, Tensors inputs) const {
  // A branch or a loop body sees the attributes of the function around it.
  return inference_.call(callee, std::move(inputs), node.rule == &ops::kCall ? this : caller_);
}

const Model& OpContext::model() const { return *inference_.model; }

const Tensor& OpContext::tensorAt(TensorId id) const { return inference_.tensors[id]; }

DType OpContext::outputType(std::size_t output) const {
  const bool exists = output < outputCount() && node.outputs[output] != kAbsent;
  const Declaration* declared = exists ? model().tensors[node.outputs[output]].declared : nullptr;
  const DType declaredType = declared ? declared->dtype : DType::Unknown;
  if (!node.rule || (declaredType != DType::Unknown && model().declaredTypesAreBinding)) return declaredType;

  const Types& spec = node.rule->types;
  const OutputType& wanted = spec.each[std::min<std::size_t>(output, spec.count - 1)];
  if (wanted.attribute && listLength(wanted.attribute) > 0) return type(wanted.attribute);
  if (wanted.fixed != DType::Unknown) return wanted.fixed;
  return wanted.input != OutputType::kNoInput && has(wanted.input) ? input(wanted.input).dtype : DType::Unknown;
}

Tensor* OpContext::slotOf(std::size_t output) {
  outputsOffered_ = std::max(outputsOffered_, output + 1);
  if (output >= outputCount() || node.outputs[output] == kAbsent) return nullptr;
  return inference_.isGiven[node.outputs[output]] ? nullptr : &inference_.tensors[node.outputs[output]];
}

void OpContext::setOutput(std::size_t output, Shape dims) {
  if (Tensor* slot = slotOf(output)) slot->shape = std::move(dims);
}

void OpContext::setOutput(std::size_t output, Tensor tensor) {
  Tensor* slot = slotOf(output);
  if (!slot) return;
  if (tensor.dtype == DType::Unknown) tensor.dtype = slot->dtype;
  *slot = std::move(tensor);
}

void OpContext::setOutputs(Tensors tensors) {
  for (std::size_t i = 0; i < tensors.size(); ++i) setOutput(i, std::move(tensors[i]));
}

void OpContext::unsupported(std::string_view what) const {
  inference_.warnOnce(node, text("there is no shape rule for ", what, ", so its outputs are unknown"));
  throwUndetermined();
}

}  // namespace shapewright
