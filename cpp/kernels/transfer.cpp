#include "kernels/transfer.hpp"

#include <algorithm>
#include <cstdlib>

namespace shapewright::kernels {
namespace {

/// A copy by the host costs as much as moving about this many bytes.
constexpr std::int64_t kCallBytes = 1024;
constexpr std::int64_t kLongRun = 8 * kCallBytes;
/// Leaves room for a slab of a matrix with 4,096 columns: one run in, and one out for each column.
constexpr std::int64_t kMostRuns = 5000;
constexpr std::int64_t kSmallestBlock = 128 << 10;
constexpr std::int64_t kLargestBlock = 1 << 20;

/// One side of a block, as it lies in the scratch.
struct Staging {
  /// The indices in one run.
  Box run;
  std::int64_t runBytes = 1;
  /// Of a run's lowest byte, from its first index.
  std::int64_t start = 0;
  std::int64_t bytes = 0;
  /// From the host's strides (in) to those of the scratch (out).
  CopyAxes axes;
};

/// Inner axes keep their strides, gaps of up to `gap` bytes included, and form a run. The runs are packed.
Staging stage(const CopyAxes& block, std::int64_t CopyAxis::* stride, const Permutation& order, std::int64_t gap) {
  Staging staging{.run = Box(block.size(), 1), .axes = block};
  for (const std::size_t axis : order) {
    const std::int64_t size = block[axis].size;
    const std::int64_t hostStride = block[axis].*stride;
    staging.axes[axis] = {size, hostStride, hostStride};
    if (size == 1) continue;
    if (staging.bytes == 0 && std::abs(hostStride) <= staging.runBytes + gap) {
      staging.run[axis] = size;
      staging.runBytes += (size - 1) * std::abs(hostStride);
      staging.start += (size - 1) * std::min<std::int64_t>(hostStride, 0);
      continue;
    }
    // An odd number of cache lines spreads the runs over all cache sets.
    if (staging.bytes == 0) {
      const bool isShort = staging.runBytes < 4 * kCacheLine;
      staging.bytes = isShort ? staging.runBytes : (divideRoundingUp(staging.runBytes, kCacheLine) | 1) * kCacheLine;
    }
    staging.axes[axis].outStride = staging.bytes;
    staging.bytes *= size;
  }
  staging.bytes = divideRoundingUp(std::max(staging.bytes, staging.runBytes), kCacheLine) * kCacheLine;
  return staging;
}

std::int64_t runCount(const Staging& staging) { return volumeOf(wholeBox(staging.axes)) / volumeOf(staging.run); }

struct StagedBlock {
  Box box;
  Staging in;
  Staging out;
  std::int64_t runs = 0;

  bool fits() const { return in.bytes + out.bytes <= Transfer::kScratchBytes && runs <= kMostRuns; }
};

StagedBlock stageBlock(const CopyAxes& axes, const Box& unit, HostSides host, const BlockGoal& goal) {
  StagedBlock block{chooseBlock(axes, unit, goal)};
  const CopyAxes inner = within(axes, block.box);
  if (host.in) block.in = stage(inner, &CopyAxis::inStride, inputOrder(inner), kCallBytes / 2);
  if (host.out) block.out = stage(inner, &CopyAxis::outStride, outputOrder(inner), 0);
  block.runs = runCount(block.in) + runCount(block.out);
  return block;
}

/// Small blocks stay in the cache and large ones need fewer calls, so this takes the smallest whose runs are long.
StagedBlock chooseStaging(const CopyAxes& axes, const Box& unit, HostSides host) {
  const bool isSmall = volumeOf(wholeBox(axes)) <= kLargestBlock;
  BlockGoal goal{isSmall ? kLargestBlock : kSmallestBlock, host.in ? 16 : 1, host.out ? 16 : 1};
  for (bool mayGrow = true;;) {
    StagedBlock block = stageBlock(axes, unit, host, goal);
    if (!block.fits()) {
      goal.bytes /= 2;
      mayGrow = false;
    } else if (!mayGrow || block.runs * kLongRun <= goal.bytes) {
      return block;
    } else if (goal.bytes < kLargestBlock) {
      goal.bytes *= 2;
    } else {
      if (!host.in) return block;
      // No block has long runs on both sides. Reading the input straight through is then worth four times the calls.
      StagedBlock slab = stageBlock(axes, unit, host, {2 * kLargestBlock, kLargestBlock, 1});
      const bool isBetter = slab.fits() && slab.runs * volumeOf(block.box) <= 4 * block.runs * volumeOf(slab.box);
      return std::move(isBetter ? slab : block);
    }
  }
}

}  // namespace

Transfer::Transfer(const StridedView& view, std::size_t elementSize, HostSides host) : host_(host) {
  const CopyAxes axes = copyAxesOf(view, elementSize);
  const Permutation order = outputOrder(axes);
  Box unit(axes.size(), 1);
  if (!host.in && !host.out) {
    plan_.emplace(axes);
    return;
  }
  if (host.in && host.out && axes[0].size >= 2 * kCallBytes) {
    unit[0] = axes[0].size;
    const Box block = chooseBlock(axes, unit, {64 * unit[0], 0, 1});
    blocks = Grid(axes, block, order);
    gathered = {unit[0], Grid(within(axes, block), unit, order).origins()};
    return;
  }

  unit[0] = static_cast<std::int64_t>(elementSize);
  const auto [block, in, out, runs] = chooseStaging(axes, unit, host);
  blocks = Grid(axes, block, order);
  staged_ = {-in.start, in.bytes};
  CopyAxes inner = within(axes, block);
  if (host.in) {
    gathered = {in.runBytes, Grid(in.axes, in.run, inputOrder(axes)).origins()};
    for (Offsets& run : gathered.offsets) run.in += in.start;
    for (const std::size_t axis : order) inner[axis].inStride = in.axes[axis].outStride;
  }
  if (host.out) {
    scattered = {out.runBytes, Grid(out.axes, out.run, order).origins()};
    for (Offsets& run : scattered.offsets) run = {staged_.out + run.out, run.in};
    for (const std::size_t axis : order) inner[axis].outStride = out.axes[axis].outStride;
  }
  plan_.emplace(simplified(inner));
}

[[gnu::flatten]] void Transfer::run(std::int64_t block, const std::byte* in, std::byte* out, std::byte* scratch) const {
  const Offsets origin = block == 0 ? Offsets{} : blocks.origin(block);
  plan_->run(host_.in ? scratch + staged_.in : in + origin.in, host_.out ? scratch + staged_.out : out + origin.out);
}

}  // namespace shapewright::kernels
