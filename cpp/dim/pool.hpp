#pragma once

#include <string_view>
#include <vector>

#include "base/arena.hpp"
#include "base/hash_index.hpp"
#include "dim/dim.hpp"

namespace shapewright {

class DimPool;

/// Where a symbol's value comes from.
enum class SymbolKind : std::uint8_t {
  Input = 1,          ///< a named size that the user chooses
  DataDependent = 2,  ///< a named size that only the data decides, such as the count of NonZero
  Hidden = 4,         ///< nothing is known but that it equals itself; reads back as unknown
  Iteration = 8,      ///< hidden, and changes from one trip of a loop to the next
};

/// One interned formula. Only cpp/dim builds these; everything else uses `Dim`.
struct Expr {
  enum class Kind : std::uint8_t {
    Symbol,
    Sum,            ///< constant, then pairs of coefficient and monomial, ordered by id
    Product,        ///< two or more atoms (neither sums nor products), ordered by id
    FloorDiv,       ///< numerator, denominator
    Min,            ///< two or more operands
    Max,            ///< two or more operands
    Broadcast,      ///< two or more operands
    Scale,          ///< size, numerator, denominator
    IsZero,         ///< operand
    IsNonNegative,  ///< operand
    Select,         ///< condition, if true, if false
    Real,           ///< a float that need not be whole: see real.hpp
  };

  bool mentions(SymbolKind wanted) const { return (symbolKinds & static_cast<std::uint8_t>(wanted)) != 0; }

  Kind kind;
  std::uint8_t symbolKinds = 0;
  /// Counts up from 0 in order of creation, so operands always have smaller ids.
  std::uint32_t id = 0;
  std::uint32_t newestSymbolId = 0;
  /// How many symbols and operations it prints as.
  std::uint32_t size = 1;
  DimPool* pool = nullptr;
  std::span<const Dim> operands;
  std::string_view name;

  /// What has been assumed of it, and (valid in `boundsEpoch`) what follows from all assumptions.
  mutable Bounds assumed;
  mutable Bounds bounds;
  mutable std::uint32_t boundsEpoch = 0;
};

/// The formula, if `dim` is one of this kind.
inline const Expr* exprOfKind(Dim dim, Expr::Kind kind) {
  const Expr* expr = dim.expr();
  return expr && expr->kind == kind ? expr : nullptr;
}

/// Owns formulas. A graph has one, and each operation on a lone shape has its own, so none grows without bound.
class DimPool {
 public:
  DimPool() = default;
  DimPool(const DimPool&) = delete;
  DimPool& operator=(const DimPool&) = delete;

  /// The input symbol of this name, which stands for any size from 0 up.
  Dim symbol(std::string_view name);
  /// Unknown if there is none.
  Dim findSymbol(std::string_view name) const;
  std::vector<std::string_view> inputSymbolNames() const;
  /// A new symbol. A named kind gets a name that is not in use, made from `stem`.
  Dim freshSymbol(SymbolKind kind, Bounds bounds, std::string_view stem = {});

  /// The one formula of this kind with these operands, unsimplified; unknown if it is too large or has an unknown part.
  Dim intern(Expr::Kind kind, std::span<const Dim> operands);

  std::uint32_t size() const { return static_cast<std::uint32_t>(exprs_.size()); }
  const Expr& operator[](std::uint32_t id) const { return *exprs_[id]; }

  /// Takes it as a fact that `expr` lies in `bounds`, until `retract` goes back to an earlier `assumptionCount`.
  void assume(const Expr& expr, Bounds bounds);
  std::size_t assumptionCount() const { return trail_.size(); }
  void retract(std::size_t count);
  /// Changes whenever the assumptions do.
  std::uint32_t epoch() const { return epoch_; }

  /// A state to go back to. Nothing may still hold, or assume anything of, a formula that was made since.
  struct Mark {
    std::uint32_t exprs;
    std::size_t symbols;
    std::uint32_t freshNames;
    Arena::Mark memory;
  };
  Mark mark() const { return {size(), symbols_.size(), freshNames_, arena_.mark()}; }
  void rewind(const Mark& mark);

 private:
  Expr& add(Expr::Kind kind);
  Dim addSymbol(SymbolKind kind, Bounds bounds, std::string_view name);

  struct Assumption {
    const Expr* expr;
    Bounds before;
  };

  Arena arena_;
  std::vector<const Expr*> exprs_;
  HashIndex index_;
  NameTable symbols_;
  std::vector<Assumption> trail_;
  std::uint32_t epoch_ = 1;
  std::uint32_t freshNames_ = 0;
};

}  // namespace shapewright
