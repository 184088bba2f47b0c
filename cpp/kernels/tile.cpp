#include "kernels/tile.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace shapewright::kernels {
namespace {

constexpr std::int64_t kVector = kVectorBytes;
constexpr std::int64_t kHalfVector = kVector / 2;
/// The instructions that a kernel spends on each entry of its table.
constexpr std::int64_t kLoopWork = 9;

using Picks = std::array<std::uint8_t, kVectorBytes>;
constexpr Picks kInOrder = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

enum class Side { In, Out };

/// Grows a window one index at a time, innermost axis first, and lists each stage that fills over half a vector.
/// A load may have gaps and repeats; a store may not.
std::vector<Window> windowsOn(Side side, const CopyAxes& axes) {
  std::vector<Window> windows;
  Window window{Box(axes.size(), 1)};
  for (const std::size_t axis : side == Side::In ? inputOrder(axes) : outputOrder(axes)) {
    const std::int64_t stride = side == Side::In ? axes[axis].inStride : axes[axis].outStride;
    if (side == Side::Out && stride != window.span) break;
    // Leaves room for the axes that do move through the input.
    const std::int64_t most = std::min(axes[axis].size, stride == 0 ? 4 : kVector);
    while (window.box[axis] < most && window.span + std::abs(stride) <= kVector) {
      ++window.box[axis];
      window.span += std::abs(stride);
      window.start += std::min<std::int64_t>(stride, 0);
      if (window.span >= kHalfVector) windows.push_back(window);
    }
  }
  return windows;
}

/// How many times the whole copy runs a tile, per byte. Overlap at the edges counts.
double tilesPerByte(const Box& box, const CopyAxes& axes) {
  double tiles = 1;
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    tiles *= static_cast<double>(divideRoundingUp(axes[axis].size, box[axis])) / static_cast<double>(axes[axis].size);
  }
  return tiles;
}

/// Completes a tile from its windows. Returns roughly its instructions, or none if the lanes do not fit in a square.
std::optional<std::int64_t> fitSquare(Tile& tile) {
  std::int64_t loads = 1;
  std::int64_t stores = 1;
  std::int64_t laneBytes = 1;
  for (std::size_t axis = 0; axis < tile.box.size(); ++axis) {
    const auto [least, most] = std::minmax(tile.loaded.box[axis], tile.stored.box[axis]);
    tile.box[axis] = most;
    if (least != most) (least == tile.loaded.box[axis] ? loads : stores) *= divideRoundingUp(most, least);
    laneBytes *= least;
  }
  tile.order = std::bit_ceil(static_cast<std::size_t>(std::max(loads, stores)));
  const auto order = static_cast<std::int64_t>(tile.order);
  if (order * laneBytes > kVector) return std::nullopt;
  // A square of single elements needs no swizzle.
  const std::int64_t swizzle = laneBytes == tile.box[0] && order * laneBytes == kVector ? 0 : 3;
  const std::int64_t split = tile.stored.isFull() ? 0 : 5;
  return kLoopWork + order * (2 + std::countr_zero(tile.order) + swizzle) + stores * (3 + split);
}

/// The box of a matrix kernel, if it fits: rows along the output's innermost axis, and columns along the input's.
std::optional<Box> fitMatrix(const MatrixKernel& kernel, const CopyAxes& axes) {
  const std::int64_t elementBytes = axes[0].size;
  if (elementBytes != kernel.elementBytes || axes.size() < 3) return std::nullopt;
  const std::size_t columnAxis = inputOrder(axes)[1];
  const CopyAxis& rows = axes[1];
  const CopyAxis& columns = axes[columnAxis];
  const bool fits = columnAxis != 1 && rows.size >= kernel.rows && columns.size >= kernel.columns &&
                    rows.outStride == elementBytes && columns.inStride == elementBytes &&
                    (kernel.rows <= kernel.columns || rows.inStride == kernel.columns * elementBytes) &&
                    (kernel.columns <= kernel.rows || columns.outStride == kernel.rows * elementBytes);
  if (!fits) return std::nullopt;
  Box box(axes.size(), 1);
  box[0] = elementBytes;
  box[1] = kernel.rows;
  box[columnAxis] = kernel.columns;
  return box;
}

Kernel matrixKernelFor(const Tile& tile, const CopyAxes& axes) {
  Kernel kernel{tile.matrix};
  const CopyAxis& columns = axes[inputOrder(axes)[1]];
  for (std::size_t i = 0; i < kVectorBytes; ++i) {
    kernel.arguments.loads.offsets[i] = static_cast<std::ptrdiff_t>(static_cast<std::int64_t>(i) * axes[1].inStride);
    kernel.arguments.stores.offsets[i] = static_cast<std::ptrdiff_t>(static_cast<std::int64_t>(i) * columns.outStride);
  }
  return kernel;
}

