#include "kernels/tile.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace shapewright::kernels {
namespace {

constexpr std::int64_t kVector = kVectorBytes;
constexpr std::int64_t kHalfVector = kVector / 2;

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

/// Roughly the instructions per byte of the whole copy, or none if the lanes do not fit in a square.
std::optional<double> costOf(Tile& tile, const CopyAxes& axes) {
  std::int64_t loads = 1;
  std::int64_t stores = 1;
  std::int64_t laneBytes = 1;
  double tilesPerByte = 1;
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    const auto [least, most] = std::minmax(tile.loaded.box[axis], tile.stored.box[axis]);
    tile.box[axis] = most;
    if (most == 1) continue;
    (least == tile.loaded.box[axis] ? loads : stores) *= divideRoundingUp(most, least);
    laneBytes *= least;
    tilesPerByte *= static_cast<double>(divideRoundingUp(axes[axis].size, most)) / static_cast<double>(axes[axis].size);
  }
  tile.order = std::bit_ceil(static_cast<std::size_t>(std::max(loads, stores)));
  const auto order = static_cast<std::int64_t>(tile.order);
  if (order * laneBytes > kVector) return std::nullopt;
  const std::int64_t zips = order * std::countr_zero(tile.order);
  const std::int64_t work = 4 + order * (tile.loaded.isFull() ? 2 : 4) + zips + stores * (tile.stored.isFull() ? 3 : 6);
  return static_cast<double>(work) * tilesPerByte;
}

double rowCost(std::int64_t rowBytes) {
  return (std::has_single_bit(static_cast<std::uint64_t>(rowBytes)) ? 9.0 : 14.0) / static_cast<double>(rowBytes);
}

Access accessFor(const Window& window, const Picks& picks, bool mayOverrun) {
  if (!window.isFull() && !mayOverrun) return Access::Split;
  return picks == kInOrder ? Access::Plain : Access::Swizzled;
}

}  // namespace

std::optional<Tile> chooseTile(const CopyAxes& axes) {
  if (axes[0].size >= kVector) return std::nullopt;
  std::optional<Tile> best;
  double leastCost = rowCost(axes[0].size);
  Tile tile{.box = Box(axes.size())};
  const std::vector<Window> storeWindows = windowsOn(Side::Out, axes);
  for (const Window& loaded : windowsOn(Side::In, axes)) {
    tile.loaded = loaded;
    for (const Window& stored : storeWindows) {
      tile.stored = stored;
      const std::optional<double> cost = costOf(tile, axes);
      if (!cost || *cost > leastCost) continue;
      leastCost = *cost;
      best = tile;
    }
  }
  return best;
}

Kernel kernelFor(const Tile& tile, const CopyAxes& axes, Overrun overrun) {
  const Permutation order = outputOrder(axes);
  Box laneBox = tile.box;
  for (const std::size_t axis : order) laneBox[axis] = std::min(tile.loaded.box[axis], tile.stored.box[axis]);
  const std::vector<Offsets> loadOrigins = Grid(within(axes, tile.box), tile.loaded.box, order).origins();
  const std::vector<Offsets> storeOrigins = Grid(within(axes, tile.box), tile.stored.box, order).origins();
  const std::vector<Offsets> lane = Grid(within(axes, laneBox), Box(axes.size(), 1), order).origins();
  const std::size_t lanePitch = kVectorBytes / tile.order;

  // The square is always full: rows that the tile lacks repeat its first load.
  TileSide loads{.count = tile.order, .picks = kInOrder, .secondHalf = std::ptrdiff_t(tile.loaded.span - kHalfVector)};
  loads.offsets.fill(static_cast<std::ptrdiff_t>(tile.loaded.start));
  TileSide stores{storeOrigins.size(), {}, kInOrder, std::ptrdiff_t(tile.stored.span - kHalfVector)};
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

  const Access loadAccess = accessFor(tile.loaded, loads.picks, overrun.loads);
  const Access storeAccess = accessFor(tile.stored, stores.picks, overrun.stores);
  if (loadAccess == Access::Split) {
    for (std::uint8_t& pick : loads.picks) pick += pick < kHalfVector ? 0 : kVector - tile.loaded.span;
  }
  if (storeAccess == Access::Split) {
    std::memmove(&stores.picks[kHalfVector], stores.picks.data() + stores.secondHalf, kHalfVector);
  }
  return {tileKernel(tile.order, loadAccess, storeAccess), {loads, stores}};
}

}  // namespace shapewright::kernels
