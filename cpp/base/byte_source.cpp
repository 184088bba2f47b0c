#include "base/byte_source.hpp"

#include <algorithm>

#include "base/checked.hpp"
#include "base/error.hpp"

namespace shapewright {
namespace {

// A read after a jump is short, since a weight may follow. Reads that continue one another double in length.
constexpr std::uint64_t kShortestRead = 1024;
constexpr std::uint64_t kLongestReadAhead = 32768;

}  // namespace

void ByteSource::requireInside(ByteRange range) const {
  if (range.offset <= size_ && range.length <= size_ - range.offset) return;
  failMalformed("the file is cut short or damaged: it has ", size_, " bytes, but refers to ", range.length,
                " bytes at offset ", range.offset);
}

std::string_view ByteSource::viewAtLeast(ByteRange range) {
  requireInside(range);
  if (range.length == 0 && !latest_.holds(range)) return {};
  if (!latest_.holds(range)) latest_ = fetch(range);
  return latest_.bytes.substr(static_cast<std::size_t>(range.offset - latest_.offset));
}

ByteSource::Chunk ByteSource::fetch(ByteRange range) {
  const auto after = std::ranges::upper_bound(chunks_, range.offset, {}, &Chunk::offset);
  const Chunk before = after == chunks_.begin() ? Chunk{} : after[-1];
  if (before.holds(range)) return before;

  // Flatbuffers are mostly read backwards, so a read that ends where a chunk begins continues that one too.
  const auto doubled = [](const Chunk& chunk) {
    return std::clamp<std::uint64_t>(2ULL * chunk.bytes.size(), kShortestRead, kLongestReadAhead);
  };
  std::uint64_t begin = range.offset;
  std::uint64_t ahead = range.offset <= before.end() ? doubled(before) : kShortestRead;
  if (range.offset > before.end() && after != chunks_.end() && after->offset - range.offset < kShortestRead) {
    begin = std::max(before.end(), begin - std::min(begin, doubled(*after)));
    ahead = after->offset - range.offset;
  }
  std::uint64_t end = std::min(size_, range.offset + std::max(range.length, ahead));
  // Overlapping ranges could otherwise make a small file take any amount of memory.
  if (storedBytes_ / 2 > size_) {
    begin = 0;
    end = size_;
  }

  const std::size_t length = checkedSize(static_cast<std::int64_t>(end - begin));
  char* bytes = storage_.emplace_back(std::make_unique_for_overwrite<char[]>(length)).get();
  storedBytes_ += length;
  read(begin, {bytes, length});
  offer(begin, {bytes, length});
  return latest_;
}

void ByteSource::offer(std::uint64_t offset, std::string_view bytes) {
  latest_ = {offset, bytes};
  const auto first = std::ranges::lower_bound(chunks_, offset, {}, &Chunk::offset);
  const auto last = std::find_if(first, chunks_.end(), [&](const Chunk& c) { return c.end() > latest_.end(); });
  chunks_.insert(chunks_.erase(first, last), latest_);
}

void ByteSource::copy(std::uint64_t offset, std::span<char> out) {
  requireInside({offset, out.size()});
  if (!out.empty()) read(offset, out);
}

MemorySource::MemorySource(std::string bytes) : ByteSource(bytes.size()), bytes_(std::move(bytes)) { offer(0, bytes_); }

void MemorySource::read(std::uint64_t offset, std::span<char> out) {
  bytes_.copy(out.data(), out.size(), static_cast<std::size_t>(offset));
}

}  // namespace shapewright
