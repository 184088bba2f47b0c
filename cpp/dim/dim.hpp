#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>

#include "base/small_vector.hpp"

namespace shapewright {

struct Expr;

/// An integer that is a constant, a formula of symbols, or unknown. It serves for sizes, for the elements of small
/// tensors, and (as 0 or 1) for conditions. Every operation simplifies to one canonical form, interned in the
/// `DimPool` that its symbols came from. Unknown absorbs, and so stands in for overflow and division by zero.
class Dim {
 public:
  constexpr Dim() = default;
  constexpr Dim(std::int64_t value) : bits_(isBoxed(value) ? kUnknown : value) {}
  // A template, so that a literal 0 is not taken for a null pointer.
  template <std::same_as<Expr> Formula>
  explicit Dim(const Formula* expr)
      : bits_(kUnknown | static_cast<std::int64_t>(reinterpret_cast<std::uintptr_t>(expr))) {}
  static constexpr Dim unknown() { return {}; }

  constexpr bool isConstant() const { return !isBoxed(bits_); }
  constexpr bool isUnknown() const { return bits_ == kUnknown; }
  constexpr bool isFormula() const { return !isConstant() && !isUnknown(); }

  /// The number, which the caller knows to be constant.
  constexpr std::int64_t constant() const { return bits_; }
  /// Null unless this is a formula.
  const Expr* expr() const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): this undoes the boxing
    return isConstant() ? nullptr : reinterpret_cast<const Expr*>(static_cast<std::uintptr_t>(bits_ & kAddressMask));
  }
  std::uint64_t hash() const { return static_cast<std::uint64_t>(bits_); }

  /// Sameness of form. Different forms may still have one value, and two unknowns need not: see `provenEqual`.
  friend constexpr bool operator==(Dim, Dim) = default;

 private:
  // A formula's address is kept in a band of integers near -2^63 that no model uses, so a Dim fits in a register.
  static constexpr std::int64_t kAddressMask = (std::int64_t{1} << 56) - 1;
  static constexpr std::int64_t kUnknown = INT64_MIN + kAddressMask + 1;
  static constexpr bool isBoxed(std::int64_t bits) { return (bits & ~kAddressMask) == kUnknown; }

  std::int64_t bits_ = kUnknown;
};

using Dims = SmallVector<Dim, 5>;
using Ints = SmallVector<std::int64_t, 6>;

Dims toDims(std::span<const std::int64_t> numbers);
/// The numbers, if all are constant.
std::optional<Ints> toInts(std::span<const Dim> dims);

Dim operator+(Dim a, Dim b);
Dim operator-(Dim a, Dim b);
Dim operator-(Dim a);
Dim operator*(Dim a, Dim b);
Dim sum(std::span<const Dim> dims);
Dim product(std::span<const Dim> dims);

Dim floorDiv(Dim a, Dim b);
Dim ceilDiv(Dim a, Dim b);
/// Rounds towards zero, as C does.
Dim truncDiv(Dim a, Dim b);
/// Has the sign of `b`.
Dim floorMod(Dim a, Dim b);
/// `floor(size * (numerator / denominator))`, with the quotient and the product each rounded to float32.
Dim scale(Dim size, Dim numerator, Dim denominator);

Dim min(Dim a, Dim b);
Dim max(Dim a, Dim b);
Dim abs(Dim a);
/// Whichever is not 1. This is not `max`: 0 with 1 gives 0. See `Constraints::requireBroadcastable` for the check.
Dim broadcast(Dim a, Dim b);

// Conditions are 1 or 0.
Dim isEqual(Dim a, Dim b);
Dim isAtLeast(Dim a, Dim b);
Dim logicalNot(Dim condition);
Dim logicalAnd(Dim a, Dim b);
Dim logicalOr(Dim a, Dim b);
Dim select(Dim condition, Dim ifTrue, Dim ifFalse);

/// An inclusive range. The ends of int64 stand for infinity.
struct Bounds {
  std::int64_t low = INT64_MIN;
  std::int64_t high = INT64_MAX;

  static constexpr Bounds size() { return {0, INT64_MAX}; }
  friend constexpr bool operator==(Bounds, Bounds) = default;
};
Bounds boundsOf(Dim dim);

// False means "not proven", never "proven false".
bool provenEqual(Dim a, Dim b);
bool provenDifferent(Dim a, Dim b);
bool provenAtLeast(Dim a, Dim b);

/// Whether users may see this dim: it is known, and all of its symbols have names.
bool isPrintable(Dim dim);
/// The formula as `parseDim` reads it, or "?" if it is not printable.
void appendText(std::string& out, Dim dim);

}  // namespace shapewright
