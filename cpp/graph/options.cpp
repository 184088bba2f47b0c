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

void failNotFound(const char* kind, std::string_view name, const std::vector<std::string_view>& realNames) {
  constexpr std::size_t kMostListed = 20;
  // The most alike come first, unless there is room for all.
  std::vector<std::pair<std::size_t, std::string_view>> listed;
  for (const std::string_view real : realNames) {
    const std::size_t score = realNames.size() > kMostListed ? likeness(real, name) : 0;
    auto at = listed.end();
    while (at != listed.begin() && (at - 1)->first < score) --at;
    listed.emplace(at, score, real);
    if (listed.size() > kMostListed) listed.pop_back();
  }
  std::string message =
      text("there is no ", kind, ' ', Quoted{name}, listed.empty() ? ", nor any other" : "; there are ");
  for (std::size_t i = 0; i < listed.size(); ++i) message += text(i == 0 ? "" : ", ", Quoted{listed[i].second});
  if (listed.size() < realNames.size()) message += text(" and ", realNames.size() - listed.size(), " more");
  fail(ErrorCode::NotFound, message);
}

}  // namespace shapewright
