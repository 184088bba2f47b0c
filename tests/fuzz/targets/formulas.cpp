// Shapes as text. The first line is a shape, and the second is another, to combine it with.
#include "dim/parse.hpp"
#include "rules/lone_shape.hpp"
#include "rules/reshape.hpp"
#include "support/target.hpp"

namespace shapewright::fuzz {
namespace {

/// JavaScript holds a shape as its text, so that has to read back as itself.
void requireRoundTrip(const Shape& shape) {
  const std::string printed = text(shape);
  std::string reprinted;
  try {
    DimPool pool;
    reprinted = text(parseShape(printed, pool));
  } catch (const Error& error) {
    reprinted = error.message;
  }
  if (reprinted != printed) reportFinding(printed, " reads back as ", reprinted);
}

template <class Operation>
void combine(std::string_view first, std::string_view second, Operation operation) {
  accepts([&] {
    DimPool pool;
    Constraints constraints(pool);
    const Shape a = parseShape(first, pool);
    requireRoundTrip(operation(a, parseShape(second, pool), constraints));
  });
}

Shape reshapeTo(const Shape& shape, const Shape& target, Constraints& constraints) {
  if (!target.hasRank()) return target;
  return reshape({DType::Unknown, shape}, target.withNewAxis(0, -1).dims(), ZeroSize::Literal, constraints).shape;
}

Shape substituteInOrder(const Shape& shape, const Shape& sizes, Constraints& constraints) {
  std::vector<std::string> names;
  std::vector<std::string> formulas;
  for (const Expr* symbol : symbolsOf(shape)) {
    names.emplace_back(symbol->name);
    formulas.push_back(text(sizes[static_cast<std::int64_t>(formulas.size())]));
  }
  return substituteNamed(shape, names, formulas, constraints.pool());
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view input = asText(data, size);
  const std::string_view first = input.substr(0, input.find('\n'));
  const std::string_view second = input.substr(std::min(size, first.size() + 1));
  DimPool pool;
  accepts([&] { parseDeclaredName(first, pool); });
  Shape shape;
  if (!accepts([&] { shape = parseShape(first, pool); })) return Tried;
  requireRoundTrip(shape);
  accepts([&] { checkedElementCount(shape); });
  for (const auto operation : {mergeGiven, broadcastGiven, reshapeTo, substituteInOrder}) {
    combine(first, second, operation);
  }
  return Tried;
}

}  // namespace shapewright::fuzz
