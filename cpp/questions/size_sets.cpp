#include "questions/size_sets.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace shapewright {
namespace {

std::string anyOf(const std::vector<std::string>& items) {
  std::string out;
  for (std::size_t i = 0; i < items.size(); ++i)
    out += (i == 0 ? "" : i + 1 == items.size() ? " or " : ", ") + items[i];
  return out;
}

/// Lists the sizes of short ranges one by one.
void listSizes(std::vector<std::string>& items, Bounds range) {
  constexpr std::int64_t kLongestListed = 4;
  if (range.high - range.low >= kLongestListed) return items.push_back(text("from ", range.low, " to ", range.high));
  for (std::int64_t size = range.low; size <= range.high; ++size) items.push_back(text(size));
}

std::optional<std::size_t> periodOf(const std::vector<bool>& isValid) {
  const std::size_t settled = isValid.size() / 4;
  for (std::size_t period = 1; period <= settled; ++period) {
    std::size_t i = settled;
    while (i + period < isValid.size() && isValid[i] == isValid[i + period]) ++i;
    if (i + period == isValid.size()) return period;
  }
  return std::nullopt;
}

std::string describeRemainders(const std::vector<Bounds>& remainders, std::int64_t period) {
  if (remainders.size() == 1 && remainders[0].low == period)
    return period == 2 ? "be even" : text("be a multiple of ", period);
  if (period == 2) return "be odd";
  std::vector<std::string> items;
  for (const Bounds range : remainders) {
    listSizes(items, {range.low, std::min(range.high, period - 1)});
    if (range.high == period) items.emplace_back("0");
  }
  return text("leave a remainder of ", anyOf(items), " when divided by ", period);
}

}  // namespace

void extendRanges(std::vector<Bounds>& ranges, Bounds more) {
  if (!ranges.empty() && ranges.back().high == more.low - 1) {
    ranges.back().high = more.high;
  } else {
    ranges.push_back(more);
  }
}

std::string describeRanges(const std::vector<Bounds>& ranges) {
  if (ranges.empty()) return "be 0";
  std::vector<std::string> items;
  for (const Bounds range : ranges) {
    if (range.high == INT64_MAX) {
      items.push_back(text("at least ", range.low));
    } else if (range.low == 1 && range.high > 1) {
      items.push_back(text("at most ", range.high));
    } else {
      listSizes(items, range);
    }
  }
  // Tiny sizes that only work by broadcasting are the afterthought.
  if (ranges.front().low == 1) std::ranges::rotate(items, items.begin() + 1);
  return "be " + anyOf(items);
}

std::optional<std::string> describePattern(const std::vector<bool>& isValid, const std::vector<bool>& isRuledOut) {
  const auto period = periodOf(isValid);
  if (!period) return std::nullopt;
  const std::size_t lastRepeat = (isValid.size() / *period - 1) * *period;
  std::vector<Bounds> remainders;
  std::vector<Bounds> extra;
  std::vector<Bounds> missing;
  std::int64_t firstValid = 0;
  for (std::size_t i = 0; i < isValid.size(); ++i) {
    const auto size = static_cast<std::int64_t>(i + 1);
    const bool fitsPattern = isValid[lastRepeat + i % *period];
    if (i < *period && fitsPattern) extendRanges(remainders, {size, size});
    if (isRuledOut[i] && isValid[i]) continue;
    if (isValid[i] != fitsPattern) extendRanges(isValid[i] ? extra : missing, {size, size});
    if (isValid[i] && firstValid == 0) firstValid = size;
  }
  if (remainders.empty()) return describeRanges(extra);

  std::string words = describeRemainders(remainders, static_cast<std::int64_t>(*period));
  if (!missing.empty()) {
    words += missing.back().high < firstValid ? text(", and be at least ", firstValid)
                                              : ", and not " + describeRanges(missing);
  }
  return extra.empty() ? words : words + ", or " + describeRanges(extra);
}

}  // namespace shapewright
