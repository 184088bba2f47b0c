#include "rules/linear.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/error.hpp"
#include "rules/broadcast.hpp"

namespace shapewright {
namespace {

constexpr char kEllipsis = '.';

/// The equation without spaces, and with each "..." as one character.
std::string compacted(std::string_view equation) {
  std::string out;
  for (std::size_t i = 0; i < equation.size(); ++i) {
    const char c = equation[i];
    const bool isLabel = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    if (equation.substr(i, 3) == "...") {
      i += 2;
    } else if (equation.substr(i, 2) == "->") {
      ++i;
    } else if (!isLabel && c != ',' && c != ' ') {
      failMalformed("cannot read the equation ", Quoted{equation});
    }
    if (c != ' ') out += c;
  }
  return out;
}

struct Labels {
  void read(std::string_view term, const Shape& operand, Constraints& constraints) {
    const std::size_t dots = term.find(kEllipsis);
    const bool hasEllipsis = dots != std::string_view::npos;
    if (dots != term.rfind(kEllipsis)) failMalformed("an operand may have only one ellipsis");
    const Shape shape = hasEllipsis ? operand.withRankAtLeast(term.size() - 1) : operand.withRank(term.size());
    const auto length = static_cast<std::int64_t>(term.size());
    for (std::int64_t i = 0; i < length; ++i) {
      const auto label = static_cast<unsigned char>(term[static_cast<std::size_t>(i)]);
      if (label == kEllipsis) {
        batch = broadcast(batch, shape.slice(i, i + 1 == length ? INT64_MAX : i + 1 - length), constraints);
        continue;
      }
      const Dim size = shape[hasEllipsis && static_cast<std::size_t>(i) > dots ? i - length : i];
      sizes[label] = uses[label]++ == 0 ? size : constraints.requireBroadcastable(sizes[label], size, "a shared label");
    }
  }

  std::array<Dim, 128> sizes;
  std::array<int, 128> uses{};
  Shape batch = Shape::scalar();
};

}  // namespace

Shape swapMatrixAxes(const Shape& shape, bool swap) {
  if (!swap || !shape.hasRank() || shape.rank() < 2) return shape;
  return shape.withDim(-1, shape[-2]).withDim(-2, shape[-1]);
}

Shape matmul(const Shape& a, const Shape& b, Constraints& constraints) {
  if (!a.hasRank() || !b.hasRank()) return Shape::unranked();
  if (a.rank() == 0 || b.rank() == 0) failMismatch("cannot multiply a scalar as a matrix");
  constraints.requireEqual(a[-1], b[b.rank() == 1 ? -1 : -2], {"the left operand", a.rank() - 1});
  Dims dims = broadcast(a.slice(0, -2), b.slice(0, -2), constraints).dims();
  if (a.rank() > 1) dims.push_back(a[-2]);
  if (b.rank() > 1) dims.push_back(b[-1]);
  return dims;
}

Shape einsum(std::string_view equation, std::span<const Shape> operands, Constraints& constraints) {
  const std::string compact = compacted(equation);
  const std::size_t arrow = compact.find('-');
  const std::string_view terms = std::string_view(compact).substr(0, arrow);
  Labels labels;
  std::size_t start = 0;
  for (const Shape& operand : operands) {
    if (start > terms.size()) break;
    const std::size_t end = std::min(terms.find(',', start), terms.size());
    labels.read(terms.substr(start, end - start), operand, constraints);
    start = end + 1;
  }
  if (std::cmp_not_equal(std::ranges::count(terms, ',') + 1, operands.size())) {
    failMalformed("the equation ", Quoted{equation}, " does not have ", operands.size(), " operands");
  }

  std::string output(1, kEllipsis);
  for (char label = 'A'; label <= 'z'; ++label) {
    if (labels.uses[static_cast<unsigned char>(label)] == 1) output += label;
  }
  if (arrow != std::string::npos) output = compact.substr(arrow + 1);
  Shape result = Shape::scalar();
  for (const char c : output) {
    const auto label = static_cast<unsigned char>(c);
    if (c != kEllipsis && labels.uses[label] == 0) failMalformed("no operand of ", Quoted{equation}, " has ", c);
    result = result.followedBy(c == kEllipsis ? labels.batch : Shape{labels.sizes[label]});
  }
  return result;
}

}  // namespace shapewright
