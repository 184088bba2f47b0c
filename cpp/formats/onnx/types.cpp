#include "formats/onnx/types.hpp"

#include "base/checked.hpp"
#include "base/limits.hpp"
#include "formats/onnx/fields.hpp"

namespace shapewright::onnx {
namespace {

using enum DType;
// clang-format off
constexpr DType kTypesByCode[] = {
    Unknown, Float32, UInt8, Int8, UInt16, Int16, Int32, Int64, String, Bool, Float16, Float64, UInt32, UInt64,
    Complex64, Complex128, BFloat16, Float8E4M3FN, Float8E4M3FNUZ, Float8E5M2, Float8E5M2FNUZ, UInt4, Int4, Float4E2M1,
    Float8E8M0, UInt2, Int2,
};
// clang-format on

std::span<const DeclaredDim> readShape(ProtobufReader shape, Arena& arena) {
  SmallVector<DeclaredDim, 6> dims;
  while (shape.next()) {
    if (shape.field() != ShapeField::Dim) continue;
    DeclaredDim declared;
    for (ProtobufReader dim = shape.message(); dim.next();) {
      if (dim.field() == DimField::Size) declared = {.size = dim.int64()};
      if (dim.field() == DimField::Name) declared = {.name = dim.bytes()};
    }
    dims.push_back(declared);
    checkedRank(static_cast<std::int64_t>(dims.size()));
  }
  return arena.copy(dims);
}

}  // namespace

DType typeFromCode(std::int64_t code) {
  return code > 0 && code < std::ssize(kTypesByCode) ? kTypesByCode[code] : Unknown;
}

std::int64_t codeOf(DType dtype) {
  std::int64_t code = std::ssize(kTypesByCode) - 1;
  while (code > 0 && kTypesByCode[code] != dtype) --code;
  return code;
}

std::string_view stringField(ProtobufReader message, std::uint32_t field) {
  std::string_view found;
  while (message.next()) {
    if (message.field() == field) found = message.bytes();
  }
  return found;
}

const Declaration* readType(ProtobufReader type, Arena& arena, std::size_t depth) {
  if (depth > limits::kNesting) fail(ErrorCode::LimitExceeded, "types nest deeper than ", limits::kNesting);
  auto* declared = arena.make<Declaration>();
  const auto readContainer = [&](DType kind, std::uint32_t elementField) {
    declared->dtype = kind;
    for (ProtobufReader container = type.message(); container.next();) {
      if (container.field() == elementField) declared->element = readType(container.message(), arena, depth + 1);
    }
  };
  while (type.next()) {
    switch (type.field()) {
      case TypeField::Tensor:
      case TypeField::SparseTensor:
        for (ProtobufReader tensor = type.message(); tensor.next();) {
          if (tensor.field() == TensorTypeField::Element) declared->dtype = typeFromCode(tensor.int64());
          if (tensor.field() == TensorTypeField::Shape) declared->shape = readShape(tensor.message(), arena);
        }
        break;
      case TypeField::Sequence: readContainer(DType::Sequence, ContainerTypeField::Element); break;
      case TypeField::Optional: readContainer(Optional, ContainerTypeField::Element); break;
      case TypeField::Map: readContainer(Map, ContainerTypeField::MapValue); break;
      default: break;
    }
  }
  return declared;
}

}  // namespace shapewright::onnx
