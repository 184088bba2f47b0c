#include "base/checked.hpp"

#include <utility>

#include "base/error.hpp"
#include "base/limits.hpp"

namespace shapewright {

std::int64_t checkedAdd(std::int64_t a, std::int64_t b) {
  std::int64_t sum = 0;
  if (__builtin_add_overflow(a, b, &sum)) fail(ErrorCode::LimitExceeded, a, " + ", b, " does not fit in 64 bits");
  return sum;
}

std::int64_t checkedMultiply(std::int64_t a, std::int64_t b) {
  std::int64_t product = 0;
  if (multiplyOverflows(a, b, product)) fail(ErrorCode::LimitExceeded, a, " * ", b, " does not fit in 64 bits");
  return product;
}

std::size_t checkedSize(std::int64_t count) {
  if (!std::in_range<std::size_t>(count)) fail(ErrorCode::LimitExceeded, "a size of ", count, " cannot be addressed");
  return static_cast<std::size_t>(count);
}

std::size_t checkedRank(std::int64_t rank) {
  if (rank < 0) failArgument("a rank cannot be negative, but it is ", rank);
  if (std::cmp_greater(rank, limits::kRank)) {
    fail(ErrorCode::LimitExceeded, "a rank of ", rank, " is above the limit of ", limits::kRank);
  }
  return static_cast<std::size_t>(rank);
}

}  // namespace shapewright
