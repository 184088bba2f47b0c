#pragma once

#include <optional>

#include "kernels/copy_axes.hpp"
#include "kernels/microkernels.hpp"

namespace shapewright::kernels {

/// The indices that one vector holds, as it is loaded or stored.
struct Window {
  Box box;
  /// From its lowest byte in memory to its highest: 8 to 16.
  std::int64_t span = 1;
  /// Of the lowest byte, from the first index. It is negative where a stride is.
  std::int64_t start = 0;

  bool isFull() const { return span == kVectorBytes; }
};

/// The smallest box that is made both of whole loads and of whole stores. What one load and one store have in common
/// is a lane, so moving the box is transposing a square of lanes, with a swizzle before and after to form them.
///
/// That one scheme covers every short axis. A float matrix has 4 loads, 4 stores and 4-byte lanes. RGB bytes to planes
/// have 4 loads of 4 pixels, 3 stores of 16 values, and lanes of 4 values.
struct Tile {
  Window loaded;
  Window stored;
  Box box;
  /// The side of the square.
  std::size_t order = 1;
  /// Set where a kernel was made for this very box. The windows are then full, and mean nothing more.
  Microkernel matrix = nullptr;
};

/// The tile with the least work per byte, or none where copying row by row is less.
std::optional<Tile> chooseTile(const CopyAxes& axes);

struct Kernel {
  Microkernel function = nullptr;
  KernelArguments arguments;
};

/// Whether a kernel may touch the bytes between the end of a window and the end of its vector. That is faster.
struct Overrun {
  bool loads = false;
  bool stores = false;
};

Kernel kernelFor(const Tile& tile, const CopyAxes& axes, Overrun overrun);

}  // namespace shapewright::kernels