Access accessFor(const Window& window, const Picks& picks, bool mayOverrun) {
  if (!window.isFull() && !mayOverrun) return Access::Split;
  return picks == kInOrder ? Access::Plain : Access::Swizzled;
}

}  // namespace

std::optional<Tile> chooseTile(const CopyAxes& axes) {
  if (axes[0].size >= kVector) return std::nullopt;
  const std::int64_t rowWork = kLoopWork + (std::has_single_bit(static_cast<std::uint64_t>(axes[0].size)) ? 6 : 10);
  double leastCost = static_cast<double>(rowWork) / static_cast<double>(axes[0].size);
  std::optional<Tile> best;
  Tile tile{.box = Box(axes.size())};
  const auto consider = [&](std::int64_t work) {
    const double cost = static_cast<double>(work) * tilesPerByte(tile.box, axes);
    if (cost > leastCost) return;
    leastCost = cost;
    best = tile;
  };

  const std::vector<Window> storeWindows = windowsOn(Side::Out, axes);
  for (const Window& loaded : windowsOn(Side::In, axes)) {
    tile.loaded = loaded;
    for (const Window& stored : storeWindows) {
      tile.stored = stored;
      if (const std::optional<std::int64_t> work = fitSquare(tile)) consider(*work);
    }
  }
  tile.loaded.span = tile.stored.span = kVector;
  for (const MatrixKernel& kernel : matrixKernels()) {
    const std::optional<Box> box = fitMatrix(kernel, axes);
    if (!box) continue;
    tile.box = *box;
    tile.matrix = kernel.function;
    consider(kLoopWork + 4 * volumeOf(tile.box) / kVector);
  }
  return best;
}

Kernel kernelFor(const Tile& tile, const CopyAxes& axes, Overrun overrun) {
  if (tile.matrix != nullptr) return matrixKernelFor(tile, axes);
  const Permutation order = outputOrder(axes);
  Box laneBox = tile.box;
  for (const std::size_t axis : order) laneBox[axis] = std::min(tile.loaded.box[axis], tile.stored.box[axis]);
  const std::vector<Offsets> loadOrigins = Grid(within(axes, tile.box), tile.loaded.box, order).origins();
  const std::vector<Offsets> storeOrigins = Grid(within(axes, tile.box), tile.stored.box, order).origins();
  const std::vector<Offsets> lane = Grid(within(axes, laneBox), Box(axes.size(), 1), order).origins();
  const std::size_t lanePitch = kVectorBytes / tile.order;

  // The square is always full. Spare rows repeat the first load.
  TileSide loads{.picks = kInOrder, .secondHalf = static_cast<std::ptrdiff_t>(tile.loaded.span - kHalfVector)};
  TileSide stores{.picks = kInOrder, .secondHalf = static_cast<std::ptrdiff_t>(tile.stored.span - kHalfVector)};
  loads.offsets.fill(static_cast<std::ptrdiff_t>(tile.loaded.start));
  for (std::size_t i = 0; i < loadOrigins.size(); ++i) {
    loads.offsets[i] += static_cast<std::ptrdiff_t>(loadOrigins[i].in);
    for (std::size_t byte = 0; byte < lane.size(); ++byte) {
      stores.picks[std::size_t(loadOrigins[i].out + lane[byte].out)] = static_cast<std::uint8_t>(i * lanePitch + byte);
    }
  }
  for (std::size_t i = 0; i < storeOrigins.size(); ++i) {
    stores.offsets[i] = static_cast<std::ptrdiff_t>(storeOrigins[i].out);
    for (std::size_t byte = 0; byte < lane.size(); ++byte) {
      const std::int64_t place = storeOrigins[i].in + lane[byte].in - tile.loaded.start;
      loads.picks[i * lanePitch + byte] = static_cast<std::uint8_t>(place);
    }
  }

  loads.access = accessFor(tile.loaded, loads.picks, overrun.loads);
  stores.access = accessFor(tile.stored, stores.picks, overrun.stores);
  if (loads.access == Access::Split) {
    for (std::uint8_t& pick : loads.picks) pick += pick < kHalfVector ? 0 : kVector - tile.loaded.span;
  }
  if (stores.access == Access::Split) {
    std::memmove(&stores.picks[kHalfVector], stores.picks.data() + stores.secondHalf, kHalfVector);
  }
  return {tileKernel(tile.order, stores.access), {loads, stores, storeOrigins.size()}};
}

}  // namespace shapewright::kernels
