#include "rules/slice.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/error.hpp"
#include "rules/contents.hpp"
#include "rules/generate.hpp"
#include "rules/indices.hpp"
#include "shape/parse_shape.hpp"

namespace shapewright {
namespace {

/// `count` elements of one axis, `step` apart.
struct Run {
  Dim first = 0;
  Dim count;
  Dim step = 1;
};
using Runs = SmallVector<Run, 5>;

Runs wholeOf(const Shape& shape) {
  Runs runs;
  for (const Dim size : shape.dims()) runs.push_back({.count = size});
  return runs;
}

Tensor take(const Tensor& input, const Runs& runs) {
  Dims counts;
  bool isPlaced = true;
  for (const Run& run : runs) {
    counts.push_back(run.count);
    isPlaced = isPlaced && run.first.isConstant() && run.step.isConstant();
  }
  if (!isPlaced) return {input.dtype, std::move(counts)};
  return viewOf(input, std::move(counts), [&](View& view) {
    for (std::size_t axis = 0; axis < runs.size(); ++axis) {
      view.sizes[axis] = runs[axis].count.constant();
      view.offset += runs[axis].first.constant() * view.strides[axis];
      if (view.sizes[axis] > 1) view.strides[axis] *= runs[axis].step.constant();
    }
  });
}

// Exporters write "to the end" as the largest integer of the type.
bool isPastEnd(Dim position) { return position == INT32_MAX || boundsOf(position).low >= kLargestSize; }
bool isBeforeStart(Dim position) {
  return position == INT32_MIN || position == -INT32_MAX || boundsOf(position).high <= -kLargestSize;
}

Dim bySign(Dim position, FunctionRef<Dim()> ifNonNegative, FunctionRef<Dim()> ifNegative) {
  const Dim isNonNegative = isAtLeast(position, 0);
  if (isNonNegative.isConstant()) return isNonNegative == 1 ? ifNonNegative() : ifNegative();
  return select(isNonNegative, ifNonNegative(), ifNegative());
}

/// A position counted from the front, and clamped to [least, most].
Dim clamped(Dim position, Dim size, Dim least, Dim most) {
  if (isPastEnd(position)) return most;
  if (isBeforeStart(position)) return min(least, most);
  return bySign(position, [&] { return min(position, most); }, [&] { return min(max(position + size, least), most); });
}

Run forwardRun(Dim size, Dim start, Dim end, Dim step) {
  if (isPastEnd(start) || isBeforeStart(end)) return {0, 0, step};
  if (isBeforeStart(start)) start = 0;
  // Clamping the extent and not its ends gives min(n, 3) for x[-3:], where the latter gives n - max(n - 3, 0).
  const auto extentFrom = [&](Dim first) {
    if (isPastEnd(end)) return size - first;
    return bySign(end, [&] { return min(end - first, size - first); }, [&] { return end + size - first; });
  };
  const Dim extent =
      bySign(start, [&] { return extentFrom(start); }, [&] { return min(extentFrom(start + size), extentFrom(0)); });
  return {size.isConstant() ? clamped(start, size, 0, size) : Dim::unknown(), max(ceilDiv(extent, step), 0), step};
}

Run runOf(Dim size, const AxisSlice& spec, BackwardStart backward, Constraints& constraints) {
  const Dim step = spec.step.isConstant() ? max(min(spec.step, kLargestSize), -kLargestSize) : spec.step;
  constraints.require(logicalNot(isEqual(step, 0)), "a slice cannot have a step of 0");
  if (boundsOf(step).low >= 0) return forwardRun(size, spec.start, spec.end, step);
  if (boundsOf(step).high > 0) return {Dim::unknown(), Dim::unknown(), step};

  const bool isOnnx = backward == BackwardStart::ClampsToFirst;
  const Dim first = clamped(spec.start, size, isOnnx ? 0 : -1, size - 1);
  // onnxruntime reads the largest integer as "to the end" in whichever direction the step goes.
  const bool goesToFront = isOnnx && (spec.end == INT32_MAX || spec.end == INT64_MAX);
  const Dim stop = goesToFront ? -1 : clamped(spec.end, size, -1, size - 1);
  return {first, max(ceilDiv(first - stop, -step), 0), step};
}

Run singleElement(Dim size, Dim index, std::size_t axis, Constraints& constraints) {
  if (isPrintable(index)) constraints.requireAtLeast(size, max(index + 1, -index), {"the indexed input", axis});
  return {bySign(index, [&] { return index; }, [&] { return index + size; }), 1};
}

/// Carries `largest` and `step` through a forward slice, which is how positions skip a cache or stop at a length.
void followSlicedRun(const Tensor& input, const AxisSlice& spec, const Run& run, Tensor& result, DimPool& pool) {
  if (input.largest.isUnknown() || boundsOf(run.step).low < 1) return;
  const Dim size = input.shape[spec.axis];
  if (isRunningCount(input) && isPastEnd(spec.end)) {
    result.largest = countingUpTo(input.largest, pool);
  } else if (!input.step.isUnknown() && size == input.shape.size()) {
    result.largest = elementOfRun(input, clamped(spec.start, size, 0, size) + (run.count - 1) * run.step);
    result.step = input.step * run.step;
  }
}

}  // namespace

Tensor slice(const Tensor& input, std::span<const AxisSlice> slices, BackwardStart backward, Constraints& constraints) {
  if (!input.shape.hasRank()) return {input.dtype, {}};
  Runs runs = wholeOf(input.shape);
  SmallVector<bool, 8> isSliced(runs.size());
  for (const AxisSlice& spec : slices) {
    const std::size_t axis = input.shape.resolve(spec.axis);
    if (std::exchange(isSliced[axis], true)) failMismatch("axis ", axis, " is sliced twice");
    runs[axis] = runOf(runs[axis].count, spec, backward, constraints);
  }
  Tensor result = take(input, runs);
  if (slices.size() == 1)
    followSlicedRun(input, slices[0], runs[input.shape.resolve(slices[0].axis)], result, constraints.pool());
  return result;
}

Tensor sliceBySize(const Tensor& input, const Dims& begin, const Dims& sizes, Constraints& constraints) {
  if (begin.size() != sizes.size()) failMismatch("the begin ", begin, " and the size ", sizes, " differ in length");
  Runs runs = wholeOf(input.shape.withRank(begin.size()));
  for (std::size_t axis = 0; axis < runs.size(); ++axis) {
    const Dim size = runs[axis].count;
    const Dim count = select(isEqual(sizes[axis], -1), size - begin[axis], sizes[axis]);
    constraints.requireAtLeast(begin[axis], 0, {"the slice's start", axis});
    constraints.requireAtLeast(count, 0, {"the slice", axis});
    constraints.requireAtLeast(size, begin[axis] + count, {"the sliced input", axis});
    runs[axis] = {begin[axis], count};
  }
  return take(input, runs);
}

Tensor stridedSlice(const Tensor& input, const StridedSlice& spec, Constraints& constraints) {
  const std::size_t entries = spec.begin.size();
  if (spec.end.size() != entries || spec.strides.size() != entries || entries >= 64) {
    failMismatch("begin ", spec.begin, ", end ", spec.end, " and strides ", spec.strides, " must have one length");
  }
  const auto bitsOf = [&](std::int64_t mask) { return static_cast<std::uint64_t>(mask) & ((1ULL << entries) - 1); };
  const std::uint64_t ellipses = bitsOf(spec.ellipsisMask);
  const std::uint64_t newAxes = bitsOf(spec.newAxisMask) & ~ellipses;
  if (std::popcount(ellipses) > 1) failMismatch("a slice may have only one ellipsis");
  if (!input.shape.hasRank()) return {input.dtype, {}};

  Runs runs = wholeOf(input.shape);
  const std::size_t indexed = entries - static_cast<std::size_t>(std::popcount(ellipses | newAxes));
  if (indexed > runs.size()) failMismatch("cannot slice ", indexed, " axes of ", input.shape);
  Dims result;
  std::size_t axis = 0;
  for (std::size_t i = 0; i < entries; ++i) {
    const auto has = [&](auto mask) { return (static_cast<std::uint64_t>(mask) >> i & 1) != 0; };
    const Dim step = spec.strides[i];
    if (has(ellipses)) {
      for (std::size_t skipped = indexed; skipped < runs.size(); ++skipped) result.push_back(runs[axis++].count);
    } else if (has(newAxes)) {
      result.push_back(1);
    } else if (has(spec.shrinkMask)) {
      runs[axis] = singleElement(runs[axis].count, spec.begin[i], axis, constraints);
      ++axis;
    } else {
      const bool isForward = boundsOf(step).low >= 0;
      const Dim start = has(spec.beginMask) ? (isForward ? 0 : INT64_MAX) : spec.begin[i];
      const Dim end = has(spec.endMask) ? (isForward ? INT64_MAX : INT64_MIN) : spec.end[i];
      runs[axis] = runOf(runs[axis].count, {0, start, end, step}, BackwardStart::MayBeEmpty, constraints);
      result.push_back(runs[axis++].count);
    }
  }
  while (axis < runs.size()) result.push_back(runs[axis++].count);
  return take(input, runs).reshaped(std::move(result));
}

Tensors split(const Tensor& input, std::int64_t axis, const Dims& sizes, Constraints& constraints) {
  if (!input.shape.hasRank()) return Tensors(sizes.size(), Tensor(input.dtype, {}));
  const std::size_t at = input.shape.resolve(axis);
  Runs runs = wholeOf(input.shape);
  const Dim total = runs[at].count;
  const auto stretches = std::ranges::count(sizes, Dim(-1));
  if (stretches > 1) failMismatch("only one of the sizes ", sizes, " may be -1");
  const Dim given = sum(sizes) + stretches;
  if (stretches == 0) constraints.requireEqual(total, given, {"the split input", at});

  Tensors pieces;
  for (Dim first = 0; const Dim size : sizes) {
    const Dim count = size == -1 ? total - given : isPrintable(size) || boundsOf(size).low >= 0 ? size : Dim::unknown();
    constraints.requireAtLeast(count, 0, "the size of a piece");
    // A piece is placed only once the sizes are known to add up.
    runs[at] = {given.isConstant() ? first : Dim::unknown(), count};
    first = first + count;
    constraints.requireAtMost(first.isConstant() ? first : Dim::unknown(), total, "the sum of the pieces");
    pieces.push_back(take(input, runs));
  }
  return pieces;
}

Tensors splitEvenly(const Tensor& input, std::int64_t axis, std::size_t count, Remainder remainder,
                    Constraints& constraints) {
  if (count == 0) failMismatch("cannot split into 0 pieces");
  const Dim total = input.shape[axis];
  const auto pieces = static_cast<std::int64_t>(count);
  if (remainder == Remainder::Refused) {
    return split(input, axis, Dims(count, constraints.requireMultiple(total, pieces, "the size to split")),
                 constraints);
  }
  Dims sizes(count, ceilDiv(total, pieces));
  sizes.back() = total - sizes[0] * (pieces - 1);
  constraints.requireAtLeast(sizes.back(), 1, "the size of the last piece");
  return split(input, axis, sizes, constraints);
}

Tensors unstack(const Tensor& input, std::int64_t axis, std::size_t count, Constraints& constraints) {
  Tensors pieces = split(input, axis, Dims(count, 1), constraints);
  for (Tensor& piece : pieces) piece = piece.reshaped(piece.shape.withoutAxis(axis));
  return pieces;
}

}  // namespace shapewright
