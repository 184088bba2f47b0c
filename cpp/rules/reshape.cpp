#include "rules/reshape.hpp"

#include <algorithm>
#include <utility>

#include "base/checked.hpp"
#include "base/error.hpp"
#include "dim/polynomial.hpp"
#include "rules/subjects.hpp"

namespace shapewright {
namespace {

bool isChosenByUser(Dim dim) {
  return dim.isConstant() || (isPrintable(dim) && !dim.expr()->mentions(SymbolKind::DataDependent));
}

/// One entry of a target, other than -1, as the size that it asks for.
Dim requestedSize(const Shape& input, const Dims& target, std::size_t axis, ZeroSize zero, Constraints& constraints) {
  const Dim entry = target[axis];
  if (boundsOf(entry).low < 0) {
    if (!isPrintable(entry) || exprOfKind(entry, Expr::Kind::Select)) return Dim::unknown();
    constraints.requireAtLeast(entry, 0, {"the target", axis});
  }
  if (zero != ZeroSize::CopiesInput || boundsOf(entry).low > 0) return entry;
  if (entry == 0) return input[static_cast<std::int64_t>(axis)];

  // The entry may be 0 at run time, and would then copy the input's size.
  const bool hasAxis = !input.hasRank() || axis < input.rank();
  const Dim copied = hasAxis ? input[static_cast<std::int64_t>(axis)] : entry;
  if (hasAxis && !exactQuotient(copied, entry).isUnknown()) return entry;
  if (isChosenByUser(entry)) {
    constraints.requireAtLeast(entry, 1, {"the target", axis});
    return entry;
  }
  // Without a -1 to make up for it, a copied size would give the wrong element count.
  return target.contains(-1) ? select(isEqual(entry, 0), copied, entry) : entry;
}

/// The element counts of both sides, less the factors that they share.
std::pair<Dim, Dim> cancelled(Dims from, const Dims& to) {
  Dims rest;
  for (const Dim size : to) {
    const Dim* twin = size.isUnknown() ? from.end() : std::find(from.begin(), from.end(), size);
    if (twin == from.end()) {
      rest.push_back(size);
    } else {
      from.eraseAt(static_cast<std::size_t>(twin - from.begin()));
    }
  }
  const Dim left = product(from);
  const Dim right = product(rest);
  const Dim common = left.isFormula() && right.isFormula() ? commonFactor(left, right) : 1;
  return {floorDiv(left, common), floorDiv(right, common)};
}

Dims withoutZeros(Dims sizes) {
  sizes.resize(static_cast<std::size_t>(std::remove(sizes.begin(), sizes.end(), Dim(0)) - sizes.begin()));
  return sizes;
}

[[noreturn]] void failToReshape(const Shape& input, const Dims& target, const std::string& detail) {
  failMismatch("cannot reshape ", input, " (", input.size(), " elements) to ", target, detail);
}

Dim stretchedSize(const Shape& input, const Dims& target, const Dims& others, ZeroSize zero, Constraints& constraints) {
  const bool isEmpty = others.contains(0);
  if (zero != ZeroSize::Skipped) {
    if (isEmpty) failToReshape(input, target, ": -1 could be any size beside a 0");
    for (const Dim size : others) {
      if (isChosenByUser(size)) constraints.requireAtLeast(size, 1, "each size beside the -1");
    }
  }
  if (!input.hasRank()) return Dim::unknown();
  if (isEmpty) {
    constraints.requireEqual(input.size(), 0, "the element count");
    return input.dims().contains(0) ? floorDiv(product(withoutZeros(input.dims())), product(withoutZeros(others)))
                                    : Dim::unknown();
  }
  const auto [count, divisor] = cancelled(input.dims(), others);
  if (count.isConstant() && divisor.isConstant() && floorMod(count, divisor) != 0) {
    failToReshape(input, target, text(": that is not a multiple of ", product(others)));
  }
  return constraints.requireMultiple(count, divisor, "the size to split");
}

}  // namespace

Tensor reshape(const Tensor& input, const Dims& target, ZeroSize zero, Constraints& constraints) {
  checkedRank(static_cast<std::int64_t>(target.size()));
  Dims sizes;
  std::optional<std::size_t> stretch;
  for (std::size_t axis = 0; axis < target.size(); ++axis) {
    if (!provenEqual(target[axis], -1)) {
      sizes.push_back(requestedSize(input.shape, target, axis, zero, constraints));
    } else if (stretch) {
      failToReshape(input.shape, target, ": only one size may be -1");
    } else {
      stretch = axis;
    }
  }
  if (const auto numbers = toInts(sizes); numbers && !numbers->contains(0)) {
    for (std::int64_t count = 1; const std::int64_t size : *numbers) count = checkedMultiply(count, size);
  }

  // A lone unknown size has only one value that it can take, just as a -1 has.
  const auto isNonZeroOrUnknown = [](Dim size) { return size.isUnknown() || boundsOf(size).low > 0; };
  if (!stretch && std::ranges::count(sizes, Dim::unknown()) == 1 && std::ranges::all_of(sizes, isNonZeroOrUnknown)) {
    stretch = static_cast<std::size_t>(std::ranges::find(sizes, Dim::unknown()) - sizes.begin());
    sizes.eraseAt(*stretch);
  }

  if (stretch) {
    sizes.insertAt(*stretch, stretchedSize(input.shape, target, sizes, zero, constraints));
  } else if (input.shape.hasRank() && !(sizes.contains(0) && input.shape.dims().contains(0))) {
    const auto [count, wanted] = cancelled(input.shape.dims(), sizes);
    if (provenDifferent(count, wanted)) failToReshape(input.shape, sizes, text(" (", product(sizes), " elements)"));
    constraints.requireEqual(count, wanted, kRegroupedSizes);
  }
  return input.reshaped(std::move(sizes));
}

Tensor flatten(const Tensor& input, std::int64_t axis) {
  const Shape& shape = input.shape;
  if (shape.hasRank() && !std::cmp_equal(axis, shape.rank())) shape.resolve(axis);
  return input.reshaped({axis == 0 ? 1 : shape.slice(0, axis).size(), shape.slice(axis).size()});
}

Tensor squeeze(const Tensor& input, const std::optional<Ints>& axes, Constraints& constraints) {
  if (!input.shape.hasRank()) return input.reshaped({});
  const Dims& sizes = input.shape.dims();
  SmallVector<bool, 8> isListed(sizes.size());
  for (const std::int64_t axis : axes.value_or(Ints())) isListed[input.shape.resolve(axis)] = true;
  Dims kept;
  for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
    if (isListed[axis]) {
      constraints.requireEqual(sizes[axis], 1, {"the squeezed input", axis});
    } else if (axes || provenDifferent(sizes[axis], 1)) {
      kept.push_back(sizes[axis]);
    } else if (!provenEqual(sizes[axis], 1)) {
      return input.reshaped({});
    }
  }
  return input.reshaped(std::move(kept));
}

Tensor unsqueeze(const Tensor& input, const Ints& axes) {
  if (!input.shape.hasRank()) return input.reshaped({});
  SmallVector<bool, 8> isNew(checkedRank(static_cast<std::int64_t>(input.shape.rank() + axes.size())));
  for (const std::int64_t axis : axes) {
    if (std::exchange(isNew[resolveAxis(axis, isNew.size())], true)) failMismatch("the axes ", axes, " repeat");
  }
  Dims sizes;
  for (std::size_t next = 0; const bool isInserted : isNew)
    sizes.push_back(isInserted ? 1 : input.shape.dims()[next++]);
  return input.reshaped(std::move(sizes));
}

}  // namespace shapewright
