#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/permutation.hpp"

namespace shapewright::kernels {

/// An einops pattern such as "b (h p) w -> b h (p w)", for an input of one rank. It holds no sizes, so it serves
/// symbolic shapes too: split each input axis into elementary axes, permute those, and merge them into output axes.
struct RearrangePattern {
  /// The elementary axes `[begin, end)` that make up one axis, outermost first. `1` and `()` have none.
  struct Group {
    std::size_t begin = 0;
    std::size_t end = 0;
    /// In an input group, the one axis whose size was not given. Without one, the given sizes must multiply to the
    /// size of the input axis.
    std::optional<std::size_t> inferred;
  };

  /// `givenNames` are the axes whose sizes the caller has. Throws for a bad pattern (INVALID_ARGUMENT), a given name
  /// that it lacks (NOT_FOUND), a group with two sizes missing (INVALID_ARGUMENT) or the wrong rank (SHAPE_MISMATCH).
  /// Where `rank` is unknown the pattern decides it; with an ellipsis, `hasEllipsis` then says it is only the least.
  RearrangePattern(std::string_view pattern, std::optional<std::size_t> rank, std::span<const std::string> givenNames);

  /// The size of the inferred axis of input axis `axis`, or 1 if it has none, where the given sizes of that group
  /// multiply to `givenProduct`. A size that does not fit throws SHAPE_MISMATCH with the nearest sizes that would.
  std::int64_t splitSize(std::size_t axis, std::int64_t size, std::int64_t givenProduct) const;

  /// Input axis `axis` as the pattern spells it, such as "(h p)".
  std::string spelling(std::size_t axis) const;

  /// Of the elementary axes, in input order. Those that an ellipsis stands for are all named "...".
  std::vector<std::string> names;
  /// The elementary axis of each of `givenNames`.
  SmallVector<std::size_t, 8> givenAxes;
  /// One per input axis; these index `names`.
  SmallVector<Group, 8> inputGroups;
  /// The elementary axes in output order.
  Permutation permutation;
  /// One per output axis; these index `permutation`.
  SmallVector<Group, 8> outputGroups;
  bool hasEllipsis = false;
};

}  // namespace shapewright::kernels
