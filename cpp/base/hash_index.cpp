#include "base/hash_index.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace shapewright {
namespace {

std::uint64_t wordAt(std::string_view text, std::size_t offset) {
  std::uint64_t word = 0;
  std::memcpy(&word, text.data() + offset, sizeof word);  // NOLINT(bugprone-suspicious-stringview-data-usage)
  return word;
}

/// Compares a word at a time: wasm's `memcmp` is slow on the long, unaligned names that exporters write.
bool isSameText(std::string_view a, std::string_view b) {
  if (a.size() != b.size() || a.size() < 8) return a == b;
  for (std::size_t at = 0; at + 8 < a.size(); at += 8) {
    if (wordAt(a, at) != wordAt(b, at)) return false;
  }
  return wordAt(a, a.size() - 8) == wordAt(b, a.size() - 8);
}

}  // namespace

std::uint64_t hashText(std::string_view text) {
  std::uint64_t hash = text.size();
  if (text.size() < 8) {
    for (const char c : text) hash = hash << 8 | static_cast<unsigned char>(c);
    return mixHash(mixHash(0, hash), 0);
  }
  for (std::size_t at = 0; at + 8 < text.size(); at += 8) hash = mixHash(hash, wordAt(text, at));
  return mixHash(mixHash(hash, wordAt(text, text.size() - 8)), 0);
}

void HashIndex::add(std::uint64_t hash, std::uint32_t item) {
  if (2 * (count_ + 1) > slots_.size()) reserve(std::max<std::size_t>(8, 2 * count_));
  place({static_cast<std::uint32_t>(hash), item});
  ++count_;
}

void HashIndex::remove(std::uint64_t hash, std::uint32_t item) {
  if (slots_.empty()) return;
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = static_cast<std::uint32_t>(hash) & mask;
  for (; slots_[at].item != item; at = (at + 1) & mask) {
    if (slots_[at].item == kFree) return;
  }
  slots_[at] = {};
  --count_;
  // The rest of the run may have probed past this slot.
  for (at = (at + 1) & mask; slots_[at].item != kFree; at = (at + 1) & mask) place(std::exchange(slots_[at], {}));
}

void HashIndex::reserve(std::size_t count) {
  if (2 * count <= slots_.size()) return;
  for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(std::bit_ceil(2 * count)))) {
    if (slot.item != kFree) place(slot);
  }
}

void HashIndex::place(Slot slot) {
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = slot.key & mask;
  while (slots_[at].item != kFree) at = (at + 1) & mask;
  slots_[at] = slot;
}

std::optional<std::uint32_t> NameTable::find(std::string_view name, std::uint64_t hash) const {
  const auto entry = index_.find(hash, [&](std::uint32_t i) { return isSameText(entries_[i].name, name); });
  return entry ? std::optional(entries_[*entry].id) : std::nullopt;
}

std::optional<std::uint32_t> NameTable::find(std::string_view name) const { return find(name, hashText(name)); }

std::uint32_t NameTable::insert(std::string_view name, std::uint32_t id) {
  const std::uint64_t hash = hashText(name);
  if (const auto existing = find(name, hash)) return *existing;
  entries_.push_back({name, id});
  index_.add(hash, static_cast<std::uint32_t>(entries_.size() - 1));
  return id;
}

void NameTable::reserve(std::size_t count) {
  entries_.reserve(count);
  index_.reserve(count);
}

void NameTable::truncate(std::size_t count) {
  for (; entries_.size() > count; entries_.pop_back()) {
    index_.remove(hashText(entries_.back().name), static_cast<std::uint32_t>(entries_.size() - 1));
  }
}

}  // namespace shapewright
