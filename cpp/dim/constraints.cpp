#include "dim/constraints.hpp"

#include <utility>

#include "base/error.hpp"
#include "dim/bounds.hpp"
#include "dim/polynomial.hpp"

namespace shapewright {

using Relation = Constraint::Relation;

namespace {

std::uint64_t hashOf(const Constraint& constraint) {
  auto hash = static_cast<std::uint64_t>(constraint.relation);
  for (const Dim part : {constraint.left, constraint.right, constraint.when}) hash = mixHash(hash, part.hash());
  return hash;
}

}  // namespace

bool Constraint::accepts(std::int64_t leftValue, std::int64_t rightValue) const {
  switch (relation) {
    case Relation::Equal: return leftValue == rightValue;
    case Relation::AtLeast: return leftValue >= rightValue;
    case Relation::AtMost: return leftValue <= rightValue;
    case Relation::MultipleOf: return floorMod(leftValue, rightValue) == 0;
    case Relation::EqualOrOne: return leftValue == rightValue || leftValue == 1;
    case Relation::Broadcastable: return leftValue == rightValue || leftValue == 1 || rightValue == 1;
    case Relation::Holds: break;
  }
  return leftValue != 0;
}

std::string Constraint::describeFailure(Dim leftValue, Dim rightValue) const {
  if (relation == Relation::Holds) return subject.noun;
  const std::string what = subject.axis < 0 ? subject.noun : text("axis ", subject.axis, " of ", subject.noun);
  if (relation == Relation::Broadcastable)
    return text("cannot broadcast ", leftValue, " with ", rightValue, " on ", what);
  const char* qualifier = relation == Relation::AtLeast      ? "at least "
                          : relation == Relation::AtMost     ? "at most "
                          : relation == Relation::MultipleOf ? "a multiple of "
                          : relation == Relation::EqualOrOne ? "1 or "
                                                             : "";
  return text(what, " must be ", qualifier, rightValue, ", but is ", leftValue);
}

void Constraints::settle(Dim holds, Relation relation, Dim left, Dim right, Subject subject) {
  if (holds == 1 || left.isUnknown() || right.isUnknown()) return;
  const Constraint constraint{relation, left, right, condition_, subject, node_};
  if (holds == 0) {
    Error error(ErrorCode::ShapeMismatch, constraint.describeFailure(left, right));
    if (subject.axis >= 0) error.axis = subject.axis;
    throw std::move(error);
  }

  const std::uint64_t hash = hashOf(constraint);
  const auto isSame = [&](std::uint32_t i) {
    const Constraint& other = recorded_[i];
    return other.relation == relation && other.left == left && other.right == right && other.when == condition_;
  };
  if (!index_.find(hash, isSame)) {
    recorded_.push_back(constraint);
    index_.add(hash, static_cast<std::uint32_t>(recorded_.size() - 1));
  }
  assumeBounds(holds, {1, 1});
}

Dim Constraints::requireEqual(Dim actual, Dim expected, Subject subject) {
  if (actual != expected) settle(isEqual(actual, expected), Relation::Equal, actual, expected, subject);
  return simplerOf(actual, expected);
}

void Constraints::requireAtLeast(Dim actual, Dim least, Subject subject) {
  settle(isAtLeast(actual, least), Relation::AtLeast, actual, least, subject);
}

void Constraints::mayRequireAtLeast(Dim actual, Dim least, Subject subject) {
  if (provenAtLeast(actual, least)) return;
  const Branch forSomeData(*this, Dim::unknown());
  settle(Dim::unknown(), Relation::AtLeast, actual, least, subject);
}

void Constraints::requireAtMost(Dim actual, Dim most, Subject subject) {
  settle(isAtLeast(most, actual), Relation::AtMost, actual, most, subject);
}

Dim Constraints::requireMultiple(Dim actual, Dim divisor, Subject subject) {
  const Dim quotient = floorDiv(actual, divisor);
  settle(divisor == 0 ? Dim(0) : isEqual(quotient * divisor, actual), Relation::MultipleOf, actual, divisor, subject);
  return quotient;
}

void Constraints::requireEqualOrOne(Dim actual, Dim expected, Subject subject) {
  if (actual == expected || actual == 1) return;
  settle(logicalOr(isEqual(actual, expected), isEqual(actual, 1)), Relation::EqualOrOne, actual, expected, subject);
}

Dim Constraints::requireBroadcastable(Dim a, Dim b, Subject subject) {
  if (a == b || b == 1) return a;
  if (a == 1) return b;
  const Dim result = broadcast(a, b);
  const auto contains = [](Dim whole, Dim part) {
    const Expr* expr = exprOfKind(whole, Expr::Kind::Broadcast);
    return expr && Dims(expr->operands).contains(part);
  };
  // Whatever made a broadcast has required its operands to agree.
  if (contains(a, b) || contains(b, a)) return result;
  settle(logicalOr(isEqual(a, b), logicalOr(isEqual(a, 1), isEqual(b, 1))), Relation::Broadcastable, a, b, subject);
  return result;
}

void Constraints::require(Dim condition, const char* failure) {
  const Dim holds = select(condition, 1, 0);
  settle(holds, Relation::Holds, holds, 1, failure);
}

Dim Constraints::dataDependent(std::string_view stem, Dim most) {
  const std::int64_t highest = boundsOf(most).high;
  if (highest <= 0) return 0;
  const Dim size = pool_.freshSymbol(SymbolKind::DataDependent, {0, highest}, stem);
  assumeBounds(most - size, Bounds::size());
  return size;
}

std::uint32_t Constraints::enterNode(std::uint32_t node) { return std::exchange(node_, node); }

const char* Constraints::keep(std::string_view message) { return messages_.copy(text(message, '\0')).data(); }

void Constraints::rollBack(Checkpoint checkpoint) {
  for (; recorded_.size() > checkpoint.recorded; recorded_.pop_back()) {
    index_.remove(hashOf(recorded_.back()), static_cast<std::uint32_t>(recorded_.size() - 1));
  }
  messages_.rewind(checkpoint.messages);
  pool_.retract(checkpoint.assumptions);
}

Constraints::Branch::Branch(Constraints& constraints, Dim condition)
    : constraints_(constraints),
      outerCondition_(constraints.condition_),
      outerAssumptions_(constraints.pool_.assumptionCount()) {
  if (condition.isUnknown()) condition = constraints.pool_.freshSymbol(SymbolKind::Hidden, {0, 1});
  constraints.condition_ = logicalAnd(outerCondition_, condition);
  keepsAssumptions_ = condition == 1;
  assumeBounds(condition, {1, 1});
}

Constraints::Branch::~Branch() {
  constraints_.condition_ = outerCondition_;
  if (!keepsAssumptions_) constraints_.pool_.retract(outerAssumptions_);
}

}  // namespace shapewright
