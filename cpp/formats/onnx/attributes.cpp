#include "formats/onnx/attributes.hpp"

#include "formats/onnx/fields.hpp"

namespace shapewright::onnx {
namespace {

enum class AttributeType : std::uint8_t { Undefined = 0, Float = 1, Int = 2, String = 3, Floats = 6, Strings = 8 };

}  // namespace

Attribute readAttribute(ProtobufReader attribute, Arena& arena, ConstantReader& constants,
                        FunctionRef<SubgraphId(ProtobufReader)> addGraph) {
  Attribute result;
  AttributeType type = AttributeType::Undefined;
  Ints integers;
  SmallVector<double, 4> reals;
  SmallVector<std::string_view, 2> strings;
  std::string_view reference;
  while (attribute.next()) {
    switch (attribute.field()) {
      case AttributeField::Name: result.name = attribute.bytes(); break;
      case AttributeField::Type: type = static_cast<AttributeType>(attribute.int32()); break;
      case AttributeField::Reference: reference = attribute.bytes(); break;
      case AttributeField::Int:
      case AttributeField::Ints: attribute.appendIntegers(integers); break;
      case AttributeField::Float:
      case AttributeField::Floats: attribute.appendFloats(reals); break;
      case AttributeField::String:
      case AttributeField::Strings: strings.push_back(attribute.bytes()); break;
      case AttributeField::Tensor: result.value = constants.readTensor(attribute.message()).constant; break;
      case AttributeField::SparseTensor: result.value = constants.readSparseTensor(attribute.message()).constant; break;
      case AttributeField::Graph:
        result.value = std::span(arena.make<SubgraphId>(addGraph(attribute.message())), 1);
        break;
      default: break;
    }
  }
  if (!reference.empty()) result.value = AttributeReference{reference};
  if (!std::holds_alternative<std::span<const std::int64_t>>(result.value)) return result;

  // Writers of proto3 leave out a value that is zero or empty, and those of IR version 1 leave out the type.
  using enum AttributeType;
  const bool isUntyped = type == AttributeType::Undefined;
  if (type == Float || type == Floats || (isUntyped && !reals.empty())) {
    if (type == Float) reals.resize(1);
    result.value = arena.copy(reals);
  } else if (type == String || type == Strings || (isUntyped && !strings.empty())) {
    if (type == String) strings.resize(1);
    result.value = arena.copy(strings);
  } else {
    if (type == Int) integers.resize(1);
    result.value = arena.copy(integers);
  }
  return result;
}

}  // namespace shapewright::onnx
