// Each size or counter that changes from trip to trip becomes a variable, until one more trip changes nothing else.
// A variable that moves by a fixed step then has a closed form, and a condition on such variables gives the trip count.
#include <algorithm>

#include "dim/bounds.hpp"
#include "dim/polynomial.hpp"
#include "dim/substitute.hpp"
#include "graph/control_flow.hpp"
#include "shape/parse_shape.hpp"

namespace shapewright {
namespace {

using RunsIf = FunctionRef<Dim(const Tensors&)>;
using Body = FunctionRef<Trip(const Tensors&, Dim)>;

constexpr std::int64_t kMostUnrolledTrips = 32;

struct Variable {
  Dim symbol;
  Dim initial;
  /// Its value on the next trip, in terms of this one's.
  Dim next;
  /// What each trip adds to it, if that is always the same.
  Dim step;
  bool isSize;
  /// A lower bound, guessed from the first trip.
  std::int64_t least;
};

std::int64_t leastOfAny(bool isSize) { return isSize ? 0 : INT64_MIN; }

Tensors joinEach(const Tensors& a, const Tensors& b, DimJoin joinDims) {
  Tensors joined;
  for (std::size_t i = 0; i < a.size(); ++i) joined.push_back(join(a[i], b[i], joinDims));
  return joined;
}

class LoopSolver {
 public:
  LoopSolver(const Loop& loop, RunsIf runsIf, Body body, Constraints& constraints)
      : loop_(loop), runsIf_(runsIf), body_(body), constraints_(constraints), pool_(constraints.pool()) {}

  LoopResult solve() {
    const Dim runsFirst = select(runsIf_(loop_.initial), 1, 0);
    const Dim starts = logicalAnd(logicalAnd(select(loop_.startsIf, 1, 0), runsFirst),
                                  loop_.mostTrips ? isAtLeast(*loop_.mostTrips, 1) : 1);
    firstLocalId_ = pool_.size();
    // The trip's own number is carried as one more counter.
    state_ = loop_.initial;
    state_.push_back(Tensor::scalar(DType::Int64, 0));
    if (!inferIfTaken(starts, [&] { findFixedPoint(); }, constraints_)) return withoutTrips();

    const Dim trip = pool_.freshSymbol(SymbolKind::Iteration, Bounds::size());
    findSteps(trip);
    const Dim trips = countTrips(trip, runsFirst);
    std::optional<Tensors> unrolled = unroll(trips);
    const Tensors onAnyTrip = joinEach(state_, state_, [&](Dim dim, Dim, bool) { return onTrip(dim, trip); });
    const Trip last = speculate(onAnyTrip, logicalAnd(starts, isAtLeast(trips, trip + 1)));

    Tensors carried = unrolled ? std::move(*unrolled) : joinEach(state_, last.carried, [&](Dim dim, Dim next, bool) {
      const Variable* variable = variableOf(dim);
      if (!variable) return dim;
      if (!variable->step.isUnknown()) return onTrip(dim, trips);
      return isInvariant(next) ? select(isAtLeast(trips, 1), next, variable->initial) : Dim::unknown();
    });
    carried.pop_back();
    for (std::size_t i = 0; i < carried.size(); ++i) {
      const bool isUnknown = !carried[i].shape.hasRank() && !carried[i].sequence;
      if (isUnknown && provenAtLeast(trips, 1)) carried[i] = invariantsOf({last.carried[i]})[0];
    }
    return {std::move(carried), invariantsOf(last.emitted), trips};
  }

 private:
  bool isInvariant(Dim dim) const {
    return dim.isConstant() || (dim.expr() && dim.expr()->newestSymbolId < firstLocalId_);
  }

  Variable* variableOf(Dim dim) {
    const auto found = std::ranges::find(variables_, dim, &Variable::symbol);
    return found == variables_.end() ? nullptr : &*found;
  }

  Tensors invariantsOf(const Tensors& tensors) const {
    return joinEach(tensors, tensors, [&](Dim dim, Dim, bool) { return isInvariant(dim) ? dim : Dim::unknown(); });
  }

  /// `dim` with each variable that has a closed form replaced by its value at the start of `trip`.
  Dim onTrip(Dim dim, Dim trip) {
    return substitute(dim, [&](const Expr& part) -> std::optional<Dim> {
      const Variable* variable = part.kind == Expr::Kind::Symbol ? variableOf(Dim(&part)) : nullptr;
      if (!variable || variable->step.isUnknown()) return std::nullopt;
      return variable->initial + variable->step * trip;
    });
  }

