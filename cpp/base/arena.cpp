#include "base/arena.hpp"

#include <algorithm>
#include <cstdint>

#include "base/checked.hpp"

namespace shapewright {

void* Arena::allocate(std::size_t count, std::size_t itemBytes) {
  constexpr std::size_t kLargestBlock = 65536;
  const std::uint64_t rounded = (std::uint64_t{count} * itemBytes + 7) & ~std::uint64_t{7};
  if (rounded > free_.size()) {
    const std::size_t blockBytes = std::max(checkedSize(static_cast<std::int64_t>(rounded)), nextBlockBytes_);
    free_ = {blocks_.emplace_back(std::make_unique_for_overwrite<char[]>(blockBytes)).get(), blockBytes};
    nextBlockBytes_ = std::min(2 * nextBlockBytes_, kLargestBlock);
  }
  char* start = free_.data();
  free_ = free_.subspan(static_cast<std::size_t>(rounded));
  return start;
}

void Arena::rewind(const Mark& mark) {
  blocks_.resize(mark.blocks);
  free_ = mark.free;
  nextBlockBytes_ = mark.nextBlockBytes;
}

}  // namespace shapewright
