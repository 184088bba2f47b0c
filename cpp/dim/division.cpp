#include <bit>
#include <cmath>
#include <numeric>

#include "base/checked.hpp"
#include "dim/polynomial.hpp"

namespace shapewright {
namespace {

/// `floor((term + rest) / divisor)` in a flatter form, or unknown if there is none. `rest` is constant.
Dim flattenNested(const Term& term, std::int64_t rest, std::int64_t divisor) {
  const Expr& inner = *term.monomial;
  if (inner.kind == Expr::Kind::FloorDiv && term.coefficient == 1 && inner.operands[1].isConstant()) {
    return floorDiv(inner.operands[0] + rest * inner.operands[1], inner.operands[1] * divisor);
  }
  if (inner.kind != Expr::Kind::Min && inner.kind != Expr::Kind::Max) return Dim::unknown();
  const auto combine = inner.kind == Expr::Kind::Min ? min : max;
  std::optional<Dim> result;
  for (const Dim operand : inner.operands) {
    const Dim part = floorDiv(operand * term.coefficient + rest, divisor);
    result = result ? combine(*result, part) : part;
  }
  return *result;
}

/// The canonical form keeps under the floor only the terms that do not divide, and a constant in [0, divisor).
Dim floorDivByPositive(Dim numerator, std::int64_t divisor) {
  Polynomial inside(numerator);
  if (inside.isUnknown) return Dim::unknown();
  Polynomial outside(floorDivide(inside.constant, divisor));
  inside.constant = floorModulo(inside.constant, divisor);
  bool hasPositiveTerm = false;
  for (std::size_t i = inside.terms.size(); i-- > 0;) {
    const Term term = inside.terms[i];
    if (term.coefficient % divisor == 0) {
      outside.add(Dim(term.monomial), term.coefficient / divisor);
      inside.terms.eraseAt(i);
    } else if (term.coefficient > 0) {
      hasPositiveTerm = true;
    }
  }
  if (inside.terms.empty()) return outside.toDim();

  const std::int64_t common = std::gcd(inside.commonDivisor(), divisor);
  inside.divideBy(common);
  divisor /= common;
  if (!hasPositiveTerm) return outside.toDim() - floorDiv(divisor - 1 - inside.toDim(), divisor);

  Dim quotient = inside.onlyTerm() ? flattenNested(inside.terms[0], inside.constant, divisor) : Dim::unknown();
  if (quotient.isUnknown()) {
    quotient = inside.terms[0].monomial->pool->intern(Expr::Kind::FloorDiv, Dims{inside.toDim(), divisor});
    if (const Bounds bounds = boundsOf(quotient); bounds.low == bounds.high) quotient = bounds.low;
  }
  outside.add(quotient, 1);
  return outside.toDim();
}

Dim floorDivByFormula(Dim numerator, Dim denominator) {
  if (const Dim exact = exactQuotient(numerator, denominator); !exact.isUnknown()) return exact;
  const Polynomial top(numerator);
  const Polynomial bottom(denominator);
  const std::int64_t coefficients =
      std::gcd(std::gcd(top.commonDivisor(), top.constant), std::gcd(bottom.commonDivisor(), bottom.constant));
  const Dim common = commonFactor(numerator, denominator) * coefficients;
  if (common != 1) return floorDiv(exactQuotient(numerator, common), exactQuotient(denominator, common));

  // A shared factor that is itself a sum, as in (a + b) / (2*a + 2*b).
  const Affine divisor(denominator);
  if (divisor.offset == 0 && divisor.step != 1) {
    const Dim reduced = exactQuotient(numerator, divisor.base);
    if (!reduced.isUnknown()) return floorDiv(reduced, divisor.step);
  }
  return denominator.expr()->pool->intern(Expr::Kind::FloorDiv, Dims{numerator, denominator});
}

float quotientAsFloat(Dim numerator, Dim denominator) {
  return static_cast<float>(numerator.constant()) / static_cast<float>(denominator.constant());
}

}  // namespace

Dim floorDiv(Dim a, Dim b) {
  if (b == 1) return a;
  if (a.isUnknown() || b.isUnknown() || b == 0) return Dim::unknown();
  if (!b.isConstant()) return floorDivByFormula(a, b);
  if (b.constant() < 0) return floorDiv(-a, -b);
  return a.isConstant() ? floorDivide(a.constant(), b.constant()) : floorDivByPositive(a, b.constant());
}

Dim ceilDiv(Dim a, Dim b) {
  if (b == 1) return a;
  return a.isFormula() && b.isConstant() && b.constant() > 0 ? floorDiv(a + (b - 1), b) : -floorDiv(-a, b);
}

Dim truncDiv(Dim a, Dim b) {
  const Bounds divisor = boundsOf(b);
  if (divisor.low < 0) return divisor.high <= 0 ? -truncDiv(a, -b) : Dim::unknown();
  const Bounds dividend = boundsOf(a);
  if (dividend.low >= 0) return floorDiv(a, b);
  if (dividend.high <= 0) return ceilDiv(a, b);
  if (dividend.low > -divisor.low) return max(floorDiv(a, b), 0);
  return select(isAtLeast(a, 0), floorDiv(a, b), ceilDiv(a, b));
}

Dim floorMod(Dim a, Dim b) { return a - b * floorDiv(a, b); }

Dim scale(Dim size, Dim numerator, Dim denominator) {
  if (size.isUnknown() || numerator.isUnknown() || denominator.isUnknown() || denominator == 0) return Dim::unknown();
  if (const Dim whole = exactQuotient(numerator, denominator); !whole.isUnknown()) return size * whole;
  if (!numerator.isConstant() || !denominator.isConstant()) {
    const Expr* formula = numerator.isFormula() ? numerator.expr() : denominator.expr();
    return formula->pool->intern(Expr::Kind::Scale, Dims{size, numerator, denominator});
  }

  const float factor = quotientAsFloat(numerator, denominator);
  if (size.isConstant()) {
    const float scaled = std::floor(static_cast<float>(size.constant()) * factor);
    return std::abs(scaled) < 0x1p62F ? Dim(static_cast<std::int64_t>(scaled)) : Dim::unknown();
  }

  // Find the simplest fraction that rounds to the same float, so that 0.7f reads as 7 over 10.
  constexpr std::int64_t kLargestDenominator = 4096;
  constexpr std::int64_t kLargestExactNumerator = 64;
  for (std::int64_t bottom = 1; bottom <= kLargestDenominator && std::abs(factor) < 0x1p20F; ++bottom) {
    const auto top = static_cast<std::int64_t>(std::nearbyint(double{factor} * static_cast<double>(bottom)));
    if (quotientAsFloat(top, bottom) != factor) continue;
    const bool isExact = std::has_single_bit(static_cast<std::uint64_t>(bottom));
    if (isExact && std::abs(top) <= kLargestExactNumerator) return floorDiv(size * top, bottom);
    numerator = top;
    denominator = bottom;
    break;
  }
  return size.expr()->pool->intern(Expr::Kind::Scale, Dims{size, numerator, denominator});
}

}  // namespace shapewright