  Trip runTrip(Tensors state) {
    const Dim number = state.back().onlyInteger();
    state.pop_back();
    Trip trip = body_(state, number);
    if (trip.carried.size() != state.size()) {
      failMalformed("the loop carries ", state.size(), " values, but its body returns ", trip.carried.size());
    }
    trip.carried.push_back(Tensor::scalar(DType::Int64, number + 1));
    return trip;
  }

  /// Infers a trip that need not happen, so nothing that it assumes is kept.
  Trip speculate(const Tensors& state, Dim condition) {
    const Constraints::Checkpoint before = constraints_.checkpoint();
    runs_ = select(runsIf_({state.begin(), state.end() - 1}), 1, 0);
    Trip trip;
    {
      const Constraints::Branch outer(constraints_, condition);
      const Constraints::Branch inner(constraints_, runs_);
      const Dim isCounted = loop_.mostTrips ? isAtLeast(*loop_.mostTrips, state.back().onlyInteger() + 1) : 1;
      const Constraints::Branch counted(constraints_, isCounted == 0 ? 1 : isCounted);
      trip = runTrip(state);
      // A lower bound that was guessed for a variable must survive the trip.
      for (std::size_t i = 0; i < state.size() && condition == 1; ++i) {
        join(state[i], trip.carried[i], [&](Dim dim, Dim next, bool) {
          const Variable* variable = variableOf(dim);
          if (variable && variable->least > leastOfAny(variable->isSize) && boundsOf(next).low < variable->least) {
            broken_.push_back(dim);
          }
          return dim;
        });
      }
    }
    constraints_.rollBack(before);
    return trip;
  }

  Dim generalise(Dim dim, Dim next, bool isSize) {
    if (dim.isUnknown()) return dim;
    if (dim == next) return isInvariant(dim) ? dim : Dim::unknown();
    Variable* variable = variableOf(dim);
    if (!variable) {
      const std::int64_t least = std::max(provenAtLeast(next, dim) ? boundsOf(dim).low : INT64_MIN, leastOfAny(isSize));
      const Dim symbol = pool_.freshSymbol(SymbolKind::Iteration, {least, INT64_MAX});
      variables_.push_back({.symbol = symbol, .initial = dim, .isSize = isSize, .least = least});
      return variables_.back().symbol;
    }
    variable->next = next;
    if (broken_.contains(dim)) {
      variable->least = leastOfAny(isSize);
      variable->symbol = pool_.freshSymbol(SymbolKind::Iteration, {variable->least, INT64_MAX});
    }
    return variable->symbol;
  }

  void findFixedPoint() {
    Trip trip = runTrip(state_);
    for (;;) {
      Tensors general =
          joinEach(state_, trip.carried, [&](Dim dim, Dim next, bool isSize) { return generalise(dim, next, isSize); });
      if (std::ranges::equal(general, state_, isSameKnowledge)) break;
      state_ = std::move(general);
      broken_.clear();
      trip = speculate(state_, 1);
    }
    continues_ = select(trip.continuesIf, 1, 0);
  }

  /// A step that does not show, as in `length = max(length, i + 1)`, is guessed from the first trip and then proven.
  void findSteps(Dim trip) {
    for (Variable& variable : variables_) {
      if (const Dim step = variable.next - variable.symbol; isInvariant(step)) variable.step = step;
    }
    for (Variable& variable : variables_) {
      if (!variable.step.isUnknown()) continue;
      variable.step = 0;
      variable.step = onTrip(variable.next, 0) - variable.initial;
      if (!isInvariant(variable.step) || !provenEqual(onTrip(variable.next, trip), onTrip(variable.symbol, trip + 1))) {
        variable.step = Dim::unknown();
      }
    }
  }

