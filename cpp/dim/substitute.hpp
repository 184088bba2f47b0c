#pragma once

#include <vector>

#include "base/function_ref.hpp"
#include "dim/pool.hpp"

namespace shapewright {

/// Rebuilds `dim` and simplifies it, with each part for which `replace` gives a dim replaced by that.
Dim substitute(Dim dim, FunctionRef<std::optional<Dim>(const Expr& part)> replace);

using Symbols = SmallVector<const Expr*, 8>;
/// Appends the symbols of `dim` that are not in `symbols` yet.
void collectSymbols(Dim dim, Symbols& symbols);

/// Evaluates formulas of one pool for given values of its symbols, each part once. It adds nothing to the pool.
class Evaluator {
 public:
  explicit Evaluator(const DimPool& pool) : cells_(pool.size()) {}

  /// `value` is a constant, or unknown.
  void bind(const Expr& symbol, Dim value);
  /// A constant, or unknown if that depends on a symbol with no value.
  Dim operator()(Dim dim);

 private:
  struct Cell {
    Dim value;
    std::uint32_t generation = 0;
  };

  std::vector<Cell> cells_;
  std::uint32_t generation_ = 1;
};

}  // namespace shapewright
