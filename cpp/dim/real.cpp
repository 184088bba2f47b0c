#include "dim/real.hpp"

#include <bit>
#include <cmath>

#include "dim/polynomial.hpp"

namespace shapewright::real {
namespace {

/// `factor * (numerator / denominator) + offset`, rounded after each step. A constant has the factor 1, no offset,
/// and a power of two below. At most one of factor and offset is in use, and a factor is only ever float32.
struct Parts {
  explicit Parts(Dim value) : numerator(value) {
    const Expr* expr = exprOfKind(value, Expr::Kind::Real);
    if (!expr) return;
    factor = expr->operands[0];
    numerator = expr->operands[1];
    denominator = expr->operands[2];
    offset = expr->operands[3];
  }

  bool isQuotient() const { return factor == 1 && offset == 0; }

  /// Whether no rounding has happened, for sizes that a float holds with room to spare.
  bool isExact() const {
    constexpr std::int64_t kSmall = 64;
    if (!isQuotient() || denominator == 1) return isQuotient();
    const Affine top(numerator);
    const std::int64_t largest = numerator.isConstant() ? std::abs(numerator.constant()) : std::abs(top.step);
    return denominator.isConstant() && denominator.constant() <= kSmall && largest <= kSmall &&
           std::has_single_bit(static_cast<std::uint64_t>(denominator.constant()));
  }

