#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "base/error.hpp"
#include "dim/constraints.hpp"
#include "dim/parse.hpp"
#include "dim/real.hpp"

using namespace shapewright;

TEST_CASE("formulas are as short as a person would write them, and read back as they print") {
  const auto [written, printed] = GENERATE(table<std::string, std::string>({
      {"seq + past", "past + seq"},
      {"((((h - 1)//2 + 1 - 1)//2 + 1 - 1)//2 + 1 + 3)//4", "floor((h + 31)/32)"},
      {"n + (100 - n)", "100"},
      {"broadcast(w - 1, 2*w - 1)", "broadcast(2*w - 1, w - 1)"},
      {"broadcast(2*w - 1, w - 1)", "broadcast(2*w - 1, w - 1)"},
      {"100 - n", "100 - n"},
      {"h + (7 - h % 7) % 7", "7*floor((h + 6)/7)"},
      {"min(h, 7*ceil(h/7))", "h"},
      {"h - h//2", "floor((h + 1)/2)"},
      {"floor(h/2 - 1/2) + 1", "floor((h + 1)/2)"},
      {"(n - 400)//320 + 1", "floor((n - 80)/320)"},
      {"(b*s*768)//(b*12)", "64*s"},
      {"(h - 2)*(w - 2)*3", "3*(h - 2)*(w - 2)"},
      {"Max(1, Mod(h, 1), h)", "max(h, 1)"},
      {"broadcast(seq, min(seq, 512))", "seq"},
      {"broadcast(n, 2*m)", "2*m"},
      {"if(a > b, a, b)", "max(a, b)"},
      {"if(n == 1, 1, n)", "n"},
      {"b < a", "a >= b + 1"},
      {"scale(h, 3, 2)", "floor(3*h/2)"},
      {"p2o.DynamicDimension.0 * 2", "2*p2o.DynamicDimension.0"},
      {R"("batch size" + "0" + "a\"\x0a")", R"("0" + "a\"\x0a" + "batch size")"},
  }));
  CAPTURE(written);
  DimPool pool;
  const Dim dim = parseDim(written, pool);
  CHECK(text(dim) == printed);
  CHECK(parseDim(printed, pool) == dim);
}

TEST_CASE("a formula that cannot be read is refused") {
  const std::string written = GENERATE("", "h +", "h w", "h/2", "(h", "sqrt(h)", "h//0", "\"h", "1.5", "min(h)");
  CAPTURE(written);
  DimPool pool;
  CHECK_THROWS_AS(parseDim(written, pool), Error);
}

TEST_CASE("a declared name is a formula if it reads as one, and a symbol otherwise") {
  DimPool pool;
  CHECK(parseDeclaredName("past + 1", pool) == pool.symbol("past") + 1);
  CHECK(parseDeclaredName("batch-size", pool) == pool.symbol("batch-size"));
  CHECK(parseDeclaredName("batch size", pool) == pool.symbol("batch size"));
  for (const char* unnamed : {"", "?", "-1", "None"}) CHECK(parseDeclaredName(unnamed, pool).isUnknown());
}

TEST_CASE("overflow and division by zero are unknown, and two unknowns are not proven equal") {
  CHECK((Dim(INT64_MAX) + 1).isUnknown());
  CHECK((Dim(1LL << 40) * (1LL << 40)).isUnknown());
  CHECK(floorDiv(INT64_MIN, -1).isUnknown());
  CHECK(floorDiv(1, 0).isUnknown());
  CHECK_FALSE(provenEqual(Dim::unknown(), Dim::unknown()));
}

TEST_CASE("a size times a float32 is rounded as float32 arithmetic rounds it") {
  const auto [size, factor, expected] =
      GENERATE(table<int, float, int>({{10, 0.7F, 7}, {706, 224.0F / 706, 223}, {5, 1.5F, 7}}));
  DimPool pool;
  const auto scaled = [&](Dim dim) {
    return real::floor(real::multiply(dim, real::constant(factor, pool), real::Precision::Single, pool));
  };
  CHECK(scaled(size) == expected);
  std::string formula = text(scaled(pool.symbol("N")));
  CHECK(parseDim(formula.replace(formula.find('N'), 1, text(size)), pool) == expected);
}

TEST_CASE("a requirement is dropped if proven, thrown if disproven, and otherwise recorded once with its node") {
  DimPool pool;
  Constraints constraints(pool);
  const Dim n = pool.symbol("n");
  constraints.enterNode(7);
  constraints.requireAtLeast(n + 1, 1, "it");
  CHECK(constraints.recorded().empty());
  CHECK_THROWS_AS(constraints.requireEqual(2 * n, 5, "it"), Error);

  constraints.requireAtLeast(n, 4, "it");
  constraints.requireAtLeast(n, 3, "it");
  REQUIRE(constraints.recorded().size() == 1);
  CHECK(constraints.recorded()[0].node == 7);
  CHECK(max(n, 2) == n);
}

TEST_CASE("what a branch assumes holds only inside it") {
  DimPool pool;
  Constraints constraints(pool);
  const Dim n = pool.symbol("n");
  const Dim isLong = isAtLeast(n, 10);
  {
    const Constraints::Branch branch(constraints, isLong);
    CHECK(min(n, 5) == 5);
    constraints.requireMultiple(n, 4, "it");
  }
  CHECK(text(min(n, 5)) == "min(n, 5)");
  CHECK(constraints.recorded().at(0).when == isLong);
}

TEST_CASE("a data-dependent size has bounds") {
  DimPool pool;
  Constraints constraints(pool);
  const Dim boxes = pool.symbol("boxes");
  const Dim kept = constraints.dataDependent("kept", boxes);
  CHECK(min(kept, boxes) == kept);
  CHECK(max(100 - constraints.dataDependent("kept", 100), 0) != 0);
  CHECK(kept != constraints.dataDependent("kept", boxes));
}
