#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "dim/dim.hpp"

// Sets of sizes in words.
namespace shapewright {

/// "be at least 400", "be 578 or 1". The ranges are in order, and do not touch.
std::string describeRanges(const std::vector<Bounds>& ranges);

/// "be a multiple of 8", or a longer pattern with its exceptions among small sizes. Absent if there is no pattern.
/// `isValid[i]` is about size i + 1. A size for which `isRuledOut` holds is no exception, since another line covers it.
std::optional<std::string> describePattern(const std::vector<bool>& isValid, const std::vector<bool>& isRuledOut);

/// Adds one more size, or range of sizes, to the end of a list of ranges.
void extendRanges(std::vector<Bounds>& ranges, Bounds more);

}  // namespace shapewright