  /// The first trip on which `condition` is false; absent if there is none.
  std::optional<Dim> firstFailure(Dim condition, Dim trip) const {
    if (condition.isConstant()) return condition == 0 ? std::optional<Dim>(0) : std::nullopt;
    const bool isNegated = Affine(condition).step < 0;
    const Expr* test = exprOfKind(isNegated ? logicalNot(condition) : condition, Expr::Kind::IsNonNegative);
    if (!test) return Dim::unknown();
    const Dim margin = isNegated ? -test->operands[0] - 1 : test->operands[0];
    const Dim atStart =
        substitute(margin, [&](const Expr& part) { return Dim(&part) == trip ? std::optional<Dim>(0) : std::nullopt; });
    const Dim loss = exactQuotient(atStart - margin, trip);
    if (!isInvariant(atStart) || !isInvariant(loss) || boundsOf(loss).low < 1) return Dim::unknown();
    return max(floorDiv(atStart, loss) + 1, 0);
  }

  Dim countTrips(Dim trip, Dim runsFirst) {
    std::optional<Dim> most = loop_.mostTrips ? std::optional(max(*loop_.mostTrips, 0)) : std::nullopt;
    bool isExact = !most || !most->isUnknown();
    const auto limitBy = [&](Dim condition, std::int64_t extraTrips) {
      const Expr* all = exprOfKind(condition, Expr::Kind::Min);
      for (const Dim part : all ? all->operands : std::span(&condition, 1)) {
        const std::optional<Dim> failure = firstFailure(part, trip);
        if (failure && failure->isUnknown()) isExact = false;
        if (failure && !failure->isUnknown()) most = min(most.value_or(*failure + extraTrips), *failure + extraTrips);
      }
    };
    limitBy(onTrip(runs_, trip), 0);
    limitBy(onTrip(continues_, trip), 1);

    // The conditions were simplified on the premise that the loop starts.
    const Dim starts = logicalAnd(select(loop_.startsIf, 1, 0), onTrip(runs_, 0) == runsFirst ? 1 : runsFirst);
    const Dim exact = isExact && most ? select(starts, *most, 0) : Dim::unknown();
    if (isPrintable(exact) && boundsOf(exact).low <= kLargestSize) return exact;
    const Dim trips = constraints_.dataDependent("trips", most.value_or(Dim::unknown()));
    if (starts == 1 && runsFirst == 1 && (!most || provenAtLeast(*most, 1))) assumeBounds(trips, {1, INT64_MAX});
    return trips;
  }

  /// Follows a short loop trip by trip, where some size has no closed form.
  std::optional<Tensors> unroll(Dim trips) {
    const auto lacksClosedForm = [&](const Variable& variable) { return variable.isSize && variable.step.isUnknown(); };
    if (!trips.isConstant() || trips.constant() > kMostUnrolledTrips ||
        std::ranges::none_of(variables_, lacksClosedForm)) {
      return std::nullopt;
    }
    Tensors state = loop_.initial;
    state.push_back(Tensor::scalar(DType::Int64, 0));
    for (std::int64_t i = 0; i < trips.constant(); ++i) state = runTrip(std::move(state)).carried;
    return state;
  }

  /// The body is still looked at, for the shapes of the empty scan outputs.
  LoopResult withoutTrips() {
    LoopResult result{loop_.initial, {}, 0};
    const Constraints::Checkpoint before = constraints_.checkpoint();
    inferIfTaken(Dim::unknown(), [&] { result.emitted = invariantsOf(runTrip(state_).emitted); }, constraints_);
    constraints_.rollBack(before);
    return result;
  }

  const Loop& loop_;
  RunsIf runsIf_;
  Body body_;
  Constraints& constraints_;
  DimPool& pool_;
  std::uint32_t firstLocalId_ = 0;
  Tensors state_;
  std::vector<Variable> variables_;
  Dims broken_;
  Dim runs_;
  Dim continues_;
};

}  // namespace

LoopResult inferLoop(const Loop& loop, RunsIf runsIf, Body body, Constraints& constraints) {
  return LoopSolver(loop, runsIf, body, constraints).solve();
}

Tensors whileLoop(OpContext& op, SubgraphId condition, SubgraphId body, Tensors initial) {
  const auto runsIf = [&](const Tensors& carried) {
    const Tensors verdict = op.call(condition, carried);
    if (verdict.empty()) failMalformed("the loop's condition returns nothing");
    return verdict[0].value && verdict[0].value->size() == 1 ? verdict[0].onlyInteger() : Dim::unknown();
  };
  const auto trip = [&](const Tensors& carried, Dim) { return Trip{op.call(body, carried)}; };
  return inferLoop({std::move(initial)}, runsIf, trip, op.constraints).carried;
}

}  // namespace shapewright
