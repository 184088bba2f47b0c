#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "kernels/simd.hpp"

namespace shapewright::kernels {

/// How a tile moves one vector to or from memory.
enum class Access {
  /// 16 bytes, as they are.
  Plain,
  /// 16 bytes, reordered.
  Swizzled,
  /// 8 to 16 bytes, reordered, as two 8-byte halves that overlap. It touches no byte beyond them.
  Split,
};

/// The loads or the stores of a tile.
struct TileSide {
  Access access = Access::Plain;
  /// From the tile's origin.
  std::array<std::ptrdiff_t, kVectorBytes> offsets{};
  std::array<std::uint8_t, kVectorBytes> picks{};
  /// Where a split access has its second half.
  std::ptrdiff_t secondHalf = 0;
};

struct KernelArguments {
  TileSide loads;
  TileSide stores;
  std::size_t storeCount = 0;
  std::size_t rowBytes = 0;
};

struct TileOrigin {
  std::ptrdiff_t in;
  std::ptrdiff_t out;
};

/// Moves one tile or row per origin, in order. Nothing need be aligned; `in` and `out` must not overlap.
using Microkernel = void (*)(const KernelArguments& arguments, std::span<const TileOrigin> origins, const std::byte* in,
                             std::byte* out);

/// Loads `order` vectors, transposes them as a square of `16 / order`-byte lanes, and stores the first `storeCount`.
/// `order` is 1, 2, 4, 8 or 16.
Microkernel tileKernel(std::size_t order, Access stores);

/// Transposes a matrix of one size, with no swizzles and with all its addresses in registers, which makes the
/// commonest tiles up to twice as fast. Unless the matrix is square, its short side must be packed.
struct MatrixKernel {
  std::uint8_t elementBytes;
  std::uint8_t rows;
  std::uint8_t columns;
  Microkernel function;
};

std::span<const MatrixKernel> matrixKernels();

/// Copies rows of exactly `rowBytes`.
Microkernel rowKernel(std::size_t rowBytes);

}  // namespace shapewright::kernels
