#include "kernels/microkernels.hpp"

#include "kernels/shuffles.hpp"

namespace shapewright::kernels {
namespace {

using Halves = Vector<std::uint64_t>;

/// Local copies stay in registers; the compiler must assume that a store may change the arguments.
template <std::size_t Count, class Byte>
[[gnu::always_inline]] inline std::array<Byte*, Count> addresses(Byte* base, const TileSide& side) {
  std::array<Byte*, Count> all;
#pragma unroll
  for (std::size_t i = 0; i < Count; ++i) all[i] = base + side.offsets[i];
  return all;
}

template <std::size_t Order>
[[gnu::always_inline]] inline std::array<Bytes, Order> loadRows(const std::array<const std::byte*, Order>& sources,
                                                                std::ptrdiff_t origin, Access access, Bytes picks,
                                                                std::ptrdiff_t secondHalf) {
  std::array<Bytes, Order> rows;
  if (access == Access::Split) [[unlikely]] {
#pragma unroll
    for (std::size_t i = 0; i < Order; ++i) {
      const std::byte* from = sources[i] + origin;
      rows[i] = Bytes(Halves{load<std::uint64_t>(from), load<std::uint64_t>(from + secondHalf)});
    }
  } else {
#pragma unroll
    for (std::size_t i = 0; i < Order; ++i) rows[i] = load<Bytes>(sources[i] + origin);
    if (access == Access::Plain) return rows;
  }
#pragma unroll
  for (Bytes& row : rows) row = swizzle(row, picks);
  return rows;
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

template <std::size_t Order, Access Stores>
void moveTiles(const KernelArguments& arguments, std::span<const TileOrigin> origins, const std::byte* in,
               std::byte* out) {
  const auto loadPicks = load<Bytes>(arguments.loads.picks.data());
  const auto storePicks = load<Bytes>(arguments.stores.picks.data());
  const std::ptrdiff_t secondLoad = arguments.loads.secondHalf;
  const std::ptrdiff_t secondStore = arguments.stores.secondHalf;
  const Access loadAccess = arguments.loads.access;
  const std::size_t storeCount = arguments.storeCount;
  const auto sources = addresses<Order>(in, arguments.loads);
  const auto targets = addresses<Order>(out, arguments.stores);
#pragma nounroll
  for (const TileOrigin origin : origins) {
    const auto rows = loadRows(sources, origin.in, loadAccess, loadPicks, secondLoad);
    transposeSquare(rows, [&](std::size_t column, Bytes bytes) __attribute__((always_inline)) {
      storeVector<Stores>(targets[column] + origin.out, bytes, storePicks, secondStore);
      return column + 1 < storeCount;
    });
  }
}

template <std::size_t Order>
constexpr std::array<Microkernel, 3> kTileKernels = {
    moveTiles<Order, Access::Plain>, moveTiles<Order, Access::Swizzled>, moveTiles<Order, Access::Split>};

/// A matrix of `Rows` by `Columns` elements whose input rows and output columns are each a whole number of vectors.
template <std::size_t ElementBytes, std::size_t Rows, std::size_t Columns>
void moveMatrices(const KernelArguments& arguments, std::span<const TileOrigin> origins, const std::byte* in,
                  std::byte* out) {
  constexpr std::size_t kOrder = kVectorBytes / ElementBytes;
  const std::ptrdiff_t inStride = arguments.loads.offsets[1];
  const std::ptrdiff_t outStride = arguments.stores.offsets[1];
#pragma nounroll
  for (const TileOrigin origin : origins) {
#pragma unroll
    for (std::size_t left = 0; left < Columns; left += kOrder) {
      const std::byte* from = in + origin.in;
#pragma unroll
      for (std::size_t top = 0; top < Rows; top += kOrder) {
        std::array<Bytes, kOrder> rows;
#pragma unroll
        for (std::size_t i = 0; i < kOrder; ++i, from += inStride) rows[i] = load<Bytes>(from + left * ElementBytes);
        std::byte* to = out + origin.out + static_cast<std::ptrdiff_t>(left) * outStride;
        transposeSquare(rows, [&](std::size_t /*column*/, Bytes bytes) __attribute__((always_inline)) {
          store(to + top * ElementBytes, bytes);
          to += outStride;
          return true;
        });
      }
    }
  }
}

/// A matrix whose short side, of 2 to 4 channels, is packed: its rows in the input, or its columns in the output.
template <std::size_t ElementBytes, std::size_t Rows, std::size_t Columns>
void moveChannels(const KernelArguments& arguments, std::span<const TileOrigin> origins, const std::byte* in,
                  std::byte* out) {
  constexpr std::size_t kCount = Rows * Columns * ElementBytes / kVectorBytes;
  constexpr std::size_t kSources = Rows < Columns ? Rows : 1;
  constexpr std::size_t kTargets = Rows < Columns ? 1 : Columns;
  const auto sources = addresses<kSources>(in, arguments.loads);
  const auto targets = addresses<kTargets>(out, arguments.stores);
#pragma nounroll
  for (const TileOrigin origin : origins) {
    std::array<Bytes, kCount> vectors;
#pragma unroll
    for (std::size_t i = 0; i < kCount; ++i) {
      vectors[i] = load<Bytes>(sources[i / (kCount / kSources)] + origin.in + i % (kCount / kSources) * kVectorBytes);
    }
    vectors = transposePacked<ElementBytes, Rows, Columns>(vectors);
#pragma unroll
    for (std::size_t i = 0; i < kCount; ++i) {
      store(targets[i / (kCount / kTargets)] + origin.out + i % (kCount / kTargets) * kVectorBytes, vectors[i]);
    }
  }
}

template <std::size_t ElementBytes, std::size_t Rows, std::size_t Columns>
constexpr MatrixKernel matrixKernel() {
  if constexpr (Rows == Columns) {
    return {ElementBytes, Rows, Columns, moveMatrices<ElementBytes, Rows, Columns>};
  } else {
    return {ElementBytes, Rows, Columns, moveChannels<ElementBytes, Rows, Columns>};
  }
}

constexpr std::array kMatrixKernels = {
    matrixKernel<1, 32, 2>(), matrixKernel<1, 32, 3>(), matrixKernel<1, 16, 4>(),  matrixKernel<1, 2, 32>(),
    matrixKernel<1, 4, 16>(), matrixKernel<2, 16, 2>(), matrixKernel<2, 16, 3>(),  matrixKernel<2, 2, 16>(),
    matrixKernel<4, 8, 2>(),  matrixKernel<4, 8, 3>(),  matrixKernel<4, 2, 8>(),   matrixKernel<4, 3, 8>(),
    matrixKernel<8, 4, 4>(),  matrixKernel<2, 8, 8>(),  matrixKernel<1, 16, 16>(), matrixKernel<4, 4, 4>(),
};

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

/// For rows of at least `Chunk` bytes, and of under two chunks if that is less than a vector. The last chunk steps back
/// to end where the row does.
template <std::size_t Chunk>
void moveRows(const KernelArguments& arguments, std::span<const TileOrigin> origins, const std::byte* in,
              std::byte* out) {
  const std::size_t last = arguments.rowBytes - Chunk;
  for (const TileOrigin origin : origins) {
    const std::byte* from = in + origin.in;
    std::byte* to = out + origin.out;
    if constexpr (Chunk < kVectorBytes) {
      if (last > 0) copyChunk<Chunk>(from, to);
    } else {
#pragma nounroll
      for (std::size_t at = 0; at < last; at += Chunk) copyChunk<Chunk>(from + at, to + at);
    }
    copyChunk<Chunk>(from + last, to + last);
  }
}

/// The engine's own copy has wider vectors, but costs a call.
void moveLongRows(const KernelArguments& arguments, std::span<const TileOrigin> origins, const std::byte* in,
                  std::byte* out) {
  for (const TileOrigin origin : origins) std::memcpy(out + origin.out, in + origin.in, arguments.rowBytes);
}

}  // namespace

Microkernel tileKernel(std::size_t order, Access stores) {
  static constexpr std::array kByOrder = {kTileKernels<1>, kTileKernels<2>, kTileKernels<4>, kTileKernels<8>,
                                          kTileKernels<16>};
  return kByOrder[static_cast<std::size_t>(std::countr_zero(order))][static_cast<std::size_t>(stores)];
}

std::span<const MatrixKernel> matrixKernels() { return kMatrixKernels; }

Microkernel rowKernel(std::size_t rowBytes) {
  if (rowBytes >= 1024) return moveLongRows;
  if (rowBytes >= 128 || rowBytes == 64) return moveRows<64>;
  if (rowBytes >= 16) return moveRows<16>;
  if (rowBytes >= 8) return moveRows<8>;
  if (rowBytes >= 4) return moveRows<4>;
  return rowBytes >= 2 ? moveRows<2> : moveRows<1>;
}

}  // namespace shapewright::kernels
