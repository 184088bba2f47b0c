#include "questions/size_sets.hpp"

#include <catch2/catch_test_macros.hpp>

using namespace shapewright;

namespace {

std::optional<std::string> patternOf(bool (*isValid)(std::size_t size)) {
  std::vector<bool> verdicts;
  for (std::size_t size = 1; size <= 1024; ++size) verdicts.push_back(isValid(size));
  return describePattern(verdicts, std::vector<bool>(verdicts.size()));
}

}  // namespace

TEST_CASE("ranges of sizes are put in words") {
  CHECK(describeRanges({{400, INT64_MAX}}) == "be at least 400");
  CHECK(describeRanges({{1, 512}}) == "be at most 512");
  CHECK(describeRanges({{1, 1}, {578, 578}}) == "be 578 or 1");
  CHECK(describeRanges({{1, 2}, {16, 31}}) == "be from 16 to 31 or at most 2");
}

TEST_CASE("a pattern of sizes keeps its exceptions, and is not rounded to a multiple") {
  CHECK(patternOf([](std::size_t size) { return size % 8 == 0; }) == "be a multiple of 8");
  CHECK(patternOf([](std::size_t size) { return size % 2 == 1 && size > 6; }) == "be odd, and be at least 7");
  CHECK(patternOf([](std::size_t size) { return size <= 4 || (size + 3) % 32 < 4; }) ==
        "leave a remainder of 29, 30, 31 or 0 when divided by 32, or be at most 4");
  CHECK_FALSE(patternOf([](std::size_t size) { return (size & (size - 1)) == 0; }));
}
