#include "kernels/microkernels.hpp"

#include <utility>

namespace shapewright::kernels {
namespace {

using Halves = Vector<std::uint64_t>;

/// Interleaves the lanes in the low (0) or high (1) halves of `a` and `b`: one instruction on every processor.
template <std::size_t LaneBytes, std::size_t Half, std::size_t... Byte>
[[gnu::always_inline]] inline Bytes zip(Bytes a, Bytes b, std::index_sequence<Byte...> /*unused*/) {
  return __builtin_shufflevector(
      a, b, (Byte / LaneBytes % 2 * kVectorBytes + Half * 8 + Byte / LaneBytes / 2 * LaneBytes + Byte % LaneBytes)...);
}

// Each round zips neighbouring rows into lanes twice as wide. The low halves hold the first half of the columns and
// the high halves the rest, so the two sets never meet again, and can be finished one after the other.
template <std::size_t Count, class Store>
[[gnu::always_inline]] inline bool transposeRows(const std::array<Bytes, Count>& rows, std::size_t firstColumn,
                                                 const Store& storeColumn) {
  if constexpr (Count == 1) {
    return storeColumn(firstColumn, rows[0]);
  } else {
    std::array<Bytes, Count / 2> low;
    std::array<Bytes, Count / 2> high;
#pragma unroll
    for (std::size_t i = 0; i < Count / 2; ++i) {
      low[i] = zip<kVectorBytes / Count, 0>(rows[2 * i], rows[2 * i + 1], std::make_index_sequence<kVectorBytes>());
      high[i] = zip<kVectorBytes / Count, 1>(rows[2 * i], rows[2 * i + 1], std::make_index_sequence<kVectorBytes>());
    }
    return transposeRows(low, firstColumn, storeColumn) && transposeRows(high, firstColumn + Count / 2, storeColumn);
  }
}

template <Access Kind>
[[gnu::always_inline]] inline Bytes loadVector(const std::byte* from, Bytes picks, std::ptrdiff_t secondHalf) {
  if constexpr (Kind == Access::Plain) return load<Bytes>(from);
  if constexpr (Kind == Access::Swizzled) return swizzle(load<Bytes>(from), picks);
  return swizzle(Bytes(Halves{load<std::uint64_t>(from), load<std::uint64_t>(from + secondHalf)}), picks);
}

template <Access Kind>
[[gnu::always_inline]] inline void storeVector(std::byte* to, Bytes bytes, Bytes picks, std::ptrdiff_t secondHalf) {
  if constexpr (Kind != Access::Plain) bytes = swizzle(bytes, picks);
  if constexpr (Kind == Access::Split) {
    store(to, Halves(bytes)[0]);
    store(to + secondHalf, Halves(bytes)[1]);
  } else {
    store(to, bytes);
  }
}

template <std::size_t Order, Access Loads, Access Stores>
void moveTiles(const KernelArguments& arguments, std::span<const TileOrigin> origins, const std::byte* in,
               std::byte* out) {
  // Local copies stay in registers; the compiler must assume that a store may change the originals.
  const auto loadPicks = load<Bytes>(arguments.loads.picks.data());
  const auto storePicks = load<Bytes>(arguments.stores.picks.data());
  const std::ptrdiff_t secondLoad = arguments.loads.secondHalf;
  const std::ptrdiff_t secondStore = arguments.stores.secondHalf;
  const std::size_t storeCount = arguments.stores.count;
  std::array<const std::byte*, Order> sources;
  std::array<std::byte*, Order> targets;
#pragma unroll
  for (std::size_t i = 0; i < Order; ++i) {
    sources[i] = in + arguments.loads.offsets[i];
    targets[i] = out + arguments.stores.offsets[i];
  }

#pragma nounroll
  for (const TileOrigin origin : origins) {
    std::array<Bytes, Order> rows;
#pragma unroll
    for (std::size_t i = 0; i < Order; ++i) rows[i] = loadVector<Loads>(sources[i] + origin.in, loadPicks, secondLoad);
    transposeRows(rows, 0, [&](std::size_t column, Bytes bytes) __attribute__((always_inline)) {
      storeVector<Stores>(targets[column] + origin.out, bytes, storePicks, secondStore);
      return column + 1 < storeCount;
    });
  }
}

template <Access Loads, Access Stores>
Microkernel tileKernelOfOrder(std::size_t order) {
  switch (order) {
    case 1: return moveTiles<1, Loads, Stores>;
    case 2: return moveTiles<2, Loads, Stores>;
    case 4: return moveTiles<4, Loads, Stores>;
    case 8: return moveTiles<8, Loads, Stores>;
    default: return moveTiles<16, Loads, Stores>;
  }
}

template <Access Loads>
Microkernel tileKernelThatLoads(std::size_t order, Access stores) {
  if (stores == Access::Plain) return tileKernelOfOrder<Loads, Access::Plain>(order);
  if (stores == Access::Swizzled) return tileKernelOfOrder<Loads, Access::Swizzled>(order);
  return tileKernelOfOrder<Loads, Access::Split>(order);
}

/// Copies `Size` bytes through registers. A plain `memcpy` would become a call into the engine, or 8-byte moves.
template <std::size_t Size>
[[gnu::always_inline]] inline void copyChunk(const std::byte* from, std::byte* to) {
  if constexpr (Size < kVectorBytes) {
    std::memcpy(to, from, Size);
  } else {
#pragma unroll
    for (std::size_t at = 0; at < Size; at += kVectorBytes) store(to + at, load<Bytes>(from + at));
  }
}

/// For rows of at least `Chunk` bytes. The last chunk steps back to end where the row does.
template <std::size_t Chunk>
void moveRows(const KernelArguments& arguments, std::span<const TileOrigin> origins, const std::byte* in,
              std::byte* out) {
  const std::size_t last = arguments.rowBytes - Chunk;
  for (const TileOrigin origin : origins) {
    const std::byte* from = in + origin.in;
    std::byte* to = out + origin.out;
#pragma nounroll
    for (std::size_t at = 0; at < last; at += Chunk) copyChunk<Chunk>(from + at, to + at);
    copyChunk<Chunk>(from + last, to + last);
  }
}

/// The engine's own copy has wider vectors, but costs a call.
void moveLongRows(const KernelArguments& arguments, std::span<const TileOrigin> origins, const std::byte* in,
                  std::byte* out) {
  for (const TileOrigin origin : origins) std::memcpy(out + origin.out, in + origin.in, arguments.rowBytes);
}

}  // namespace

Microkernel tileKernel(std::size_t order, Access loads, Access stores) {
  if (loads == Access::Plain) return tileKernelThatLoads<Access::Plain>(order, stores);
  if (loads == Access::Swizzled) return tileKernelThatLoads<Access::Swizzled>(order, stores);
  return tileKernelThatLoads<Access::Split>(order, stores);
}

Microkernel rowKernel(std::size_t rowBytes) {
  if (rowBytes >= 1024) return moveLongRows;
  if (rowBytes >= 128 || rowBytes == 64) return moveRows<64>;
  if (rowBytes >= 16) return moveRows<16>;
  if (rowBytes >= 8) return moveRows<8>;
  if (rowBytes >= 4) return moveRows<4>;
  return rowBytes >= 2 ? moveRows<2> : moveRows<1>;
}

}  // namespace shapewright::kernels
