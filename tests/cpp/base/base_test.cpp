#include <catch2/catch_test_macros.hpp>
#include <random>

#include "base/byte_source.hpp"
#include "base/checked.hpp"
#include "base/error.hpp"
#include "base/small_vector.hpp"

using namespace shapewright;

namespace {

/// A file of any size whose bytes follow from their offsets.
struct PatternSource final : ByteSource {
  using ByteSource::ByteSource;
  static char at(std::uint64_t offset) { return static_cast<char>(offset * 7 + offset / 251); }
  void read(std::uint64_t offset, std::span<char> out) override {
    bytesRead += out.size();
    for (char& byte : out) byte = at(offset++);
  }
  std::uint64_t bytesRead = 0;
};

}  // namespace

TEST_CASE("text prints numbers, lists and names that stay on one line") {
  CHECK(text("n = ", INT64_MIN, ' ', std::vector{1, 2}) == "n = -9223372036854775808 [1, 2]");
  CHECK(text(Quoted{"a\"\n\x1b"}) == R"("a\"\x0a\x1b")");
}

TEST_CASE("checked arithmetic refuses to overflow") {
  CHECK(checkedMultiply(1LL << 31, 1LL << 31) == 1LL << 62);
  CHECK_THROWS_AS(checkedMultiply(1LL << 32, 1LL << 31), Error);
  CHECK_THROWS_AS(checkedAdd(INT64_MAX, 1), Error);
  CHECK_THROWS_AS(checkedRank(65), Error);
  CHECK(floorDivide(-7, 2) == -4);
  CHECK(floorModulo(-7, 2) == 1);
}

TEST_CASE("a small vector keeps its items when it outgrows its inline storage") {
  SmallVector<int, 2> items{1, 2};
  items.insertAt(0, 0);
  const SmallVector<int, 2> copy = items;
  items.eraseAt(1);
  CHECK(copy == SmallVector<int, 2>{0, 1, 2});
  const SmallVector<int, 2> moved = std::move(items);
  CHECK(moved == SmallVector<int, 2>{0, 2});
}

TEST_CASE("a byte source gives the right bytes for any range, in bounded memory") {
  PatternSource source(200'000);
  std::mt19937 random(1);
  for (int round = 0; round < 3000; ++round) {
    const ByteRange range{random() % 190'000, 1 + random() % 10'000};
    const std::string_view view = source.view(range);
    REQUIRE(view.size() == range.length);
    REQUIRE(view.front() == PatternSource::at(range.offset));
    REQUIRE(view.back() == PatternSource::at(range.end() - 1));
  }
  CHECK(source.bytesRead < 4 * source.size());
  CHECK_THROWS_AS(source.view({199'999, 2}), Error);
  CHECK_THROWS_AS(source.view({2, UINT64_MAX}), Error);
}

TEST_CASE("a byte source reads little of a huge file that is mostly skipped") {
  PatternSource source(1ULL << 40);
  for (std::uint64_t i = 0; i < 100; ++i) CHECK(source.view({i << 33, 1})[0] == PatternSource::at(i << 33));
  CHECK(source.bytesRead < 200'000);
}
