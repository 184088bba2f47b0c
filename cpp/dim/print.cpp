// Prints a formula so that it depends only on the formula, not on the order in which its pool met the symbols.
#include <algorithm>
#include <tuple>

#include "base/text.hpp"
#include "dim/parse.hpp"
#include "dim/polynomial.hpp"

namespace shapewright {
namespace {

using Kind = Expr::Kind;

/// How tightly a piece of text binds, which decides where it needs brackets.
enum class Binding { Comparison, Sum, Product, Atom };

struct Printed {
  std::string text;
  Binding binding = Binding::Atom;

  std::string within(Binding least) const { return binding >= least ? text : "(" + text + ")"; }
};

Printed print(Dim dim);

/// Names first, then calls and brackets; alphabetically within each.
void insertSorted(std::vector<std::string>& texts, std::string item) {
  const auto key = [](const std::string& piece) {
    const std::string_view afterCoefficient = std::string_view(piece).substr(piece.find_first_not_of("0123456789*"));
    return std::tuple(piece.contains('('), afterCoefficient, std::string_view(piece));
  };
  auto at = texts.begin();
  while (at != texts.end() && key(*at) < key(item)) ++at;
  texts.insert(at, std::move(item));
}

std::string joined(const std::vector<std::string>& texts, const char* separator) {
  std::string out;
  for (const std::string& piece : texts) out += (out.empty() ? "" : separator) + piece;
  return out;
}

Printed printQuotient(Dim numerator, Dim denominator) {
  return {
      text("floor(", print(numerator).within(Binding::Product), '/', print(denominator).within(Binding::Atom), ')')};
}

Printed printProduct(const Dims& factors) {
  std::vector<std::string> texts;
  Dim coefficient = 1;
  for (const Dim factor : factors) {
    if (factor.isConstant()) {
      coefficient = coefficient * factor;
    } else {
      insertSorted(texts, print(factor).within(Binding::Atom));
    }
  }
  if (coefficient != 1) texts.insert(texts.begin(), text(coefficient));
  return {joined(texts, "*"), Binding::Product};
}

/// Splits off one factor of the form `atom + constant`, or gives unknown.
Dim linearFactorOf(Dim dim) {
  const Polynomial polynomial(dim);
  for (const Term& candidate : polynomial.terms) {
    for (const Dim atom : factorsOf(*candidate.monomial)) {
      Polynomial with;
      for (const Term& term : polynomial.terms) {
        if (factorsOf(*term.monomial).contains(atom)) with.add(Dim(term.monomial), term.coefficient);
      }
      const Dim offset = exactQuotient(dim - with.toDim(), exactQuotient(with.toDim(), atom));
      if (offset.isConstant()) return atom + offset;
    }
  }
  return Dim::unknown();
}

/// Undoes the expansion of a product such as (h - 1)*(w - 1).
Dims factorise(Dim dim) {
  Dims factors;
  while (dim.isFormula()) {
    const Dim factor = linearFactorOf(dim);
    const Dim rest = exactQuotient(dim, factor);
    if (rest.isUnknown()) break;
    factors.push_back(factor);
    dim = rest;
  }
  const Polynomial rest(dim);
  const Dim content = rest.constant % std::max<std::int64_t>(rest.commonDivisor(), 1) == 0 ? rest.commonDivisor() : 1;
  if (dim.isFormula()) factors.push_back(content);
  factors.push_back(dim.isFormula() ? exactQuotient(dim, content) : dim);
  return factors;
}

Printed printComparison(Dim difference, bool isEquality, bool isNegated) {
  Polynomial left;
  Polynomial right;
  const Polynomial all(difference);
  for (const Term& term : all.terms) {
    (term.coefficient > 0 ? left : right).add(Dim(term.monomial), std::abs(term.coefficient));
  }
  // The side that holds the constant comes second; between two symbolic sides, the alphabet decides.
  // Each side is printed only once, or nested comparisons would take exponential time.
  Printed first = print(left.toDim());
  Printed second = print(right.toDim());
  const bool swaps = !right.terms.empty() && (left.terms.empty() || second.text < first.text);
  if (swaps) std::swap(first, second);
  const std::int64_t constant = swaps ? all.constant : -all.constant;
  if ((swaps ? left : right).terms.empty()) {
    second = print(constant);
  } else if (constant != 0) {
    second = {text(second.within(Binding::Sum), constant > 0 ? " + " : " - ", std::abs(constant)), Binding::Sum};
  }
  const char* inequality = swaps ? (isNegated ? " > " : " <= ") : (isNegated ? " < " : " >= ");
  const char* relation = isEquality ? (isNegated ? " != " : " == ") : inequality;
  return {first.within(Binding::Sum) + relation + second.within(Binding::Sum), Binding::Comparison};
}

/// The shorter spellings of one term and a constant.
std::optional<Printed> printFolded(const Term& term, std::int64_t constant) {
  const Expr& atom = *term.monomial;
  if ((atom.kind == Kind::IsZero || atom.kind == Kind::IsNonNegative) && term.coefficient == -1 && constant == 1) {
    return printComparison(atom.operands[0], atom.kind == Kind::IsZero, true);
  }
  if (atom.kind != Kind::FloorDiv || term.coefficient != 1 || !atom.operands[1].isConstant()) return std::nullopt;
  const Dim numerator = atom.operands[0] + constant * atom.operands[1];
  if (Polynomial(atom.operands[0]).constant == 0 || numerator.isUnknown()) return std::nullopt;
  return printQuotient(numerator, atom.operands[1]);
}

Printed printSum(Dim dim) {
  constexpr std::size_t kMostTermsToFactorise = 16;
  const Polynomial polynomial(dim);
  const std::int64_t constant = polynomial.constant;
  if (const Term* term = polynomial.onlyTerm()) {
    if (auto folded = printFolded(*term, constant)) return *folded;
  } else if (polynomial.terms.size() <= kMostTermsToFactorise &&
             std::ranges::any_of(polynomial.terms, [](const Term& t) { return t.monomial->kind == Kind::Product; })) {
    const Dims factors = factorise(dim);
    if (std::ranges::count_if(factors, &Dim::isFormula) > 1) return printProduct(factors);
  }

  std::vector<std::string> added;
  std::vector<std::string> subtracted;
  for (const Term& term : polynomial.terms) {
    Dims factors = factorsOf(*term.monomial);
    factors.push_back(std::abs(term.coefficient));
    insertSorted(term.coefficient > 0 ? added : subtracted, printProduct(factors).text);
  }
  const bool constantLeads = added.empty() && constant > 0;
  std::string out = constantLeads ? text(constant) : joined(added, " + ");
  if (!subtracted.empty()) out += (out.empty() ? "-" : " - ") + joined(subtracted, " - ");
  if (constant != 0 && !constantLeads) out += text(constant > 0 ? " + " : " - ", std::abs(constant));
  return {out, constant == 0 && polynomial.onlyTerm() && subtracted.empty() ? Binding::Product : Binding::Sum};
}

Printed printCall(const char* name, std::span<const Dim> operands, bool isSymmetric) {
  std::vector<std::string> texts;
  for (const Dim operand : operands) {
    if (!isSymmetric) texts.push_back(print(operand).text);
    if (isSymmetric && operand.isFormula()) insertSorted(texts, print(operand).text);
  }
  if (isSymmetric && operands[0].isConstant()) texts.push_back(text(operands[0]));
  return {text(name, '(', joined(texts, ", "), ')')};
}

Printed print(Dim dim) {
  if (dim.isConstant()) return {text(dim.constant()), dim.constant() < 0 ? Binding::Product : Binding::Atom};
  if (dim.isUnknown()) return {"?"};
  const Expr& expr = *dim.expr();
  switch (expr.kind) {
    case Kind::Symbol: return {isPlainName(expr.name) ? std::string(expr.name) : text(Quoted{expr.name})};
    case Kind::Sum: return printSum(dim);
    case Kind::Product: return printProduct(expr.operands);
    case Kind::FloorDiv: return printQuotient(expr.operands[0], expr.operands[1]);
    case Kind::Min: return printCall("min", expr.operands, true);
    case Kind::Max: return printCall("max", expr.operands, true);
    case Kind::Broadcast: return printCall("broadcast", expr.operands, true);
    case Kind::Scale: return printCall("scale", expr.operands, false);
    case Kind::Select: return printCall("if", expr.operands, false);
    case Kind::IsZero:
    case Kind::IsNonNegative: return printComparison(expr.operands[0], expr.kind == Kind::IsZero, false);
    case Kind::Real: break;
  }
  return {"?"};
}

}  // namespace

bool isPrintable(Dim dim) {
  const Expr* expr = dim.expr();
  if (!expr) return dim.isConstant();
  return expr->kind != Kind::Real && !expr->mentions(SymbolKind::Hidden) && !expr->mentions(SymbolKind::Iteration);
}

void appendText(std::string& out, Dim dim) {
  if (dim.isConstant()) return appendText(out, dim.constant());
  out += isPrintable(dim) ? print(dim).text : "?";
}

}  // namespace shapewright
