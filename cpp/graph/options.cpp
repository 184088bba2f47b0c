#include "graph/options.hpp"

#include <algorithm>

namespace shapewright {
namespace {

/// How many characters two names share at their starts and ends, which finds the name behind most slips.
std::size_t likeness(std::string_view a, std::string_view b) {
  const auto head = std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
  const auto tail = std::mismatch(a.rbegin(), a.rend() - head, b.rbegin(), b.rend() - head).first - a.rbegin();
  return static_cast<std::size_t>(head + tail);
}

}  // namespace

void failNotFound(const char* kind, std::string_view name, std::vector<std::string_view> realNames) {
  constexpr std::size_t kMostListed = 20;
  const std::size_t listed = std::min(realNames.size(), kMostListed);
  std::string message = text("there is no ", kind, ' ', Quoted{name}, listed == 0 ? ", nor any other" : "; there are ");
  for (auto next = realNames.begin(); next != realNames.begin() + static_cast<std::ptrdiff_t>(listed); ++next) {
    const auto isLessAlike = [&](std::string_view a, std::string_view b) {
      return likeness(a, name) < likeness(b, name);
    };
    if (listed < realNames.size()) std::iter_swap(next, std::max_element(next, realNames.end(), isLessAlike));
    message += text(next == realNames.begin() ? "" : ", ", Quoted{*next});
  }
  if (listed < realNames.size()) message += text(" and ", realNames.size() - listed, " more");
  fail(ErrorCode::NotFound, message);
}

}  // namespace shapewright
