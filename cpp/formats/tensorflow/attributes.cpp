#include "formats/tensorflow/attributes.hpp"

#include <algorithm>

#include "formats/tensorflow/schema.hpp"

namespace shapewright::tensorflow {
namespace {

/// How one element is written in a field of TensorProto that lists them, such as `int_val`.
std::optional<WireType> listedElement(std::uint32_t field) {
  switch (field) {
    case 5:
    case 9: return WireType::Fixed32;
    case 6:
    case 12: return WireType::Fixed64;
    case 7:
    case 10:
    case 11:
    case 13:
    case 16:
    case 17: return WireType::Varint;
    default: return std::nullopt;
  }
}

/// A TensorProto that lists its elements. If there are too few, the last repeats, or all are zero.
struct ListedConstant final : Constant {
  ListedConstant(DType type, std::span<const std::int64_t> sizes, const ProtobufReader& tensor)
      : Constant(type, sizes), proto(tensor) {}

  bool read(SideFiles& files, std::span<char> out) const override {
    const bool isComplex = dtype == DType::Complex64 || dtype == DType::Complex128;
    const std::size_t width = elementBytes(dtype) / (isComplex ? 2 : 1);
    std::string listed;
    for (ProtobufReader tensor = proto; tensor.next();) {
      const auto element = listedElement(tensor.field());
      if (!element) continue;
      tensor.forEach(*element, [&](std::uint64_t bits) {
        if (listed.size() < out.size()) listed.append(reinterpret_cast<const char*>(&bits), width);
      });
    }
    return InlineConstant(dtype, shape, listed).read(files, out);
  }

  ProtobufReader proto;
};

}  // namespace

Attribute AttributeReader::read(std::string_view name, ProtobufReader value, FindFunction findFunction) {
  integers_.clear();
  reals_.clear();
  strings_.clear();
  types_.clear();
  shapes_.clear();
  functions_.clear();
  while (value.next()) {
    if (value.field() == 8) return {name, readTensor(value.message())};
    if (value.field() == 9) return {name, AttributeReference{value.bytes()}};
    if (value.field() != 1) {
      collect(value, false, findFunction);
      continue;
    }
    for (ProtobufReader list = value.message(); list.next();) collect(list, true, findFunction);
  }
  Arena& arena = model_.arena();
  if (!types_.empty()) return {name, arena.copy(types_)};
  if (!strings_.empty()) return {name, arena.copy(strings_)};
  if (!reals_.empty()) return {name, arena.copy(reals_)};
  if (!shapes_.empty()) return {name, arena.copy(shapes_)};
  if (!functions_.empty()) return {name, arena.copy(functions_)};
  return {name, arena.copy(integers_)};
}

// AttrValue and its ListValue number their fields alike, apart from functions.
void AttributeReader::collect(const ProtobufReader& item, bool isInList, FindFunction findFunction) {
  switch (item.field()) {
    case 2: return strings_.push_back(item.bytes());
    case 3:
    case 5: return item.appendIntegers(integers_);
    case 4: return item.appendFloats(reals_);
    case 6:
      return item.forEach(WireType::Varint, [&](std::uint64_t code) {
        types_.push_back(dtypeFromCode(static_cast<std::int64_t>(code)));
      });
    case 7: return shapes_.push_back(readShape(item.message()));
    default: break;
  }
  if (item.field() != (isInList ? 9U : 10U)) return;
  const std::string_view name = stringField(item.message(), 1);
  if (const auto function = findFunction(name)) return functions_.push_back(*function);
  strings_.push_back(name);
}

DeclaredShape AttributeReader::readShape(ProtobufReader shape) {
  dims_.clear();
  while (shape.next()) {
    if (shape.field() == 3 && shape.boolean()) return std::nullopt;
    if (shape.field() != 2) continue;
    DeclaredDim dim{.size = 0};
    for (ProtobufReader fields = shape.message(); fields.next();) {
      if (fields.field() == 1) dim.size = fields.int64();
      if (fields.field() == 2) dim.name = fields.bytes();
    }
    dims_.push_back(dim);
  }
  return model_.arena().copy(dims_);
}

const Constant* AttributeReader::readTensor(const ProtobufReader& tensor) {
  DType dtype = DType::Unknown;
  Ints sizes;
  ByteRange content;
  bool hasElements = emptyTensorsAreZero_;
  for (ProtobufReader fields = tensor; fields.next();) {
    if (fields.field() == 1) {
      dtype = dtypeFromCode(fields.int64());
    } else if (fields.field() == 2) {
      for (const DeclaredDim& dim : readShape(fields.message()).value_or(std::span<const DeclaredDim>())) {
        sizes.push_back(dim.size);
      }
    } else if (fields.field() == 4) {
      content = fields.range();
    } else if (listedElement(fields.field())) {
      hasElements = true;
    }
  }
  if (std::ranges::any_of(sizes, [](std::int64_t size) { return size < 0; })) {
    failMalformed("a constant cannot have the shape ", sizes);
  }
  Arena& arena = model_.arena();
  const std::span<const std::int64_t> shape = arena.copy(sizes);
  const bool isNumeric = dtype != DType::String && elementBytes(dtype) != 0;
  if (isNumeric && content.length != 0) return arena.make<StoredConstant>(dtype, shape, model_.source.get(), content);
  if (isNumeric && hasElements) return arena.make<ListedConstant>(dtype, shape, tensor);
  return arena.make<Constant>(dtype, shape);
}

const Attribute* findAttribute(const Node& node, std::string_view name) {
  for (const Attribute& attribute : node.attributes) {
    if (attribute.name == name) return &attribute;
  }
  return nullptr;
}

}  // namespace shapewright::tensorflow
