// The constraints on one symbol are not reasoned about but tried: a dozen floor divisions that must agree come down
// to a pattern of remainders, which is easy to see in the verdicts and hard to see in the formulas.
#include "questions/requirements.hpp"

#include <algorithm>
#include <utility>

#include "dim/polynomial.hpp"
#include "questions/check.hpp"
#include "questions/size_sets.hpp"

namespace shapewright {
namespace {

using ConstraintList = SizeTrial::ConstraintList;
using Relation = Constraint::Relation;

constexpr std::size_t kSizesTried = 4096;
/// A constraint whose verdict changes this often in the sizes tried is a pattern, not a range.
constexpr std::size_t kChangesOfAPattern = 6;

std::string alternativesOf(Dim condition) {
  const Expr* any = exprOfKind(condition, Expr::Kind::Max);
  if (!any) return text(condition);
  std::string words;
  for (const Dim operand : any->operands) words += text(words.empty() ? "one of " : ", ", operand);
  return words;
}

/// The same constraint without the terms that both of its sides have, where those do not matter.
Constraint withoutSharedTerms(Constraint constraint) {
  const Relation relation = constraint.relation;
  if (relation != Relation::Equal && relation != Relation::AtLeast && relation != Relation::AtMost) return constraint;
  Dim shared = 0;
  const Polynomial right(constraint.right);
  for (const Polynomial left(constraint.left); const Term& term : left.terms) {
    const auto twin = std::ranges::find(right.terms, term.monomial, &Term::monomial);
    if (twin != right.terms.end()) shared = shared + Dim(term.monomial) * std::min(term.coefficient, twin->coefficient);
  }
  for (const Polynomial rest(constraint.right - shared); const Term& term : rest.terms) {
    if (term.coefficient < 0) shared = shared + Dim(term.monomial) * term.coefficient;
  }
  constraint.left = constraint.left - shared;
  constraint.right = constraint.right - shared;
  return constraint;
}

std::string inFormulas(const Constraint& constraint) {
  const bool swaps = constraint.left.isConstant() && constraint.relation != Relation::MultipleOf &&
                     constraint.relation != Relation::EqualOrOne;
  const Dim left = swaps ? constraint.right : constraint.left;
  const Dim right = swaps ? constraint.left : constraint.right;
  const std::string condition = constraint.when == 1 ? "" : text(" where ", constraint.when);
  switch (constraint.relation) {
    case Relation::Equal:
      if (!right.isConstant()) return text(left, " must equal ", right, condition);
      if (const Affine side(left); side.step > 0) {
        return text(side.base, " must be ", floorDiv(right - side.offset, side.step), condition);
      }
      return text(left, " must be ", right, condition);
    case Relation::AtLeast: return text(left, swaps ? " must be at most " : " must be at least ", right, condition);
    case Relation::AtMost: return text(left, swaps ? " must be at least " : " must be at most ", right, condition);
    case Relation::MultipleOf: return text(left, " must be a multiple of ", right, condition);
    case Relation::Holds: return text(alternativesOf(left), " must hold", condition);
    case Relation::Broadcastable:
      if (!right.isConstant()) return text(left, " must equal ", right, ", unless either is 1", condition);
      break;
    case Relation::EqualOrOne: break;
  }
  return text(left, " must be ", right, " or 1", condition);
}

/// How one constraint fares over the sizes tried.
struct Record {
  const Constraint* constraint;
  std::size_t failures = 0;
  std::size_t changes = 0;
  bool failedLast = false;
};

class Describer {
 public:
  explicit Describer(const Graph& graph) : graph_(graph), trial_(graph, {}) {}

  void describeSymbol(const Expr& symbol, const ConstraintList& constraints) {
    ConstraintList ranges;
    ConstraintList patterns;
    const Record* strictest[2] = {};
    const std::vector<Record> records = tryEach(symbol, constraints);
    for (const Record& record : records) {
      const bool isPattern = record.changes >= kChangesOfAPattern;
      (isPattern ? patterns : ranges).push_back(record.constraint);
      const Record*& best = strictest[isPattern ? 1 : 0];
      if (!best || record.failures > best->failures) best = &record;
    }

    std::vector<bool> isRuledOut;
    std::vector<bool> fitsPatterns;
    for (std::int64_t size = 1; !patterns.empty() && std::cmp_less_equal(size, kSizesTried); ++size) {
      isRuledOut.push_back(!trial_.allows(ranges, symbol, size));
      fitsPatterns.push_back(trial_.allows(patterns, symbol, size));
    }
    if (!patterns.empty()) {
      const auto words = describePattern(fitsPatterns, isRuledOut);
      if (words) add(*strictest[1]->constraint, text(Dim(&symbol), " must ", *words));
      for (std::size_t i = 0; !words && i < patterns.size(); ++i) add(*patterns[i], inFormulas(*patterns[i]));
    }
    // A least size says nothing if no smaller size fits the pattern anyway.
    const std::vector<Bounds> valid = validRanges(symbol, ranges);
    const std::int64_t firstFit =
        1 + (std::find(fitsPatterns.begin(), fitsPatterns.end(), true) - fitsPatterns.begin());
    if (valid.size() != 1 || valid[0].high != INT64_MAX || valid[0].low > firstFit) {
      add(*blamedFor(symbol, ranges, *strictest[0]), text(Dim(&symbol), " must ", describeRanges(valid)));
    }
    trial_.bind(symbol, Dim::unknown());
  }

