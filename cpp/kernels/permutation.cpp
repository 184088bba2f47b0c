#include "kernels/permutation.hpp"

#include <utility>

#include "base/checked.hpp"

namespace shapewright::kernels {

std::size_t resolveAxis(std::int64_t axis, std::size_t rank) {
  const auto count = static_cast<std::int64_t>(rank);
  if (axis < -count || axis >= count) failArgument("axis ", axis, " is out of range for rank ", rank);
  return static_cast<std::size_t>(axis < 0 ? axis + count : axis);
}

Permutation checkedPermutation(std::span<const std::int64_t> axes, std::size_t rank) {
  checkedRank(static_cast<std::int64_t>(axes.size()));
  if (axes.size() != rank) {
    failArgument("the permutation ", axes, " has length ", axes.size(), ", but the tensor has rank ", rank);
  }
  Permutation permutation;
  for (const std::int64_t given : axes) {
    const std::size_t axis = resolveAxis(given, rank);
    if (permutation.contains(axis)) {
      failAtAxis(ErrorCode::InvalidArgument, axis, text("the permutation ", axes, " repeats axis ", axis));
    }
    permutation.push_back(axis);
  }
  return permutation;
}

Permutation reversedAxes(std::size_t rank) {
  Permutation permutation;
  for (std::size_t axis = rank; axis-- > 0;) permutation.push_back(axis);
  return permutation;
}

void failAtAxis(ErrorCode code, std::size_t axis, std::string message) {
  Error error(code, std::move(message));
  error.axis = static_cast<int>(axis);
  throw std::move(error);
}

}  // namespace shapewright::kernels
