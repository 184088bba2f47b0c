#include "dim/polynomial.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/checked.hpp"
#include "base/limits.hpp"

namespace shapewright {
namespace {

Dim monomialOf(const Dims& factors) {
  if (factors.size() <= 1) return factors.empty() ? Dim(1) : factors[0];
  return factors[0].expr()->pool->intern(Expr::Kind::Product, factors);
}

Dim multiplyMonomials(const Expr& a, const Expr& b) {
  Dims factors = factorsOf(a);
  for (const Dim factor : factorsOf(b)) {
    std::size_t at = factors.size();
    while (at > 0 && isOrderedBefore(factor, factors[at - 1])) --at;
    factors.insertAt(at, factor);
  }
  return monomialOf(factors);
}

bool removeOne(Dims& factors, Dim factor) {
  const Dim* found = std::find(factors.begin(), factors.end(), factor);
  if (found == factors.end()) return false;
  factors.eraseAt(static_cast<std::size_t>(found - factors.begin()));
  return true;
}

/// The greatest term in graded lexicographic order, which multiplication preserves.
Term leadingTerm(const Polynomial& polynomial) {
  return *std::ranges::max_element(polynomial.terms, [](const Term& a, const Term& b) {
    const Dims left = factorsOf(*a.monomial);
    const Dims right = factorsOf(*b.monomial);
    if (left.size() != right.size()) return left.size() < right.size();
    return std::ranges::lexicographical_compare(right, left, isOrderedBefore);
  });
}

/// Uses x = floor(x/2) + floor((x + 1)/2) where that leaves fewer terms, as for the two halves of a split.
Dim withHalvesJoined(const Polynomial& total) {
  constexpr std::size_t kMostTerms = 4;
  for (std::size_t i = 0; total.terms.size() > 1 && total.terms.size() <= kMostTerms && i < total.terms.size(); ++i) {
    const auto [coefficient, atom] = total.terms[i];
    if (atom->kind != Expr::Kind::FloorDiv || !atom->operands[1].isConstant() || atom->operands[1].constant() % 2 != 0)
      continue;
    const auto isAsLarge = [&](const Term& term) { return std::abs(term.coefficient) == std::abs(coefficient); };
    if (std::ranges::count_if(total.terms, isAsLarge) < 2) continue;
    const Dim whole = floorDiv(atom->operands[0], atom->operands[1].constant() / 2);
    Polynomial next(whole);
    next.add(1, 1);
    Polynomial other = total;
    other.terms.eraseAt(i);
    other.add(whole, coefficient);
    other.add(floorDiv(next.toDim(), 2), -coefficient);
    if (!other.isUnknown && other.terms.size() < total.terms.size()) return other.toDim();
  }
  return total.toDim();
}

int rankOfKnowledge(Dim dim) {
  if (dim.isConstant()) return 0;
  if (dim.isUnknown()) return 4;
  if (!isPrintable(dim)) return 3;
  return dim.expr()->mentions(SymbolKind::DataDependent) ? 2 : 1;
}

}  // namespace

std::int64_t Polynomial::multiplyAdd(std::int64_t a, std::int64_t b, std::int64_t addend) {
  std::int64_t result = 0;
  if (multiplyOverflows(a, b, result) || __builtin_add_overflow(result, addend, &result) || !Dim(result).isConstant() ||
      result == INT64_MIN) {
    isUnknown = true;
    return 1;
  }
  return result;
}

void Polynomial::addTerm(std::int64_t coefficient, std::int64_t factor, const Expr* monomial) {
  std::size_t at = terms.size();
  while (at > 0 && terms[at - 1].monomial->id >= monomial->id) --at;
  if (at == terms.size() || terms[at].monomial != monomial) terms.insertAt(at, {0, monomial});
  terms[at].coefficient = multiplyAdd(coefficient, factor, terms[at].coefficient);
  if (terms[at].coefficient == 0) terms.eraseAt(at);
}

void Polynomial::add(Dim dim, std::int64_t factor) {
  if (dim.isConstant()) {
    constant = multiplyAdd(dim.constant(), factor, constant);
  } else if (dim.isUnknown()) {
    isUnknown = true;
  } else if (const Expr* sum = exprOfKind(dim, Expr::Kind::Sum)) {
    constant = multiplyAdd(sum->operands[0].constant(), factor, constant);
    for (std::size_t i = 1; i < sum->operands.size(); i += 2) {
      addTerm(sum->operands[i].constant(), factor, sum->operands[i + 1].expr());
    }
  } else {
    addTerm(1, factor, dim.expr());
  }
}

void Polynomial::multiplyBy(std::int64_t factor) {
  constant = multiplyAdd(constant, factor, 0);
  for (Term& term : terms) term.coefficient = multiplyAdd(term.coefficient, factor, 0);
  if (factor == 0) terms.clear();
}

void Polynomial::divideBy(std::int64_t divisor) {
  constant = floorDivide(constant, divisor);
  for (Term& term : terms) term.coefficient /= divisor;
}

std::int64_t Polynomial::commonDivisor() const {
  std::int64_t divisor = 0;
  for (const Term& term : terms) divisor = std::gcd(divisor, term.coefficient);
  return divisor;
}

Dim Polynomial::toDim() const {
  if (isUnknown) return Dim::unknown();
  if (terms.empty()) return constant;
  if (constant == 0 && onlyTerm() && terms[0].coefficient == 1) return Dim(terms[0].monomial);
  SmallVector<Dim, 9> operands{constant};
  for (const Term& term : terms) {
    operands.push_back(term.coefficient);
    operands.push_back(Dim(term.monomial));
  }
  return terms[0].monomial->pool->intern(Expr::Kind::Sum, operands);
}

Affine::Affine(Dim formula) : base(formula) {
  if (!exprOfKind(formula, Expr::Kind::Sum)) return;
  Polynomial polynomial(formula);
  offset = std::exchange(polynomial.constant, 0);
  step = polynomial.commonDivisor();
  polynomial.divideBy(step);
  if (polynomial.terms.back().coefficient < 0) {
    step = -step;
    polynomial.multiplyBy(-1);
  }
  base = polynomial.toDim();
}

Dims factorsOf(const Expr& monomial) {
  return monomial.kind == Expr::Kind::Product ? Dims(monomial.operands) : Dims{Dim(&monomial)};
}

Dim commonFactor(Dim a, Dim b) {
  std::optional<Dims> common;
  for (const Dim side : {a, b}) {
    const Polynomial polynomial(side);
    if (polynomial.isUnknown || polynomial.constant != 0) return 1;
    for (const Term& term : polynomial.terms) {
      Dims factors = factorsOf(*term.monomial);
      if (!common) common = factors;
      for (std::size_t i = common->size(); i-- > 0;) {
        if (!removeOne(factors, (*common)[i])) common->eraseAt(i);
      }
    }
  }
  return common ? monomialOf(*common) : Dim(1);
}

Dim exactQuotient(Dim a, Dim b) {
  if (a.isUnknown() || b.isUnknown() || b == 0) return Dim::unknown();
  if (a == b) return 1;
  Polynomial rest(a);
  if (b.isConstant()) {
    const std::int64_t divisor = b.constant();
    if (divisor == INT64_MIN || std::gcd(rest.commonDivisor(), rest.constant) % divisor != 0) return Dim::unknown();
    rest.divideBy(std::abs(divisor));
    if (divisor < 0) rest.multiplyBy(-1);
    return rest.toDim();
  }

  const Term divisorLead = leadingTerm(Polynomial(b));
  Polynomial quotient;
  for (std::size_t step = 0; step < limits::kFormulaSize && !rest.isUnknown && !rest.terms.empty(); ++step) {
    const Term lead = leadingTerm(rest);
    Dims factors = factorsOf(*lead.monomial);
    for (const Dim factor : factorsOf(*divisorLead.monomial)) {
      if (!removeOne(factors, factor)) return Dim::unknown();
    }
    if (lead.coefficient % divisorLead.coefficient != 0) return Dim::unknown();
    const std::int64_t coefficient = lead.coefficient / divisorLead.coefficient;
    const Dim monomial = monomialOf(factors);
    quotient.add(monomial, coefficient);
    rest.add(monomial * b, -coefficient);
  }
  return rest.terms.empty() && rest.toDim() == 0 ? quotient.toDim() : Dim::unknown();
}

bool isOrderedBefore(Dim a, Dim b) {
  if (a.isConstant() || b.isConstant()) return a.isConstant() && (!b.isConstant() || a.constant() < b.constant());
  return a.expr()->id < b.expr()->id;
}

Dim simplerOf(Dim a, Dim b) {
  const int left = rankOfKnowledge(a);
  const int right = rankOfKnowledge(b);
  if (left != right) return left < right ? a : b;
  return a.isFormula() && b.expr()->size < a.expr()->size ? b : a;
}

Dim operator+(Dim a, Dim b) {
  if (a.isConstant() && b.isConstant()) {
    std::int64_t total = 0;
    return __builtin_add_overflow(a.constant(), b.constant(), &total) ? Dim::unknown() : total;
  }
  if (a == 0 || b == 0) return a == 0 ? b : a;
  Polynomial total(a);
  total.add(b, 1);
  return withHalvesJoined(total);
}

Dim operator-(Dim a, Dim b) {
  if (a.isConstant() && b.isConstant()) {
    std::int64_t difference = 0;
    return __builtin_sub_overflow(a.constant(), b.constant(), &difference) ? Dim::unknown() : difference;
  }
  if (b == 0) return a;
  Polynomial difference(a);
  difference.add(b, -1);
  return withHalvesJoined(difference);
}

Dim operator-(Dim a) { return 0 - a; }

Dim operator*(Dim a, Dim b) {
  if (a.isConstant() && b.isConstant()) {
    std::int64_t result = 0;
    return multiplyOverflows(a.constant(), b.constant(), result) ? Dim::unknown() : result;
  }
  if (a == 0 || b == 0) return 0;
  if (a == 1 || b == 1) return a == 1 ? b : a;
  const Polynomial left(a);
  const Polynomial right(b);
  if (left.isUnknown || right.isUnknown || left.terms.size() * right.terms.size() > limits::kFormulaSize) {
    return Dim::unknown();
  }
  Polynomial result;
  if (left.constant != 0) result.add(b, left.constant);
  for (const Term& x : left.terms) {
    Polynomial row;
    row.add(Dim(x.monomial), right.constant);
    for (const Term& y : right.terms) row.add(multiplyMonomials(*x.monomial, *y.monomial), y.coefficient);
    result.add(row.toDim(), x.coefficient);
  }
  return result.toDim();
}

Dim sum(std::span<const Dim> dims) {
  Polynomial total;
  for (const Dim dim : dims) {
    total.add(dim, 1);
    if (total.terms.size() > limits::kFormulaSize) return Dim::unknown();
  }
  return withHalvesJoined(total);
}

Dim product(std::span<const Dim> dims) {
  Dim constants = 1;
  Dim formulas = 1;
  for (const Dim dim : dims) {
    Dim& part = dim.isConstant() ? constants : formulas;
    part = part * dim;
  }
  return formulas * constants;
}

Dims toDims(std::span<const std::int64_t> numbers) {
  Dims dims;
  for (const std::int64_t number : numbers) dims.push_back(number);
  return dims;
}

std::optional<Ints> toInts(std::span<const Dim> dims) {
  Ints numbers;
  for (const Dim dim : dims) {
    if (!dim.isConstant()) return std::nullopt;
    numbers.push_back(dim.constant());
  }
  return numbers;
}

}  // namespace shapewright
