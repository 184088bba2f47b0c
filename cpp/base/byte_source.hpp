#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace shapewright {

/// Part of a file. Offsets have 64 bits because a model may be larger than wasm memory.
struct ByteRange {
  std::uint64_t offset = 0;
  std::uint64_t length = 0;

  std::uint64_t end() const { return offset + length; }
};

/// A file that is read on demand, so that weights are never loaded.
/// A range outside the file is MALFORMED_MODEL. Every view stays valid as long as the source.
class ByteSource {
 public:
  explicit ByteSource(std::uint64_t size) : size_(size) {}
  ByteSource(const ByteSource&) = delete;
  ByteSource& operator=(const ByteSource&) = delete;
  virtual ~ByteSource() = default;

  std::uint64_t size() const { return size_; }

  /// The bytes of `range`, followed by as many more of the file as happen to be in memory.
  std::string_view viewAtLeast(ByteRange range);
  std::string_view view(ByteRange range) {
    return viewAtLeast(range).substr(0, static_cast<std::size_t>(range.length));
  }

  /// Copies bytes out without keeping them.
  void copy(std::uint64_t offset, std::span<char> out);

  void requireInside(ByteRange range) const;

 protected:
  /// Fills `out` from a range that lies inside the file.
  virtual void read(std::uint64_t offset, std::span<char> out) = 0;

  /// Offers bytes that the subclass holds in memory, starting at `offset`.
  void offer(std::uint64_t offset, std::string_view bytes);

 private:
  struct Chunk {
    std::uint64_t offset = 0;
    std::string_view bytes;

    std::uint64_t end() const { return offset + bytes.size(); }
    bool holds(ByteRange range) const { return range.offset >= offset && range.end() <= end(); }
  };

  Chunk fetch(ByteRange range);

  std::uint64_t size_;
  Chunk latest_;
  /// Ascending in both offset and end, so that the last chunk to start at or before an offset reaches furthest.
  std::vector<Chunk> chunks_;
  std::vector<std::unique_ptr<char[]>> storage_;
  std::uint64_t storedBytes_ = 0;
};

/// A source over bytes that are already in memory.
class MemorySource final : public ByteSource {
 public:
  explicit MemorySource(std::string bytes);

 private:
  void read(std::uint64_t offset, std::span<char> out) override;

  std::string bytes_;
};

}  // namespace shapewright
