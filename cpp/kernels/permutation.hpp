#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "base/error.hpp"
#include "base/small_vector.hpp"

namespace shapewright::kernels {

/// Output axis `i` is input axis `permutation[i]`.
using Permutation = SmallVector<std::size_t, 8>;

/// Counts a negative axis from the end. Throws INVALID_ARGUMENT for one that is out of range.
std::size_t resolveAxis(std::int64_t axis, std::size_t rank);

/// Resolves negative axes. Throws INVALID_ARGUMENT unless each of the `rank` axes occurs once.
Permutation checkedPermutation(std::span<const std::int64_t> axes, std::size_t rank);

/// What a transpose with no permutation does.
Permutation reversedAxes(std::size_t rank);

/// Throws an error that blames one axis of the input.
[[noreturn]] void failAtAxis(ErrorCode code, std::size_t axis, std::string message);

}  // namespace shapewright::kernels
