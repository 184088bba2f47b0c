#include "rules/lone_shape.hpp"

#include "base/error.hpp"
#include "dim/parse.hpp"
#include "kernels/tensor_shape.hpp"
#include "rules/broadcast.hpp"

namespace shapewright {
namespace {

Shape naming(const char* verb, const Shape& a, const Shape& b, FunctionRef<Shape()> rule) {
  try {
    return rule();
  } catch (Error& error) {
    error.message = text(a, " and ", b, " do not ", verb, ": ", error.message);
    throw;
  }
}

}  // namespace

Shape mergeGiven(const Shape& a, const Shape& b, Constraints& constraints) {
  return naming("merge", a, b, [&] { return merge(a, b, "the first", constraints); });
}

Shape broadcastGiven(const Shape& a, const Shape& b, Constraints& constraints) {
  return naming("broadcast", a, b, [&] { return broadcast(a, b, constraints); });
}

Dim checkedElementCount(const Shape& shape) {
  return shape.isStatic() ? kernels::TensorShape(*toInts(shape.dims())).elementCount() : shape.size();
}

Dims parseTarget(std::span<const std::string> target, DimPool& pool) {
  Dims dims;
  for (const std::string& dim : target) dims.push_back(parseDim(dim, pool));
  return dims;
}

Shape substituteNamed(const Shape& shape, std::span<const std::string> names, std::span<const std::string> sizes,
                      DimPool& pool) {
  std::vector<std::optional<Dim>> replacements(pool.size());
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Expr* symbol = pool.findSymbol(names[i]).expr();
    if (symbol && symbol->id < replacements.size())
      replacements[symbol->id] = checkedGivenSize(parseDim(sizes[i], pool));
  }
  const Shape result = substitute(shape, [&](const Expr& part) { return replacements[part.id]; });
  if (!result.hasRank()) return Shape::unranked();
  Dims dims = result.dims();
  for (Dim& dim : dims) dim = boundsOf(dim).high < 0 ? Dim::unknown() : dim;
  return dims;
}

}  // namespace shapewright