  Dim factor = 1;
  Dim numerator;
  Dim denominator = 1;
  Dim offset = 0;
};

Dim make(Dim factor, Dim numerator, Dim denominator, Dim offset, DimPool& pool) {
  if (const Dim whole = exactQuotient(numerator, denominator); !whole.isUnknown()) return factor * whole + offset;
  return denominator == 0 ? Dim::unknown()
                          : pool.intern(Expr::Kind::Real, Dims{factor, numerator, denominator, offset});
}

/// A float32 from 2^-23 up is a whole number of these units, so a rounded result can be an operand again.
constexpr std::int64_t kUnitsInOne = std::int64_t{1} << 46;

Dim toUnits(const Parts& parts) {
  if (parts.offset != 0) return Dim::unknown();
  if (parts.factor == 1 && parts.denominator == kUnitsInOne) return parts.numerator;
  if (parts.factor == 1) return scale(kUnitsInOne, parts.numerator, parts.denominator);
  return scale(parts.factor * kUnitsInOne, parts.numerator, parts.denominator);
}

Dim fromUnits(Dim units, DimPool& pool) { return units.isUnknown() ? units : make(1, units, kUnitsInOne, 0, pool); }

Dim rounded(double value, Precision precision, DimPool& pool) {
  if (std::abs(value) >= 0x1p62) return Dim::unknown();
  return constant(precision == Precision::Single ? static_cast<float>(value) : value, pool);
}

}  // namespace

Dim constant(double value, DimPool& pool) {
  if (!(std::abs(value) < 0x1p62)) return Dim::unknown();
  std::int64_t denominator = 1;
  while (value != std::floor(value)) {
    if (denominator == std::int64_t{1} << 62) return Dim::unknown();
    value *= 2;
    denominator *= 2;
  }
  const auto numerator = static_cast<std::int64_t>(value);
  return denominator == 1 ? Dim(numerator) : pool.intern(Expr::Kind::Real, Dims{1, numerator, denominator, 0});
}

std::optional<double> toDouble(Dim value) {
  const Parts parts(value);
  if (!parts.isQuotient() || !parts.numerator.isConstant() || !parts.denominator.isConstant()) return std::nullopt;
  return static_cast<double>(parts.numerator.constant()) / static_cast<double>(parts.denominator.constant());
}

bool isWhole(Dim value) { return !value.isUnknown() && !exprOfKind(value, Expr::Kind::Real); }

Dim negate(Dim a) {
  if (!exprOfKind(a, Expr::Kind::Real)) return -a;
  const Parts parts(a);
  return make(parts.factor, -parts.numerator, parts.denominator, -parts.offset, *a.expr()->pool);
}

// A double holds more than twice a float's digits, so rounding a double result again gives the float result.
Dim add(Dim a, Dim b, Precision precision, DimPool& pool) {
  if (const auto x = toDouble(a), y = toDouble(b); x && y) return rounded(*x + *y, precision, pool);
  const Parts x(isWhole(a) ? b : a);
  const Parts y(isWhole(a) ? a : b);
  if (x.isExact() && y.isExact()) {
    const Dim denominator = max(x.denominator, y.denominator);
    const Dim numerator =
        x.numerator * floorDiv(denominator, x.denominator) + y.numerator * floorDiv(denominator, y.denominator);
    return make(1, numerator, denominator, 0, pool);
  }
  // Adding a whole number to a quotient of sizes cannot carry it across another whole number.
  const bool isQuotientOfSizes =
      x.factor == 1 && x.denominator != kUnitsInOne && (x.numerator.isFormula() || x.denominator.isFormula());
  if (isQuotientOfSizes && y.denominator == 1) return make(1, x.numerator, x.denominator, x.offset + y.numerator, pool);
  if (precision != Precision::Single) return Dim::unknown();
  return fromUnits(scale(kUnitsInOne, toUnits(x) + toUnits(y), kUnitsInOne), pool);
}

Dim multiply(Dim a, Dim b, Precision precision, DimPool& pool) {
  if (const auto x = toDouble(a), y = toDouble(b); x && y) return rounded(*x * *y, precision, pool);
  if (a.isUnknown() || b.isUnknown()) return Dim::unknown();
  if (a == 1 || b == 1) return a == 1 ? b : a;
  const Parts x(isWhole(a) ? b : a);
  const Parts y(isWhole(a) ? a : b);
  if (x.isExact() && y.isExact()) return make(1, x.numerator * y.numerator, x.denominator * y.denominator, 0, pool);
  if (precision != Precision::Single || y.denominator != 1) return Dim::unknown();
  if (!x.isQuotient()) return make(y.numerator, toUnits(x), kUnitsInOne, 0, pool);
  return make(y.numerator, x.numerator, x.denominator, 0, pool);
}

Dim divide(Dim a, Dim b, Precision precision, DimPool& pool) {
  if (b == 0) return Dim::unknown();
  if (const auto x = toDouble(a), y = toDouble(b); x && y) return rounded(*x / *y, precision, pool);
  const Parts x(a);
  const Parts y(b);
  if (x.isExact() && y.isExact()) return make(1, x.numerator * y.denominator, x.denominator * y.numerator, 0, pool);
  return precision == Precision::Single ? fromUnits(scale(kUnitsInOne, toUnits(x), toUnits(y)), pool) : Dim::unknown();
}

Dim choose(Dim (*minOrMax)(Dim, Dim), Dim a, Dim b, Precision precision, DimPool& pool) {
  return precision == Precision::Single ? fromUnits(minOrMax(toUnits(Parts(a)), toUnits(Parts(b))), pool)
                                        : Dim::unknown();
}

Dim convert(Dim a, Precision precision, DimPool& pool) {
  if (const auto value = toDouble(a)) return rounded(*value, precision, pool);
  return Parts(a).isExact() ? a : Dim::unknown();
}

Dim floor(Dim a) {
  const Parts parts(a);
  if (parts.factor != 1) return scale(parts.factor, parts.numerator, parts.denominator);
  return floorDiv(parts.numerator, parts.denominator) + parts.offset;
}

Dim ceil(Dim a) { return -floor(negate(a)); }

Dim truncate(Dim a) {
  const Parts parts(a);
  if (parts.factor == 1) return truncDiv(parts.numerator + parts.offset * parts.denominator, parts.denominator);
  const Dim below = floor(a);
  return select(isAtLeast(below, 0), below, ceil(a));
}

// Doubling a float is exact, so twice the number tells on which side of a half it lies.
Dim round(Dim a) {
  if (!exprOfKind(a, Expr::Kind::Real)) return a;
  DimPool& pool = *a.expr()->pool;
  if (const auto value = toDouble(a)) return constant(std::nearbyint(*value), pool);
  const Parts parts(a);
  const Dim twice = parts.factor != 1 ? make(parts.factor * 2, parts.numerator, parts.denominator, 0, pool)
                                      : make(1, parts.numerator * 2, parts.denominator, parts.offset * 2, pool);
  const Dim halvesUp = floorDiv(floor(twice) + 1, 2);
  const Dim halvesDown = floorDiv(ceil(twice), 2);
  // The two differ only at a half, and then by 1.
  return max(halvesDown, floorDiv(halvesUp, 2) * 2);
}

}  // namespace shapewright::real
