#include "dim/real.hpp"
#include "formats/onnx/ops/family.hpp"
#include "rules/generate.hpp"

namespace shapewright::onnx {
namespace {

using enum DType;

/// A constant that is spelt as a plain attribute: `value_int`, `value_floats` and so on.
Tensor literal(OpContext& op, DType dtype, const char* name, bool isList) {
  const std::size_t count = op.listLength(name);
  Tensor result(dtype, isList ? Shape{static_cast<std::int64_t>(count)} : Shape::scalar());
  if (dtype == String || result.followedSize() != count) return result;
  if (dtype == Int64) {
    result.value = toDims(op.ints(name));
    return result;
  }
  result.value.emplace();
  for (const double element : op.reals(name)) result.value->push_back(real::constant(element, op.constraints.pool()));
  return result;
}

Tensor constant(OpContext& op) {
  static constexpr struct {
    const char* name;
    DType dtype;
    bool isList;
  } kLiterals[] = {
      {"value_int", Int64, false},     {"value_ints", Int64, true},     {"value_float", Float32, false},
      {"value_floats", Float32, true}, {"value_string", String, false}, {"value_strings", String, true},
  };
  for (const auto& [name, dtype, isList] : kLiterals) {
    if (op.attribute(name) != nullptr) return literal(op, dtype, name, isList);
  }
  return op.tensorAttribute(op.attribute("sparse_value") != nullptr ? "sparse_value" : "value");
}

void constantOfShape(OpContext& op) {
  const Tensor filler = op.attribute("value") != nullptr ? op.tensorAttribute("value") : Tensor::scalar(Float32, 0);
  op.setOutput(0, Tensor(filler.dtype, Shape::unranked()));
  op.setOutput(0, fill(shapeFromSizes(op.values(0), op.constraints), filler));
}

Tensor rangeOf(OpContext& op) {
  const Tensor step = op.has(2) ? op.input(2) : Tensor::scalar(op.input(0).dtype, 1);
  return range(op.input(0), op.input(1), step, BackwardRange::Empty, op.constraints);
}

Tensor shape(OpContext& op) {
  if (op.node.attributes.empty()) return shapeOf(op.shape(0), Int64);
  return shapeOf(op.shape(0).slice(op.integer("start", 0), op.integer("end", INT64_MAX)), Int64);
}

Tensor oneHotOf(OpContext& op) {
  const Dim depth = cast(op.input(1), Int64, op.constraints).onlyInteger();
  requireShape(op, 2, {2}, "the values");
  return oneHot(op.input(0), depth, op.integer("axis", -1), op.input(2), op.constraints);
}

constexpr OpEntry kStandard[] = {
    {"Constant", Types{Unknown}, constant},
    {"ConstantOfShape", Types{Unknown}, constantOfShape},
    {"Range", rangeOf},
    {"Shape", Types{Int64}, shape},
    {"Size", Types{Int64}, ops::sizeOf},
    {"OneHot", Types{Like{2}}, oneHotOf},
    {"EyeLike", Types{Named{"dtype"}}, [](OpContext& op) { return op.shape(0).withRank(2); }},
    {"Bernoulli RandomNormalLike RandomUniformLike", Types{Named{"dtype"}}, ops::sameShape},
    {"RandomNormal RandomUniform", Types{Named{"dtype", Float32}},
     [](OpContext& op) { return shapeFromSizes(toDims(op.ints("shape")), op.constraints); }},
    {"Multinomial", Types{Named{"dtype", Int32}},
     [](OpContext& op) { return op.shape(0).withRank(2).withDim(1, op.integer("sample_size", 1)); }},
};

constexpr OpEntry kMicrosoft[] = {{"Range", rangeOf}};

}  // namespace

constinit const Family kGenerators{kStandard, kMicrosoft};

}  // namespace shapewright::onnx
