#include "rules/diagonal.hpp"

#include "base/error.hpp"

namespace shapewright {
namespace {

Dim widthOf(Band band) {
  if (band.low > band.high) failMismatch("the band of diagonals ", band.low, " to ", band.high, " is empty");
  return Dim(band.high) - band.low + 1;
}

}  // namespace

Shape diagonalsOf(const Shape& matrices, Band band) {
  const Shape batch = matrices.withRankAtLeast(2).slice(0, -2);
  const Dim longest = min(matrices[-2] + min(band.high, 0), matrices[-1] - max(band.low, 0));
  return batch.followedBy(band.low == band.high ? Shape{longest} : Shape{widthOf(band), longest});
}

Shape matricesFrom(const Shape& diagonals, Band band, Dim rows, Dim columns, Constraints& constraints) {
  const bool isSingle = band.low == band.high;
  const Shape batch = diagonals.withRankAtLeast(isSingle ? 1 : 2).slice(0, isSingle ? -1 : -2);
  if (!isSingle) constraints.requireEqual(diagonals[-2], widthOf(band), "the number of diagonals");

  const Dim leastRows = diagonals[-1] - min(band.high, 0);
  const Dim leastColumns = diagonals[-1] + max(band.low, 0);
  const Dim isSquare = logicalAnd(isEqual(rows, -1), isEqual(columns, -1));
  const auto sizeOf = [&](Dim given, Dim least, const char* noun) {
    const Dim size = select(isEqual(given, -1), select(isSquare, max(leastRows, leastColumns), least), given);
    constraints.requireAtLeast(size, least, noun);
    return size;
  };
  return batch.followedBy(
      {sizeOf(rows, leastRows, "the row count"), sizeOf(columns, leastColumns, "the column count")});
}

}  // namespace shapewright
