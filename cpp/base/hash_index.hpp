#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace shapewright {

constexpr std::uint64_t mixHash(std::uint64_t hash, std::uint64_t word) {
  hash = (hash ^ word) * 0x9e3779b97f4a7c15ULL;
  return hash ^ (hash >> 32);
}

std::uint64_t hashText(std::string_view text);

/// Finds items that the caller stores, by their hash: an open-addressing table of item numbers.
/// One table serves every key type, and is several times faster and smaller than `std::unordered_map` in wasm.
class HashIndex {
 public:
  /// The first item with this hash for which `matches(item)` holds.
  template <class Matches>
  std::optional<std::uint32_t> find(std::uint64_t hash, const Matches& matches) const {
    if (slots_.empty()) return std::nullopt;
    const auto key = static_cast<std::uint32_t>(hash);
    for (std::size_t at = key;; ++at) {
      const Slot& slot = slots_[at & (slots_.size() - 1)];
      if (slot.item == kFree) return std::nullopt;
      if (slot.key == key && matches(slot.item)) return slot.item;
    }
  }

  void add(std::uint64_t hash, std::uint32_t item);
  /// Does nothing if the item is not there.
  void remove(std::uint64_t hash, std::uint32_t item);
  void reserve(std::size_t count);

 private:
  static constexpr std::uint32_t kFree = UINT32_MAX;
  struct Slot {
    std::uint32_t key = 0;
    std::uint32_t item = kFree;
  };

  void place(Slot slot);

  std::vector<Slot> slots_;
  std::size_t count_ = 0;
};

/// A map from names to numbers. It borrows the names.
class NameTable {
 public:
  std::optional<std::uint32_t> find(std::string_view name) const;

  /// Gives `name` the number `id` unless it has one. Returns the number that it has now.
  std::uint32_t insert(std::string_view name, std::uint32_t id);

  void reserve(std::size_t count);

  std::size_t size() const { return entries_.size(); }
  /// Keeps the first `count` names.
  void truncate(std::size_t count);

 private:
  struct Entry {
    std::string_view name;
    std::uint32_t id;
  };

  std::optional<std::uint32_t> find(std::string_view name, std::uint64_t hash) const;

  std::vector<Entry> entries_;
  HashIndex index_;
};

}  // namespace shapewright
