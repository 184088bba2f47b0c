#pragma once

#include "dim/pool.hpp"

namespace shapewright {

struct Term {
  std::int64_t coefficient;
  /// An atom, or a product of atoms.
  const Expr* monomial;
};

/// A formula opened up for arithmetic: a constant plus terms, which are ordered by id and never zero.
struct Polynomial {
  Polynomial() = default;
  explicit Polynomial(Dim dim) { add(dim, 1); }

  /// Adds `factor * dim`.
  void add(Dim dim, std::int64_t factor);
  void multiplyBy(std::int64_t factor);
  /// Divides the terms, which must be multiples of the positive `divisor`, and the constant, rounding it down.
  void divideBy(std::int64_t divisor);
  /// The greatest common divisor of the terms' coefficients; 0 if there are none.
  std::int64_t commonDivisor() const;
  /// The term, if there is exactly one.
  const Term* onlyTerm() const { return terms.size() == 1 ? terms.data() : nullptr; }
  Dim toDim() const;

  std::int64_t constant = 0;
  SmallVector<Term, 4> terms;
  /// Set by an unknown operand or by overflow. INT64_MIN counts as overflow, so that any part can be negated.
  bool isUnknown = false;

 private:
  std::int64_t multiplyAdd(std::int64_t a, std::int64_t b, std::int64_t addend);
  void addTerm(std::int64_t coefficient, std::int64_t factor, const Expr* monomial);
};

/// A formula as `step * base + offset`. Formulas that differ only in step and offset have the same base.
struct Affine {
  explicit Affine(Dim formula);

  std::int64_t step = 1;
  Dim base;
  std::int64_t offset = 0;
};

/// The atoms of a monomial.
Dims factorsOf(const Expr& monomial);

/// The largest monomial (without a coefficient) that divides every term of both; 1 if there is none.
Dim commonFactor(Dim a, Dim b);

/// `a / b` if `b` divides `a` as a polynomial, else unknown.
Dim exactQuotient(Dim a, Dim b);

/// Whether `a` should stand before `b` among the operands of a symmetric operation.
bool isOrderedBefore(Dim a, Dim b);

/// Of two dims that are equal, the one that says more or is shorter.
Dim simplerOf(Dim a, Dim b);

}  // namespace shapewright
