#pragma once

#include "graph/graph.hpp"

namespace shapewright {

enum class Verdict { Holds, Fails, Undecided };

/// The symbols that a constraint mentions, in its condition too.
Symbols symbolsOf(const Constraint& constraint);
bool mentions(const Constraint& constraint, SymbolKind kind);

struct NearestSizes {
  std::optional<std::int64_t> below;
  std::optional<std::int64_t> above;
};

/// Tries sizes against a graph's recorded constraints, without inferring anything again.
/// A constraint on a symbol that has no size is undecided, and rules nothing out.
class SizeTrial {
 public:
  /// Throws NOT_FOUND for a name that is not one of the graph's symbols.
  SizeTrial(const Graph& graph, const ByName<std::int64_t>& sizes);

  const Expr& symbol(std::string_view name) const;
  void bind(const Expr& symbol, Dim size) { evaluate_.bind(symbol, size); }
  Dim evaluate(Dim dim) { return evaluate_(dim); }
  Verdict judge(const Constraint& constraint);

  /// The sizes of `symbol` in a range that no constraint rules out.
  std::vector<std::int64_t> validSizes(const Expr& symbol, std::int64_t from, std::int64_t to);
  /// Around the size that `symbol` has now. Only the constraints that mention it count.
  NearestSizes nearestSizes(const Expr& symbol);

  using ConstraintList = std::vector<const Constraint*>;
  ConstraintList constraintsOn(const Expr& symbol) const;
  /// Leaves `symbol` at this size, and may reorder the list.
  bool allows(ConstraintList& constraints, const Expr& symbol, std::int64_t size);
  /// In order, the sizes up to 2^31 at which the verdict of one of these constraints may differ from that of the size
  /// before. Of a constraint that changes over and over, only the first few are found.
  std::vector<std::int64_t> edgesOf(const ConstraintList& constraints, const Expr& symbol);

 private:
  const Graph& graph_;
  /// By id, whether a formula is one of the graph's symbols.
  std::vector<bool> isOfInput_;
  Evaluator evaluate_;
};

}  // namespace shapewright
