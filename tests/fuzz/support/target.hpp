#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "base/error.hpp"

namespace shapewright::fuzz {

/// What a target returns to libFuzzer. An input that belongs to another target is not kept.
enum Outcome : int { Tried = 0, Foreign = -1 };

inline std::string_view asText(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

/// Runs a call that may refuse its input, and says whether it ran to its end. Any other exception is a finding.
template <class Call>
bool accepts(Call&& call) {
  try {
    call();
    return true;
  } catch (const Error&) {
    return false;
  }
}

/// Reports a finding that no sanitizer sees.
template <class... Parts>
[[noreturn]] void reportFinding(const Parts&... parts) {
  std::fputs(text("finding: ", parts..., '\n').c_str(), stderr);
  std::abort();
}

}  // namespace shapewright::fuzz
