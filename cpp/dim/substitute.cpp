#include "dim/substitute.hpp"

namespace shapewright {
namespace {

using Kind = Expr::Kind;

/// Applies the operation of `expr`, which is no symbol, to its operands as `map` gives them.
template <class Map>
Dim reapply(const Expr& expr, Map&& map) {
  const std::span<const Dim> operands = expr.operands;
  Dim result = map(operands[0]);
  const auto fold = [&](Dim (*combine)(Dim, Dim)) {
    for (const Dim operand : operands.subspan(1)) result = combine(result, map(operand));
    return result;
  };
  switch (expr.kind) {
    case Kind::Sum:
      for (std::size_t i = 1; i < operands.size(); i += 2) result = result + operands[i] * map(operands[i + 1]);
      return result;
    case Kind::Product: return fold(operator*);
    case Kind::FloorDiv: return fold(floorDiv);
    case Kind::Min: return fold(min);
    case Kind::Max: return fold(max);
    case Kind::Broadcast: return fold(broadcast);
    case Kind::Scale: return scale(result, map(operands[1]), map(operands[2]));
    case Kind::IsZero: return isEqual(result, 0);
    case Kind::IsNonNegative: return isAtLeast(result, 0);
    case Kind::Select: return select(result, map(operands[1]), map(operands[2]));
    default: return Dim::unknown();
  }
}

}  // namespace

Dim substitute(Dim dim, FunctionRef<std::optional<Dim>(const Expr& part)> replace) {
  const Expr* expr = dim.expr();
  if (!expr) return dim;
  if (const auto replacement = replace(*expr)) return *replacement;
  if (expr->kind == Kind::Symbol) return dim;
  return reapply(*expr, [&](Dim operand) { return substitute(operand, replace); });
}

void collectSymbols(Dim dim, Symbols& symbols) {
  const Expr* expr = dim.expr();
  if (!expr) return;
  if (expr->kind == Kind::Symbol && !symbols.contains(expr)) symbols.push_back(expr);
  for (const Dim operand : expr->operands) collectSymbols(operand, symbols);
}

void Evaluator::bind(const Expr& symbol, Dim value) {
  cells_[symbol.id].value = value;
  ++generation_;
}

Dim Evaluator::operator()(Dim dim) {
  const Expr* expr = dim.expr();
  if (!expr) return dim;
  Cell& cell = cells_[expr->id];
  if (expr->kind != Kind::Symbol && cell.generation != generation_) cell = {reapply(*expr, *this), generation_};
  return cell.value;
}

}  // namespace shapewright
