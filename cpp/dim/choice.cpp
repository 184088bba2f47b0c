// The operations that choose between their operands, and the conditions that they choose by.
#include <algorithm>

#include "base/text.hpp"
#include "dim/polynomial.hpp"
#include "dim/substitute.hpp"

namespace shapewright {
namespace {

using Kind = Expr::Kind;

using Beats = FunctionRef<bool(Dim winner, Dim loser)>;

void insertInOrder(Dims& operands, Dim operand) {
  std::size_t at = operands.size();
  while (at > 0 && isOrderedBefore(operand, operands[at - 1])) --at;
  operands.insertAt(at, operand);
}

/// Adds `operand` to the ordered `operands`, keeping none that another makes needless.
void addOperand(Dims& operands, Dim operand, Beats beats) {
  if (std::ranges::any_of(operands, [&](Dim other) { return other == operand || beats(other, operand); })) return;
  for (std::size_t i = operands.size(); i-- > 0;) {
    if (beats(operand, operands[i])) operands.eraseAt(i);
  }
  insertInOrder(operands, operand);
}

/// The operands of one side were compared when it was made. More may be known by now, but for a long list, comparing
/// them again each time that it grows would take cubic time.
Dims mergeOperands(std::span<const Dim> a, std::span<const Dim> b, Beats beats) {
  constexpr std::size_t kMostComparedAgain = 8;
  if (b.size() > std::max(a.size(), kMostComparedAgain)) std::swap(a, b);
  Dims operands;
  for (const Dim operand : a) {
    a.size() > kMostComparedAgain ? insertInOrder(operands, operand) : addOperand(operands, operand, beats);
  }
  for (const Dim operand : b) addOperand(operands, operand, beats);
  return operands;
}

Dim chooseAmong(Kind kind, const Dims& operands) {
  return operands.size() == 1 ? operands[0] : operands.back().expr()->pool->intern(kind, operands);
}

Dim extreme(Kind kind, Dim a, Dim b) {
  if (a.isUnknown() || b.isUnknown()) return Dim::unknown();
  const auto beats = [kind](Dim winner, Dim loser) {
    return kind == Kind::Max ? provenAtLeast(winner, loser) : provenAtLeast(loser, winner);
  };
  if (beats(a, b)) return a;
  if (beats(b, a)) return b;

  const Kind opposite = kind == Kind::Max ? Kind::Min : Kind::Max;
  const auto operandsOf = [&](Dim side) {
    const Affine affine(side);
    const Expr* inner = exprOfKind(affine.base, affine.step > 0 ? kind : opposite);
    Dims operands = inner ? Dims(inner->operands) : Dims{affine.base};
    for (Dim& operand : operands) operand = operand * affine.step + affine.offset;
    return operands;
  };
  const Dims left = operandsOf(a);
  const Dims right = operandsOf(b);
  if (left.contains(Dim::unknown()) || right.contains(Dim::unknown())) return Dim::unknown();
  return chooseAmong(kind, mergeOperands(left, right, beats));
}

/// `dim` with `value` in place of `base`. It does not call `broadcast`, which calls it: that would take exponential
/// time.
Dim valueWhere(Dim dim, Dim base, Dim value) {
  return substitute(dim, [&](const Expr& part) -> std::optional<Dim> {
    if (Dim(&part) == base) return value;
    if (part.kind != Kind::Broadcast) return std::nullopt;
    Dim result = 1;
    for (const Dim operand : part.operands) {
      const Dim size = valueWhere(operand, base, value);
      if (size != 1 && result != 1 && size != result) return Dim::unknown();
      if (size != 1) result = size;
    }
    return result;
  });
}

/// Whether `other` is 1 wherever `dim` is, as min(seq, 512) is for seq. Then `dim` is their broadcast.
bool decidesBroadcast(Dim dim, Dim other) {
  if (provenEqual(other, 1) || provenDifferent(dim, 1)) return true;
  if (!dim.isFormula() || !other.isFormula() || other.expr()->kind == Kind::Symbol) return false;
  const Affine affine(dim);
  const Dim baseAtOne = exactQuotient(1 - Dim(affine.offset), affine.step);
  return valueWhere(other, affine.base, baseAtOne) == 1;
}

bool isCondition(Dim dim) {
  const Bounds bounds = boundsOf(dim);
  return bounds.low >= 0 && bounds.high <= 1;
}

/// Applies `test` to each side of a choice between two constants. Unknown if the base is no such choice.
Dim testEachChoice(const Affine& affine, Dim (*test)(Dim, Dim)) {
  const auto testAt = [&](Dim base) { return test(base * affine.step + affine.offset, 0); };
  const Expr* choice = exprOfKind(affine.base, Kind::Select);
  if (choice && choice->operands[1].isConstant() && choice->operands[2].isConstant()) {
    return select(choice->operands[0], testAt(choice->operands[1]), testAt(choice->operands[2]));
  }
  return isCondition(affine.base) ? select(affine.base, testAt(1), testAt(0)) : Dim::unknown();
}

/// Whether the term that comes first in the alphabet is negative. The order of a pool's ids would not do: the same
/// condition must take the same form in every pool.
bool leadsWithNegative(Dim formula) {
  const Polynomial polynomial(formula);
  const auto isNegative = [](const Term& term) { return term.coefficient < 0; };
  if (!isPrintable(formula) || std::ranges::none_of(polynomial.terms, isNegative)) return false;
  std::string first;
  bool result = false;
  for (const Term& term : polynomial.terms) {
    std::string spelling = text(Dim(term.monomial));
    if (!first.empty() && first < spelling) continue;
    first = std::move(spelling);
    result = isNegative(term);
  }
  return result;
}

Dim internCondition(Kind kind, Dim operand) {
  if (!operand.isFormula()) return Dim::unknown();
  const Dim condition = operand.expr()->pool->intern(kind, std::span(&operand, 1));
  const Bounds bounds = boundsOf(condition);
  return bounds.low == bounds.high ? bounds.low : condition;
}

}  // namespace

Dim min(Dim a, Dim b) {
  return a.isConstant() && b.isConstant() ? std::min(a.constant(), b.constant()) : extreme(Kind::Min, a, b);
}

Dim max(Dim a, Dim b) {
  return a.isConstant() && b.isConstant() ? std::max(a.constant(), b.constant()) : extreme(Kind::Max, a, b);
}

Dim abs(Dim a) { return max(a, -a); }

Dim broadcast(Dim a, Dim b) {
  if (a == b || b == 1) return a;
  if (a == 1) return b;
  if (a.isConstant() && b.isConstant()) return Dim::unknown();
  const bool aDecides = decidesBroadcast(a, b);
  const bool bDecides = decidesBroadcast(b, a);
  if (aDecides && bDecides) return simplerOf(a, b);
  if (aDecides || bDecides) return aDecides ? a : b;
  if (a.isUnknown() || b.isUnknown()) return Dim::unknown();
  const auto isTwin = [](Dim x, Dim y) { return provenEqual(x, y); };
  if (isTwin(a, b)) return simplerOf(a, b);

  const auto operandsOf = [](const Dim& side) {
    const Expr* inner = exprOfKind(side, Kind::Broadcast);
    return inner ? inner->operands : std::span(&side, 1);
  };
  return chooseAmong(Kind::Broadcast, mergeOperands(operandsOf(a), operandsOf(b), isTwin));
}

Dim isEqual(Dim a, Dim b) {
  if (a.isConstant() && b.isConstant()) return a == b ? 1 : 0;
  if (provenEqual(a, b)) return 1;
  if (provenDifferent(a, b)) return 0;
  const Affine difference(a - b);
  if (!difference.base.isFormula()) return Dim::unknown();
  if (const Dim chosen = testEachChoice(difference, isEqual); !chosen.isUnknown()) return chosen;
  return internCondition(Kind::IsZero, difference.base + difference.offset / difference.step);
}

Dim isAtLeast(Dim a, Dim b) {
  if (a.isConstant() && b.isConstant()) return a.constant() >= b.constant() ? 1 : 0;
  if (provenAtLeast(a, b)) return 1;
  if (provenAtLeast(b, a + 1)) return 0;
  const Affine difference(a - b);
  if (!difference.base.isFormula()) return Dim::unknown();
  if (const Dim chosen = testEachChoice(difference, isAtLeast); !chosen.isUnknown()) return chosen;
  // A condition and its opposite share one atom.
  const Dim offset = floorDiv(difference.offset, std::abs(difference.step));
  const Dim margin = (difference.step > 0 ? difference.base : -difference.base) + offset;
  if ((difference.step > 0) != leadsWithNegative(difference.base)) return internCondition(Kind::IsNonNegative, margin);
  return logicalNot(internCondition(Kind::IsNonNegative, -1 - margin));
}

Dim logicalNot(Dim condition) { return 1 - condition; }

Dim logicalAnd(Dim a, Dim b) {
  if (a == 1 || b == 1) return a == 1 ? b : a;
  return a == 0 || b == 0 || a + b == 1 ? 0 : min(a, b);
}

Dim logicalOr(Dim a, Dim b) {
  if (a == 0 || b == 0) return a == 0 ? b : a;
  return a == 1 || b == 1 || a + b == 1 ? 1 : max(a, b);
}

Dim select(Dim condition, Dim ifTrue, Dim ifFalse) {
  if (ifTrue == ifFalse) return ifTrue;
  if (condition.isUnknown()) return condition;
  const Bounds bounds = boundsOf(condition);
  if (bounds.low == bounds.high) return bounds.low != 0 ? ifTrue : ifFalse;
  if (!isCondition(condition)) return select(isEqual(condition, 0), ifFalse, ifTrue);
  if (const Affine affine(condition); affine.step == -1 && affine.offset == 1) {
    return select(affine.base, ifFalse, ifTrue);
  }
  if (ifTrue == 1 && ifFalse == 0) return condition;
  if (ifTrue == 0 && ifFalse == 1) return logicalNot(condition);

  const Dim gap = ifTrue - ifFalse;
  if (const Expr* test = exprOfKind(condition, Kind::IsZero)) {
    if (!exactQuotient(gap, test->operands[0]).isUnknown()) return ifFalse;
  }
  if (const Expr* test = exprOfKind(condition, Kind::IsNonNegative); test && gap.isFormula()) {
    const auto isTested = [&](Dim difference) {
      const Dim excess = difference - test->operands[0];
      return excess == 0 || excess == 1;
    };
    if (isTested(gap)) return max(ifTrue, ifFalse);
    if (isTested(-gap)) return min(ifTrue, ifFalse);
  }
  return condition.expr()->pool->intern(Kind::Select, Dims{condition, ifTrue, ifFalse});
}

}  // namespace shapewright
