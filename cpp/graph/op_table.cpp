#include "graph/op_table.hpp"

#include <algorithm>
#include <utility>

namespace shapewright {

OpTable::OpTable(Description description, std::initializer_list<std::span<const OpEntry>> families)
    : about(description) {
  for (const auto& family : families) {
    for (const OpEntry& entry : family) {
      for (std::string_view rest = entry.names; !rest.empty();) {
        const std::string_view op = rest.substr(0, rest.find(' '));
        rest.remove_prefix(std::min(op.size() + 1, rest.size()));
        const auto index = static_cast<std::uint32_t>(versions_.size());
        const std::uint32_t first = firstVersion_.insert(op, index);
        versions_.push_back({op, &entry, first == index ? kAbsent : std::exchange(versions_[first].next, index)});
      }
    }
  }
}

const OpEntry* OpTable::find(std::string_view op, int version) const {
  const OpEntry* best = nullptr;
  for (std::uint32_t i = firstVersion_.find(op).value_or(kAbsent); i != kAbsent; i = versions_[i].next) {
    const OpEntry* entry = versions_[i].entry;
    if (entry->since <= version && (!best || entry->since > best->since)) best = entry;
  }
  return best;
}

std::vector<std::string_view> OpTable::ops() const {
  std::vector<std::string_view> names;
  for (std::uint32_t i = 0; i < versions_.size(); ++i) {
    if (firstVersion_.find(versions_[i].op) == i) names.push_back(versions_[i].op);
  }
  return names;
}

}  // namespace shapewright
