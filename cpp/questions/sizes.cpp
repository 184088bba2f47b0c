#include "questions/sizes.hpp"

#include <algorithm>
#include <utility>

namespace shapewright {

Symbols symbolsOf(const Constraint& constraint) {
  return symbolsOf(Shape{constraint.left, constraint.right, constraint.when});
}

bool mentions(const Constraint& constraint, SymbolKind kind) {
  const Dim parts[] = {constraint.left, constraint.right, constraint.when};
  return std::ranges::any_of(parts, [&](Dim part) { return part.expr() && part.expr()->mentions(kind); });
}

SizeTrial::SizeTrial(const Graph& graph, const ByName<std::int64_t>& sizes)
    : graph_(graph), isOfInput_(graph.inference().pool.size()), evaluate_(graph.inference().pool) {
  for (const Expr* each : graph.symbols()) isOfInput_[each->id] = true;
  for (const auto& [name, size] : sizes) bind(symbol(name), size);
}

const Expr& SizeTrial::symbol(std::string_view name) const {
  const Expr* found = graph_.inference().pool.findSymbol(name).expr();
  if (found && isOfInput_[found->id]) return *found;
  std::vector<std::string_view> names;
  for (const Expr* each : graph_.symbols()) names.push_back(each->name);
  failNotFound("dimension", name, names);
}

Verdict SizeTrial::judge(const Constraint& constraint) {
  const Dim applies = evaluate_(constraint.when);
  if (applies == 0) return Verdict::Holds;
  const Dim left = evaluate_(constraint.left);
  const Dim right = evaluate_(constraint.right);
  if (!left.isConstant() || !right.isConstant()) return Verdict::Undecided;
  if (constraint.accepts(left.constant(), right.constant())) return Verdict::Holds;
  return applies == 1 ? Verdict::Fails : Verdict::Undecided;
}

SizeTrial::ConstraintList SizeTrial::constraintsOn(const Expr& symbol) const {
  ConstraintList found;
  for (const Constraint& constraint : graph_.inference().constraints.recorded()) {
    if (symbolsOf(constraint).contains(&symbol)) found.push_back(&constraint);
  }
  return found;
}

bool SizeTrial::allows(ConstraintList& constraints, const Expr& symbol, std::int64_t size) {
  bind(symbol, size);
  const auto failed =
      std::ranges::find_if(constraints, [&](const Constraint* each) { return judge(*each) == Verdict::Fails; });
  if (failed == constraints.end()) return true;
  // What rules one size out is likely to rule out the next.
  std::iter_swap(constraints.begin(), failed);
  return false;
}

std::vector<std::int64_t> SizeTrial::validSizes(const Expr& symbol, std::int64_t from, std::int64_t to) {
  constexpr std::int64_t kMostSizesAtOnce = std::int64_t{1} << 20;
  if (from > to) failArgument("the range from ", from, " to ", to, " is empty");
  if (to - from >= kMostSizesAtOnce) {
    fail(ErrorCode::LimitExceeded, "at most ", kMostSizesAtOnce, " sizes can be tried at once");
  }
  bind(symbol, Dim::unknown());
  const Inference& inference = graph_.inference();
  const auto isError = [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::Error; };
  const auto fails = [&](const Constraint& constraint) { return judge(constraint) == Verdict::Fails; };
  if (std::ranges::any_of(inference.diagnostics, isError) ||
      std::ranges::any_of(inference.constraints.recorded(), fails))
    return {};

  ConstraintList constraints = constraintsOn(symbol);
  std::vector<std::int64_t> valid;
  for (std::int64_t size = from; size <= to; ++size) {
    if (allows(constraints, symbol, size)) valid.push_back(size);
  }
  return valid;
}

NearestSizes SizeTrial::nearestSizes(const Expr& symbol) {
  constexpr std::int64_t kMostTried = 4096;
  const Dim current = evaluate_(Dim(&symbol));
  if (!current.isConstant()) failArgument("no size is given for ", Quoted{symbol.name});
  ConstraintList constraints = constraintsOn(symbol);
  const auto search = [&](std::int64_t size, std::int64_t step) -> std::optional<std::int64_t> {
    for (std::int64_t tried = 0; tried < kMostTried && size >= 1; ++tried, size += step) {
      if (allows(constraints, symbol, size)) return size;
    }
    return std::nullopt;
  };
  // The search starts within the symbol's bounds, and then goes on from each place where two sides of a constraint
  // meet.
  const Bounds bounds = boundsOf(Dim(&symbol));
  NearestSizes nearest{search(std::min(current.constant() - 1, bounds.high), -1),
                       search(std::max(current.constant() + 1, bounds.low), 1)};
  if (!nearest.below || !nearest.above) {
    const NearestSizes close = nearest;
    for (const std::int64_t edge : edgesOf(constraints, symbol)) {
      const auto below = close.below || edge > current.constant() ? std::nullopt : search(edge - 1, -1);
      const auto above = close.above || edge <= current.constant() ? std::nullopt : search(edge, 1);
      nearest.below = std::max(nearest.below, below);
      if (above) nearest.above = std::min(nearest.above.value_or(*above), *above);
    }
  }
  bind(symbol, current);
  return nearest;
}

std::vector<std::int64_t> SizeTrial::edgesOf(const ConstraintList& constraints, const Expr& symbol) {
  constexpr std::int64_t kLargestProbe = std::int64_t{1} << 31;
  constexpr std::size_t kMostEdgesEach = 6;
  std::vector<std::int64_t> edges;
  for (const Constraint* constraint : constraints) {
    // Which side is larger changes wherever the verdict may, and unlike the verdict it seldom changes back.
    const auto stateAt = [&](std::int64_t size) {
      bind(symbol, size);
      const Dim gap = evaluate_(constraint->left) - evaluate_(constraint->right);
      return std::pair(judge(*constraint), min(max(gap, -1), 1));
    };
    std::size_t found = 0;
    for (std::int64_t low = 1, probe = 2; probe <= kLargestProbe && found < kMostEdgesEach;) {
      const auto before = stateAt(low);
      if (stateAt(probe) == before) {
        low = std::exchange(probe, 2 * probe);
        continue;
      }
      for (std::int64_t high = probe; low + 1 < high;) {
        const std::int64_t middle = low + (high - low) / 2;
        (stateAt(middle) == before ? low : high) = middle;
      }
      const auto at = std::ranges::lower_bound(edges, ++low);
      if (at == edges.end() || *at != low) edges.insert(at, low);
      ++found;
    }
  }
  return edges;
}

}  // namespace shapewright
