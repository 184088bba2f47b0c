#include "dim/bounds.hpp"

#include <algorithm>
#include <utility>

#include "base/checked.hpp"
#include "dim/polynomial.hpp"

namespace shapewright {
namespace {

using Kind = Expr::Kind;

constexpr std::int64_t kBelowAll = INT64_MIN;
constexpr std::int64_t kAboveAll = INT64_MAX;
/// A finite bound stays this small, so that two of them can be added or negated freely.
constexpr std::int64_t kLargestBound = std::int64_t{1} << 61;

bool isInfinite(std::int64_t bound) { return bound == kBelowAll || bound == kAboveAll; }

Bounds widened(Bounds bounds) {
  return {bounds.low < -kLargestBound ? kBelowAll : std::min(bounds.low, kLargestBound),
          bounds.high > kLargestBound ? kAboveAll : std::max(bounds.high, -kLargestBound)};
}

Bounds exactly(std::int64_t value) { return widened({value, value}); }
Bounds intersect(Bounds a, Bounds b) { return {std::max(a.low, b.low), std::min(a.high, b.high)}; }
Bounds hull(Bounds a, Bounds b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }

Bounds add(Bounds a, Bounds b) {
  return widened({a.low == kBelowAll || b.low == kBelowAll ? kBelowAll : a.low + b.low,
                  a.high == kAboveAll || b.high == kAboveAll ? kAboveAll : a.high + b.high});
}

std::int64_t saturatingProduct(std::int64_t a, std::int64_t b) {
  std::int64_t result = 0;
  if (a == 0 || b == 0) return 0;
  if (!isInfinite(a) && !isInfinite(b) && !multiplyOverflows(a, b, result)) return result;
  return (a < 0) == (b < 0) ? kAboveAll : kBelowAll;
}

Bounds multiply(Bounds a, Bounds b) {
  const auto [low, high] = std::minmax({saturatingProduct(a.low, b.low), saturatingProduct(a.low, b.high),
                                        saturatingProduct(a.high, b.low), saturatingProduct(a.high, b.high)});
  return widened({low, high});
}

std::int64_t roundedDown(std::int64_t bound, std::int64_t divisor) {
  return isInfinite(bound) ? bound : floorDivide(bound, divisor);
}
std::int64_t roundedUp(std::int64_t bound, std::int64_t divisor) {
  return isInfinite(bound) ? bound : -floorDivide(-bound, divisor);
}

Bounds termwiseBounds(const Polynomial& polynomial) {
  if (polynomial.isUnknown) return {};
  Bounds total = exactly(polynomial.constant);
  for (const Term& term : polynomial.terms) {
    total = add(total, multiply(exactly(term.coefficient), boundsOf(Dim(term.monomial))));
  }
  return total;
}

bool canOpen(const Expr& atom) {
  if (atom.kind == Kind::FloorDiv) return atom.operands[1].isConstant();
  return atom.kind == Kind::Min || atom.kind == Kind::Max || atom.kind == Kind::Broadcast || atom.kind == Kind::Select;
}

/// Bounds of a sum whose terms may cancel, such as h - 7*floor(h/7), which term by term could be anything.
/// It replaces the newest atom with what that is made of, and looks again.
Bounds cancellingBounds(const Polynomial& polynomial, int& budget) {
  const Bounds termwise = termwiseBounds(polynomial);
  const auto positive = std::ranges::count_if(polynomial.terms, [](const Term& term) { return term.coefficient > 0; });
  if (positive == 0 || std::cmp_equal(positive, polynomial.terms.size()) || --budget < 0) return termwise;
  std::size_t at = polynomial.terms.size();
  while (at > 0 && !canOpen(*polynomial.terms[at - 1].monomial)) --at;
  if (at == 0) return termwise;

  const auto [coefficient, atom] = polynomial.terms[at - 1];
  Polynomial rest = polynomial;
  rest.terms.eraseAt(at - 1);
  if (atom->kind == Kind::FloorDiv) {
    // d*floor(n/d) is n less a remainder.
    const std::int64_t divisor = atom->operands[1].constant();
    rest.multiplyBy(divisor);
    rest.add(atom->operands[0], coefficient);
    const Bounds remainder = multiply(exactly(-coefficient), widened({0, divisor - 1}));
    const Bounds scaled = add(cancellingBounds(rest, budget), remainder);
    return intersect(termwise, {roundedUp(scaled.low, divisor), roundedDown(scaled.high, divisor)});
  }

  // The atom is one of its operands. A min or max is also on one side of all of them.
  Bounds any{kAboveAll, kBelowAll};
  Bounds all;
  for (const Dim operand : atom->operands.subspan(atom->kind == Kind::Select ? 1 : 0)) {
    Polynomial choice = rest;
    choice.add(operand, coefficient);
    const Bounds bounds = cancellingBounds(choice, budget);
    any = hull(any, bounds);
    all = intersect(all, bounds);
  }
  if (atom->kind == (coefficient > 0 ? Kind::Min : Kind::Max)) any.high = all.high;
  if (atom->kind == (coefficient > 0 ? Kind::Max : Kind::Min)) any.low = all.low;
  return intersect(termwise, any);
}

Bounds sumBounds(Dim sum) {
  const Polynomial polynomial(sum);
  if (polynomial.onlyTerm()) return termwiseBounds(polynomial);
  // What is known or assumed of a sum is kept on its base.
  const Affine affine(sum);
  if (affine.base != sum) return add(multiply(exactly(affine.step), boundsOf(affine.base)), exactly(affine.offset));
  int budget = 32;
  return cancellingBounds(polynomial, budget);
}

Bounds quotientBounds(Bounds numerator, Bounds denominator) {
  if (denominator.low < 0) return {};
  const std::int64_t least = std::max<std::int64_t>(denominator.low, 1);
  const std::int64_t most = std::max(denominator.high, least);
  return {roundedDown(numerator.low, numerator.low < 0 ? least : most),
          roundedDown(numerator.high, numerator.high < 0 ? most : least)};
}

Bounds conditionBounds(bool canBeTrue, bool canBeFalse) { return {canBeFalse ? 0 : 1, canBeTrue ? 1 : 0}; }

Bounds derivedBounds(const Expr& expr) {
  if (expr.kind == Kind::Symbol || expr.kind == Kind::Real) return {};
  if (expr.kind == Kind::Sum) return sumBounds(Dim(&expr));
  const auto operand = [&](std::size_t i) { return widened(boundsOf(expr.operands[i])); };
  Bounds result = operand(0);
  switch (expr.kind) {
    case Kind::FloorDiv: return quotientBounds(result, operand(1));
    case Kind::Scale: return std::min({result.low, operand(1).low, operand(2).low}) >= 0 ? Bounds::size() : Bounds{};
    case Kind::IsZero: return conditionBounds(result.low <= 0 && result.high >= 0, result != Bounds{0, 0});
    case Kind::IsNonNegative: return conditionBounds(result.high >= 0, result.low < 0);
    case Kind::Select: return hull(operand(1), operand(2));
    default: break;
  }
  for (std::size_t i = 1; i < expr.operands.size(); ++i) {
    const Bounds next = operand(i);
    switch (expr.kind) {
      case Kind::Product: result = multiply(result, next); break;
      case Kind::Min: result = {std::min(result.low, next.low), std::min(result.high, next.high)}; break;
      case Kind::Max: result = {std::max(result.low, next.low), std::max(result.high, next.high)}; break;
      default: result = hull(result, next);
    }
  }
  return result;
}

void assumeOfOperands(const Expr& expr, Bounds bounds) {
  const Dim first = expr.operands.front();
  const Dim last = expr.operands.back();
  const auto assumeOfEach = [&](Bounds each) {
    for (const Dim operand : expr.operands) assumeBounds(operand, each);
  };
  const bool isPairWithConstant = expr.operands.size() == 2 && first.isConstant();
  switch (expr.kind) {
    case Kind::FloorDiv:
      if (!last.isConstant()) return;
      return assumeBounds(first, add(multiply(bounds, exactly(last.constant())), widened({0, last.constant() - 1})));
    case Kind::Product:
      if (bounds.low < 1 || !std::ranges::all_of(expr.operands, [](Dim dim) { return boundsOf(dim).low >= 0; })) return;
      return assumeOfEach({1, bounds.high});
    case Kind::Min:
      if (isPairWithConstant && bounds.high < first.constant()) assumeBounds(last, bounds);
      return assumeOfEach({bounds.low, kAboveAll});
    case Kind::Max:
      if (isPairWithConstant && bounds.low > first.constant()) assumeBounds(last, bounds);
      return assumeOfEach({kBelowAll, bounds.high});
    case Kind::IsNonNegative: return assumeBounds(first, bounds.low == 1 ? Bounds::size() : Bounds{kBelowAll, -1});
    case Kind::IsZero:
      if (bounds.low == 1) return assumeBounds(first, {0, 0});
      if (boundsOf(first).low == 0) return assumeBounds(first, {1, kAboveAll});
      if (boundsOf(first).high == 0) assumeBounds(first, {kBelowAll, -1});
      return;
    default: return;
  }
}

}  // namespace

Bounds boundsOf(Dim dim) {
  if (dim.isConstant()) return {dim.constant(), dim.constant()};
  const Expr* expr = dim.expr();
  if (!expr) return {};
  if (expr->boundsEpoch != expr->pool->epoch()) {
    const Bounds derived = derivedBounds(*expr);
    expr->bounds = widened(intersect(derived, expr->assumed));
    // Assumptions that contradict each other mark code that never runs; any answer will do there but an empty one.
    if (expr->bounds.low > expr->bounds.high) expr->bounds = widened(expr->assumed);
    expr->boundsEpoch = expr->pool->epoch();
  }
  return expr->bounds;
}

void assumeBounds(Dim dim, Bounds bounds) {
  if (!dim.isFormula()) return;
  const Affine affine(dim);
  if (!affine.base.isFormula() || std::abs(affine.step) > kLargestBound) return;
  const Bounds stepped = multiply(add(widened(bounds), exactly(-affine.offset)), exactly(affine.step < 0 ? -1 : 1));
  const std::int64_t step = std::abs(affine.step);

  const Expr& base = *affine.base.expr();
  const Bounds before = boundsOf(affine.base);
  const Bounds after = intersect(before, {roundedUp(stepped.low, step), roundedDown(stepped.high, step)});
  if (after == before || after.low > after.high) return;
  base.pool->assume(base, after);
  if (!base.operands.empty()) assumeOfOperands(base, after);
}

bool provenEqual(Dim a, Dim b) {
  if (a.isUnknown() || b.isUnknown()) return false;
  if (a == b) return true;
  if (a.isConstant() || b.isConstant()) return boundsOf(a) == boundsOf(b);
  return boundsOf(a - b) == Bounds{0, 0};
}

bool provenAtLeast(Dim a, Dim b) {
  if (a.isUnknown() || b.isUnknown()) return false;
  if (a == b || boundsOf(a).low >= boundsOf(b).high) return true;
  return a.isFormula() && b.isFormula() && boundsOf(a - b).low >= 0;
}

bool provenDifferent(Dim a, Dim b) {
  if (a.isUnknown() || b.isUnknown() || a == b) return false;
  const Bounds overlap = intersect(boundsOf(a), boundsOf(b));
  if (overlap.low > overlap.high) return true;
  if (!exprOfKind(a, Kind::Sum) && !exprOfKind(b, Kind::Sum) && (a.isConstant() || b.isConstant())) return false;
  const Dim difference = a - b;
  const Bounds bounds = boundsOf(difference);
  if (bounds.low > 0 || bounds.high < 0) return true;
  const Affine affine(difference);
  return affine.offset % affine.step != 0;
}

}  // namespace shapewright
