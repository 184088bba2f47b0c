#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "kernels/copy_plan.hpp"

namespace shapewright::kernels {

/// Contiguous runs of equal length for the host to copy, from `in` to `out`.
struct Runs {
  std::int64_t bytes = 0;
  std::vector<Offsets> offsets;
};

/// Which sides of a copy lie in the host's memory (a JavaScript array), where kernels cannot reach.
struct HostSides {
  bool in = false;
  bool out = false;
};

/// A copy cut into blocks that fit in a fixed scratch buffer. For each block the host copies `gathered` from the input
/// to the scratch, calls `run`, and copies `scattered` from the scratch to the output. Offsets outside the scratch are
/// from the block's origin. A side in our own memory has no runs, and is used in place.
class Transfer {
 public:
  static constexpr std::int64_t kScratchBytes = 8 << 20;

  Transfer(const StridedView& view, std::size_t elementSize, HostSides host);

  /// Long rows need no kernel: `gathered` then leads straight from the input to the output.
  bool bypassesScratch() const { return !plan_; }

  /// `in` and `out` point at the first elements of the sides that are in our memory.
  void run(std::int64_t block, const std::byte* in, std::byte* out, std::byte* scratch) const;

  Grid blocks;
  Runs gathered;
  Runs scattered;

 private:
  HostSides host_;
  /// Where the origin of a block lies in the scratch.
  Offsets staged_;
  std::optional<CopyPlan> plan_;
};

}  // namespace shapewright::kernels
