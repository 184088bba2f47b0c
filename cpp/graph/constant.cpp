#include "graph/constant.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/error.hpp"
#include "base/float16.hpp"
#include "base/limits.hpp"
#include "base/unaligned.hpp"
#include "dim/real.hpp"
#include "shape/parse_shape.hpp"

namespace shapewright {
namespace {

Dim decodeElement(DType dtype, const char* bytes, DimPool& pool) {
  switch (dtype) {
    case DType::Bool: return *bytes != 0 ? 1 : 0;
    case DType::Int8: return loadUnaligned<std::int8_t>(bytes);
    case DType::Int16: return loadUnaligned<std::int16_t>(bytes);
    case DType::Int32: return loadUnaligned<std::int32_t>(bytes);
    case DType::Int64: return loadUnaligned<std::int64_t>(bytes);
    case DType::UInt8: return loadUnaligned<std::uint8_t>(bytes);
    case DType::UInt16: return loadUnaligned<std::uint16_t>(bytes);
    case DType::UInt32: return loadUnaligned<std::uint32_t>(bytes);
    case DType::UInt64:
      return loadUnaligned<std::int64_t>(bytes) < 0 ? Dim::unknown() : loadUnaligned<std::int64_t>(bytes);
    case DType::Float16: return real::constant(decodeFloat16(loadUnaligned<std::uint16_t>(bytes)), pool);
    case DType::BFloat16:
      return real::constant(std::bit_cast<float>(std::uint32_t{loadUnaligned<std::uint16_t>(bytes)} << 16), pool);
    case DType::Float32: return real::constant(loadUnaligned<float>(bytes), pool);
    default: return real::constant(loadUnaligned<double>(bytes), pool);
  }
}

}  // namespace

bool mayDecideShapes(const Tensor& tensor) {
  // Longer lists of floats or bytes are weights.
  constexpr std::size_t kMostScales = 8;
  const bool isFloat = isReal(tensor.dtype) || isHalf(tensor.dtype);
  if (!isFloat && !isInteger(tensor.dtype) && tensor.dtype != DType::Bool) return false;
  const auto count = tensor.followedSize();
  const bool isLikelyWeights = isFloat || tensor.dtype == DType::Int8 || tensor.dtype == DType::UInt8;
  return count && (!isLikelyWeights || *count <= kMostScales);
}

void decodeValue(Tensor& tensor, const char* bytes, DimPool& pool) {
  for (Dim& element : tensor.value.emplace(*tensor.followedSize())) {
    element = decodeElement(tensor.dtype, bytes, pool);
    bytes += elementBytes(tensor.dtype);
  }
}

bool Constant::read(SideFiles&, std::span<char>) const { return false; }

Tensor Constant::describe(SideFiles& files, DimPool& pool) const {
  if (std::ranges::any_of(shape, [](std::int64_t size) { return size < 0 || size > kLargestSize; })) {
    failMalformed("a constant cannot have the shape ", shape);
  }
  Tensor tensor(dtype, toDims(shape));
  if (!mayDecideShapes(tensor)) return tensor;
  char buffer[limits::kValueElements * sizeof(std::int64_t)];
  const std::span bytes(buffer, *tensor.followedSize() * elementBytes(dtype));
  if (bytes.empty() || read(files, bytes)) decodeValue(tensor, buffer, pool);
  return tensor;
}

bool InlineConstant::read(SideFiles&, std::span<char> out) const {
  const std::size_t width = elementBytes(dtype);
  const std::size_t given = bytes.copy(out.data(), std::min(out.size(), bytes.size() / width * width));
  for (std::size_t i = given; i < out.size(); ++i) out[i] = given == 0 ? '\0' : out[i - width];
  return true;
}

bool StoredConstant::read(SideFiles& files, std::span<char> out) const {
  ByteSource* file = source ? source : files.open(path);
  if (!file || range.length < out.size()) return false;
  // A small constant lies among the nodes, which are in memory already.
  constexpr std::size_t kLongestKept = 4096;
  if (out.size() <= kLongestKept) {
    file->view({range.offset, out.size()}).copy(out.data(), out.size());
  } else {
    file->copy(range.offset, out);
  }
  return true;
}

}  // namespace shapewright
