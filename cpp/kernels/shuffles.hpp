#pragma once

#include <array>
#include <bit>
#include <utility>

#include "kernels/simd.hpp"

// Transposes in registers. They use only shuffles that are one instruction on every processor.
namespace shapewright::kernels {

inline constexpr auto kEachByte = std::make_index_sequence<kVectorBytes>();

/// Interleaves the lanes in the low (0) or high (1) halves of `a` and `b`.
template <std::size_t LaneBytes, std::size_t Half, std::size_t... Byte>
[[gnu::always_inline]] inline Bytes zip(Bytes a, Bytes b, std::index_sequence<Byte...> /*unused*/) {
  return __builtin_shufflevector(
      a, b, (Byte / LaneBytes % 2 * kVectorBytes + Half * 8 + Byte / LaneBytes / 2 * LaneBytes + Byte % LaneBytes)...);
}

/// The even (0) or odd (1) lanes of `a`, then those of `b`.
template <std::size_t LaneBytes, std::size_t Parity, std::size_t... Byte>
[[gnu::always_inline]] inline Bytes unzip(Bytes a, Bytes b, std::index_sequence<Byte...> /*unused*/) {
  static_assert(LaneBytes >= 4, "narrower lanes take several instructions");
  return __builtin_shufflevector(a, b, ((Byte / LaneBytes * 2 + Parity) * LaneBytes + Byte % LaneBytes)...);
}

/// Transposes a square of `16 / Count`-byte lanes, and calls `take(index, column)` for each column in order,
/// until it returns false.
///
/// Each round zips neighbouring rows into lanes twice as wide. The low halves hold the first half of the columns and
/// the high halves the rest, so the two sets never meet again, and can be finished one after the other.
template <std::size_t Count, class Take>
[[gnu::always_inline]] inline bool transposeSquare(const std::array<Bytes, Count>& rows, const Take& take,
                                                   std::size_t firstColumn = 0) {
  if constexpr (Count == 1) {
    return take(firstColumn, rows[0]);
  } else {
    std::array<Bytes, Count / 2> low;
    std::array<Bytes, Count / 2> high;
#pragma unroll
    for (std::size_t i = 0; i < Count / 2; ++i) {
      low[i] = zip<kVectorBytes / Count, 0>(rows[2 * i], rows[2 * i + 1], kEachByte);
      high[i] = zip<kVectorBytes / Count, 1>(rows[2 * i], rows[2 * i + 1], kEachByte);
    }
    return transposeSquare(low, take, firstColumn) && transposeSquare(high, take, firstColumn + Count / 2);
  }
}

/// Transposes a matrix that lies row after row in `vectors`. `Rows` or `Columns` is a power of two.
///
/// Of n lanes, a transpose moves lane i to i * Rows modulo n - 1, which is also i / Columns. A perfect shuffle
/// doubles i, and its inverse halves it.
template <std::size_t LaneBytes, std::size_t Rows, std::size_t Columns, std::size_t Count>
[[gnu::always_inline]] inline std::array<Bytes, Count> transposePacked(std::array<Bytes, Count> vectors) {
  constexpr bool kDoubles = std::has_single_bit(Rows);
#pragma unroll
  for (std::size_t factor = 1; factor < (kDoubles ? Rows : Columns); factor *= 2) {
    const std::array<Bytes, Count> before = vectors;
#pragma unroll
    for (std::size_t i = 0; i < Count / 2; ++i) {
      if constexpr (kDoubles) {
        vectors[2 * i] = zip<LaneBytes, 0>(before[i], before[i + Count / 2], kEachByte);
        vectors[2 * i + 1] = zip<LaneBytes, 1>(before[i], before[i + Count / 2], kEachByte);
      } else {
        vectors[i] = unzip<LaneBytes, 0>(before[2 * i], before[2 * i + 1], kEachByte);
        vectors[i + Count / 2] = unzip<LaneBytes, 1>(before[2 * i], before[2 * i + 1], kEachByte);
      }
    }
  }
  return vectors;
}

}  // namespace shapewright::kernels
