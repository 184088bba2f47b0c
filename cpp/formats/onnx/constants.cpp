#include "formats/onnx/constants.hpp"

#include <cstring>

#include "base/checked.hpp"
#include "formats/onnx/fields.hpp"
#include "formats/onnx/types.hpp"
#include "wire/text_number.hpp"

namespace shapewright::onnx {
namespace {

constexpr std::int64_t kExternalLocation = 1;

[[noreturn]] void failData(std::string_view name, const Constant& header) {
  failMalformed("the data of tensor ", Quoted{name}, " does not fit its type and shape, ", header.dtype, header.shape);
}

std::optional<WireType> listedElementType(std::uint32_t field) {
  switch (field) {
    case TensorField::Floats: return WireType::Fixed32;
    case TensorField::Doubles: return WireType::Fixed64;
    case TensorField::Int32s:
    case TensorField::Int64s:
    case TensorField::UInt64s: return WireType::Varint;
    default: return std::nullopt;
  }
}

/// Elements in one of the typed lists. An item of `int32_data` holds the bits of one element of a narrower type.
struct ListedConstant final : Constant {
  ListedConstant(const Constant& header, ProtobufReader message) : Constant(header), tensor(message) {}

  bool read(SideFiles& /*files*/, std::span<char> out) const override {
    const bool isComplex = dtype == DType::Complex64 || dtype == DType::Complex128;
    const std::size_t itemBytes = elementBytes(dtype) / (isComplex ? 2 : 1);
    std::uint64_t listedBytes = 0;
    for (ProtobufReader fields = tensor; fields.next();) {
      const std::optional<WireType> element = listedElementType(fields.field());
      if (!element) continue;
      fields.forEach(*element, [&](std::uint64_t bits) {
        if (listedBytes < out.size()) std::memcpy(&out[static_cast<std::size_t>(listedBytes)], &bits, itemBytes);
        listedBytes += itemBytes;
      });
    }
    if (listedBytes != out.size()) failData(stringField(tensor, TensorField::Name), *this);
    return true;
  }

  ProtobufReader tensor;
};

std::span<const std::int64_t> keepDims(const Ints& dims, std::string_view name, Arena& arena) {
  checkedRank(static_cast<std::int64_t>(dims.size()));
  for (const std::int64_t size : dims) {
    if (size < 0) failMalformed("tensor ", Quoted{name}, " has a negative size: ", dims);
  }
  return arena.copy(dims);
}

std::uint64_t byteCount(const Constant& header) {
  auto bytes = static_cast<std::int64_t>(elementBytes(header.dtype));
  for (const std::int64_t size : header.shape) bytes = checkedMultiply(bytes, size);
  return static_cast<std::uint64_t>(bytes);
}

}  // namespace

NamedConstant ConstantReader::readTensor(ProtobufReader tensor) {
  std::string_view name;
  DType dtype = DType::Unknown;
  Ints dims;
  ByteRange raw;
  bool isListed = false;
  bool isExternal = false;
  for (ProtobufReader fields = tensor; fields.next();) {
    switch (fields.field()) {
      case TensorField::Dims: fields.appendIntegers(dims); break;
      case TensorField::Type: dtype = typeFromCode(fields.int64()); break;
      case TensorField::Name: name = fields.bytes(); break;
      case TensorField::Raw: raw = fields.range(); break;
      case TensorField::Location: isExternal = fields.int64() == kExternalLocation; break;
      default: isListed = isListed || listedElementType(fields.field());
    }
  }

  Arena& arena = model_.arena();
  const Constant header(dtype, keepDims(dims, name, arena));
  if (isExternal) return {name, externalConstant(header, name, tensor)};
  // A model whose weights were stripped still has shapes.
  const bool isReadable = (raw.length > 0 || isListed) && dtype != DType::String && elementBytes(dtype) > 0;
  if (!isReadable) return {name, arena.make<Constant>(header)};
  if (raw.length == 0) return {name, arena.make<ListedConstant>(header, tensor)};
  if (raw.length != byteCount(header)) failData(name, header);
  return {name, arena.make<StoredConstant>(dtype, header.shape, model_.source.get(), raw)};
}

const Constant* ConstantReader::externalConstant(const Constant& header, std::string_view name, ProtobufReader tensor) {
  std::string_view path;
  ByteRange range{0, byteCount(header)};
  while (tensor.next()) {
    if (tensor.field() != TensorField::External) continue;
    const std::string_view key = stringField(tensor.message(), EntryField::Key);
    const std::string_view value = stringField(tensor.message(), EntryField::Value);
    if (key == "location") path = value;
    if (key != "offset") continue;
    const std::optional<std::uint64_t> offset = parseInteger(value);
    if (!offset) failMalformed("tensor ", Quoted{name}, " has the external offset ", Quoted{value});
    range.offset = *offset;
  }
  if (path.empty()) failMalformed("tensor ", Quoted{name}, " has external data, but names no file");
  const auto known = static_cast<std::uint32_t>(model_.sideFiles.size());
  if (sideFiles_.insert(path, known) == known) model_.sideFiles.push_back(path);
  return model_.arena().make<StoredConstant>(header.dtype, header.shape, nullptr, range, path);
}

NamedConstant ConstantReader::readSparseTensor(ProtobufReader sparse) {
  NamedConstant values{};
  Ints dims;
  while (sparse.next()) {
    if (sparse.field() == SparseTensorField::Values) values = readTensor(sparse.message());
    if (sparse.field() == SparseTensorField::Dims) sparse.appendIntegers(dims);
  }
  if (values.constant == nullptr) failMalformed("a sparse tensor has no values");
  Arena& arena = model_.arena();
  return {values.name, arena.make<Constant>(values.constant->dtype, keepDims(dims, values.name, arena))};
}

}  // namespace shapewright::onnx
