#include "shape/dtype.hpp"

#include <iterator>

namespace shapewright {
namespace {

struct Facts {
  const char* name;
  std::uint8_t bytes;
};

// clang-format off
constexpr Facts kFacts[] = {
    {"", 0},
    {"bool", 1}, {"int8", 1}, {"int16", 2}, {"int32", 4}, {"int64", 8},
    {"uint8", 1}, {"uint16", 2}, {"uint32", 4}, {"uint64", 8},
    {"float16", 2}, {"float32", 4}, {"float64", 8}, {"bfloat16", 2}, {"complex64", 8}, {"complex128", 16}, {"string", 4},
    {"int2", 0}, {"uint2", 0}, {"int4", 0}, {"uint4", 0},
    {"qint8", 1}, {"quint8", 1}, {"qint16", 2}, {"quint16", 2}, {"qint32", 4},
    {"float4e2m1", 0}, {"float8e4m3fn", 1}, {"float8e4m3fnuz", 1}, {"float8e4m3b11fnuz", 1},
    {"float8e5m2", 1}, {"float8e5m2fnuz", 1}, {"float8e8m0", 1},
    {"resource", 0}, {"variant", 0}, {"sequence", 0}, {"optional", 0}, {"map", 0},
};
// clang-format on
static_assert(std::size(kFacts) == static_cast<std::size_t>(DType::Map) + 1);

}  // namespace

std::string_view nameOf(DType dtype) { return kFacts[static_cast<std::size_t>(dtype)].name; }

DType dtypeNamed(std::string_view name) {
  for (std::size_t i = 0; i < std::size(kFacts); ++i) {
    if (name == kFacts[i].name) return static_cast<DType>(i);
  }
  return DType::Unknown;
}

void appendText(std::string& out, DType dtype) { out += dtype == DType::Unknown ? "an unknown type" : nameOf(dtype); }

std::size_t elementBytes(DType dtype) { return kFacts[static_cast<std::size_t>(dtype)].bytes; }

}  // namespace shapewright