  void add(const Constraint& constraint, std::string words) {
    if (const std::string note = constantTargetNote(graph_, constraint); !note.empty()) words += ": " + note;
    const auto index = static_cast<std::uint32_t>(requirements.size());
    if (said_.insert(texts_.copyText(words), index) != index) return;
    requirements.push_back({constraint.node, std::move(words), symbolsOf(constraint)});
  }

  std::vector<Requirement> requirements;

 private:
  std::vector<Record> tryEach(const Expr& symbol, const ConstraintList& constraints) {
    std::vector<Record> records;
    for (const Constraint* constraint : constraints) records.push_back({constraint});
    for (std::int64_t size = 1; !records.empty() && std::cmp_less_equal(size, kSizesTried); ++size) {
      trial_.bind(symbol, size);
      for (Record& record : records) {
        const bool fails = trial_.judge(*record.constraint) == Verdict::Fails;
        record.failures += fails ? 1 : 0;
        record.changes += std::exchange(record.failedLast, fails) != fails ? 1 : 0;
      }
    }
    return records;
  }

  std::vector<Bounds> validRanges(const Expr& symbol, ConstraintList& constraints) {
    std::vector<Bounds> valid;
    const std::vector<std::int64_t> edges = trial_.edgesOf(constraints, symbol);
    auto edge = edges.begin();
    // Size by size at first, and then from edge to edge.
    for (std::int64_t size = 1; size != INT64_MAX;) {
      while (edge != edges.end() && *edge <= size) ++edge;
      const bool isDense = !constraints.empty() && std::cmp_less(size, kSizesTried);
      const std::int64_t next = isDense ? size + 1 : edge == edges.end() ? INT64_MAX : *edge;
      if (trial_.allows(constraints, symbol, size)) extendRanges(valid, {size, next == INT64_MAX ? next : next - 1});
      size = next;
    }
    return valid;
  }

  /// The strictest over the sizes tried; or, if none of those fail, the one that a very large size fails.
  const Constraint* blamedFor(const Expr& symbol, ConstraintList& constraints, const Record& strictest) {
    return strictest.failures == 0 && !trial_.allows(constraints, symbol, INT32_MAX) ? constraints[0]
                                                                                     : strictest.constraint;
  }

  const Graph& graph_;
  SizeTrial trial_;
  Arena texts_;
  NameTable said_;
};

/// Whether it says no more than that no size is 0, or holds for all sizes from 1 up for some other evident reason.
bool holdsForPositiveSizes(const Constraint& constraint) {
  DimPool pool;
  const auto shifted = [&](Dim dim) {
    return substitute(dim, [&](const Expr& part) -> std::optional<Dim> {
      if (part.kind != Expr::Kind::Symbol) return std::nullopt;
      return pool.symbol(part.name) + 1;
    });
  };
  return constraint.relation == Relation::AtLeast && provenAtLeast(shifted(constraint.left), shifted(constraint.right));
}

}  // namespace

std::vector<Requirement> describeRequirements(const Graph& graph) {
  const std::vector<const Expr*> symbols = graph.symbols();
  std::vector<std::uint32_t> placeOf(graph.inference().pool.size(), kAbsent);
  for (std::uint32_t i = 0; i < symbols.size(); ++i) placeOf[symbols[i]->id] = i;

  std::vector<ConstraintList> alone(symbols.size());
  ConstraintList coupled;
  for (const Constraint& constraint : graph.inference().constraints.recorded()) {
    const Symbols mentioned = symbolsOf(constraint);
    if (mentioned.empty() ||
        std::ranges::any_of(mentioned, [&](const Expr* each) { return placeOf[each->id] == kAbsent; }))
      continue;
    (mentioned.size() == 1 ? alone[placeOf[mentioned[0]->id]] : coupled).push_back(&constraint);
  }

  Describer describer(graph);
  for (std::size_t i = 0; i < symbols.size(); ++i) describer.describeSymbol(*symbols[i], alone[i]);
  for (const Constraint* constraint : coupled) {
    const Constraint reduced = withoutSharedTerms(*constraint);
    if (!holdsForPositiveSizes(reduced)) describer.add(reduced, inFormulas(reduced));
  }
  return std::move(describer.requirements);
}

}  // namespace shapewright
