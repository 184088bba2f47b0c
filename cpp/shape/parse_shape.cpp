#include "shape/parse_shape.hpp"

#include "base/error.hpp"
#include "dim/parse.hpp"

namespace shapewright {
namespace {

constexpr std::string_view kSpace = " \t\r\n";

std::string_view trimmed(std::string_view source) {
  source.remove_prefix(std::min(source.find_first_not_of(kSpace), source.size()));
  return source.substr(0, source.find_last_not_of(kSpace) + 1);
}

/// Turns "1x3xHxW" or "batch x 3" into a list with commas. An "x" that may be part of a name is not guessed at.
std::string crossesAsCommas(std::string_view source) {
  constexpr std::string_view kTimes = "×";
  const std::string_view cross = source.contains(kTimes) ? kTimes : source.contains(" x ") ? " x " : "x";
  const std::string_view crosses = source.contains('x') ? "x" : "X";
  std::string list;
  for (std::size_t start = 0; start <= source.size();) {
    const std::size_t end = std::min(source.find(cross == "x" ? crosses : cross, start), source.size());
    const std::string_view part = trimmed(source.substr(start, end - start));
    const bool isNumber = !part.empty() && part.find_first_not_of("-0123456789") == std::string_view::npos;
    if (cross == "x" && part.size() != 1 && !isNumber && part != "None") {
      failArgument("cannot read ", Quoted{source}, " as a shape: write it as [batch, 3, 224, 224] or 1x3x224x224");
    }
    list += text(start == 0 ? "" : ",", part.empty() ? "," : part);
    start = end + cross.size();
  }
  return list;
}

}  // namespace

Dim checkedGivenSize(Dim size) {
  if (size == -1) return Dim::unknown();
  const Bounds bounds = boundsOf(size);
  if (bounds.high < 0) failArgument("a size cannot be negative, but it is ", size);
  if (bounds.low > kLargestSize) fail(ErrorCode::LimitExceeded, "a size of ", size, " is above the limit of 2^53 - 1");
  return size;
}

Shape parseShape(std::string_view source, DimPool& pool) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  source = trimmed(source.substr(source.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
  if (source == "?") return Shape::unranked();
  const bool isBracketed =
      (source.starts_with('[') && source.ends_with(']')) || (source.starts_with('(') && source.ends_with(')'));
  Dims dims = isBracketed            ? parseDimList(source.substr(1, source.size() - 2), pool)
              : source.contains(',') ? parseDimList(source, pool)
                                     : parseDimList(crossesAsCommas(source), pool);
  for (Dim& dim : dims) dim = checkedGivenSize(dim);
  return dims;
}

Shape parseDims(const ShapeText& dims, DimPool& pool) {
  if (!dims) return Shape::unranked();
  Dims parsed;
  for (const std::string& dim : *dims) parsed.push_back(checkedGivenSize(parseDim(dim, pool)));
  return parsed;
}

}  // namespace shapewright
