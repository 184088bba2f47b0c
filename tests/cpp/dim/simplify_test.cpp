// Checks every simplification, bound and printed form against plain integer arithmetic.
#include <array>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <random>

#include "base/checked.hpp"
#include "base/text.hpp"
#include "dim/bounds.hpp"
#include "dim/parse.hpp"
#include "dim/substitute.hpp"

using namespace shapewright;

namespace {

constexpr std::size_t kPoints = 24;
constexpr std::array kNames{"a", "b", "c"};

/// A formula, beside its value at each of some points as plain integers give it. Absent means undefined there.
struct Sample {
  Dim dim;
  std::array<std::optional<std::int64_t>, kPoints> values;
  std::string source;
};

using Plain = std::optional<std::int64_t> (*)(std::int64_t, std::int64_t);
using Value = std::optional<std::int64_t>;

struct Operation {
  const char* name;
  Dim (*symbolic)(Dim, Dim);
  Plain plain;
};

constexpr Operation kOperations[] = {
    {"add", operator+, [](std::int64_t a, std::int64_t b) -> Value { return a + b; }},
    {"sub", operator-, [](std::int64_t a, std::int64_t b) -> Value { return a - b; }},
    {"mul", operator*, [](std::int64_t a, std::int64_t b) -> Value { return a * b; }},
    {"floorDiv", floorDiv, [](std::int64_t a, std::int64_t b) { return b == 0 ? Value() : floorDivide(a, b); }},
    {"floorDiv", floorDiv, [](std::int64_t a, std::int64_t b) { return b == 0 ? Value() : floorDivide(a, b); }},
    {"ceilDiv", ceilDiv, [](std::int64_t a, std::int64_t b) { return b == 0 ? Value() : -floorDivide(-a, b); }},
    {"truncDiv", truncDiv, [](std::int64_t a, std::int64_t b) { return b == 0 ? Value() : a / b; }},
    {"mod", floorMod, [](std::int64_t a, std::int64_t b) { return b == 0 ? Value() : floorModulo(a, b); }},
    {"min", min, [](std::int64_t a, std::int64_t b) -> Value { return std::min(a, b); }},
    {"max", max, [](std::int64_t a, std::int64_t b) -> Value { return std::max(a, b); }},
    {"broadcast", broadcast,
     [](std::int64_t a, std::int64_t b) { return a == 1             ? b
                                                 : b == 1 || a == b ? a
                                                                    : Value(); }},
    {"equal", isEqual, [](std::int64_t a, std::int64_t b) -> Value { return a == b ? 1 : 0; }},
    {"atLeast", isAtLeast, [](std::int64_t a, std::int64_t b) -> Value { return a >= b ? 1 : 0; }},
    {"scale7/10", [](Dim a, Dim) { return scale(a, 7, 10); },
     [](std::int64_t a, std::int64_t) -> Value {
       return static_cast<std::int64_t>(std::floor(static_cast<float>(a) * 0.7F));
     }},
};

class Generator {
 public:
  explicit Generator(unsigned seed) : random_(seed) {
    for (auto& point : points) {
      for (std::int64_t& value : point) value = below(2) == 0 ? below(4) : below(70);
    }
  }

  Sample formula(int depth) {
    if (depth == 0 || below(8) == 0) return leaf();
    const Sample a = formula(depth - 1);
    const Sample b = below(2) == 0 ? leaf() : formula(depth - 1);
    if (below(12) == 0) return choice(formula(depth - 1), a, b);
    const Operation& operation = kOperations[below(std::size(kOperations))];
    Sample result{operation.symbolic(a.dim, b.dim), {}, text(operation.name, '(', a.source, ", ", b.source, ')')};
    for (std::size_t i = 0; i < kPoints; ++i) {
      if (a.values[i] && b.values[i]) result.values[i] = operation.plain(*a.values[i], *b.values[i]);
      if (result.values[i] && std::abs(*result.values[i]) > 1'000'000) result.values[i].reset();
    }
    return result;
  }

  std::int64_t below(std::size_t count) { return static_cast<std::int64_t>(random_() % count); }

  DimPool pool;
  std::array<std::array<std::int64_t, kNames.size()>, kPoints> points{};

 private:
  Sample leaf() {
    const auto symbol = static_cast<std::size_t>(below(2 * kNames.size()));
    const std::int64_t constant = below(12) - 3;
    const bool isSymbol = symbol < kNames.size();
    Sample result{isSymbol ? pool.symbol(kNames[symbol]) : constant};
    for (std::size_t i = 0; i < kPoints; ++i) result.values[i] = isSymbol ? points[i][symbol] : constant;
    result.source = text(result.dim);
    return result;
  }

  static Sample choice(const Sample& condition, const Sample& a, const Sample& b) {
    Sample result{
        select(condition.dim, a.dim, b.dim), {}, text("if(", condition.source, ", ", a.source, ", ", b.source, ')')};
    for (std::size_t i = 0; i < kPoints; ++i) {
      if (condition.values[i] && a.values[i] && b.values[i])
        result.values[i] = *condition.values[i] != 0 ? a.values[i] : b.values[i];
    }
    return result;
  }

  std::mt19937 random_;
};

Dim valueAt(Dim dim, const DimPool& pool, std::span<const std::int64_t> point) {
  Evaluator evaluate(pool);
  for (std::size_t i = 0; i < kNames.size(); ++i) {
    if (const Expr* symbol = pool.findSymbol(kNames[i]).expr()) evaluate.bind(*symbol, point[i]);
  }
  return evaluate(dim);
}

/// Returns at how many points the formula was known and compared.
int compare(const Sample& sample, const Generator& generator) {
  if (sample.dim.isUnknown()) return 0;
  const std::string printed = text(sample.dim);
  DimPool other;
  const Dim parsed = parseDim(printed, other);
  const Bounds bounds = boundsOf(sample.dim);
  int compared = 0;
  for (std::size_t i = 0; i < kPoints; ++i) {
    if (!sample.values[i]) continue;
    const std::int64_t expected = *sample.values[i];
    const auto& point = generator.points[i];
    const bool isRight =
        valueAt(sample.dim, generator.pool, point) == expected && valueAt(parsed, other, point) == expected;
    if (!isRight || expected < bounds.low || expected > bounds.high) {
      FAIL(text(sample.source, " gave ", printed, " in [", bounds.low, ", ", bounds.high, "], but at ", point,
                " it is ", expected));
    }
    ++compared;
  }
  return compared;
}

}  // namespace

TEST_CASE("a simplified formula, its bounds and its printed form agree with integer arithmetic") {
  int compared = 0;
  for (unsigned seed = 0; seed < 6000; ++seed) {
    Generator generator(seed);
    compared += compare(generator.formula(4), generator);
  }
  CHECK(compared > 80'000);
}

TEST_CASE("what is simplified under an assumption is right wherever the assumption holds") {
  int compared = 0;
  for (unsigned seed = 0; seed < 3000; ++seed) {
    Generator generator(seed);
    const Sample premise = generator.formula(2);
    const std::int64_t least = generator.below(6);
    const Bounds assumed{least, generator.below(2) == 0 ? least + generator.below(20) : INT64_MAX};
    assumeBounds(premise.dim, assumed);
    Sample sample = generator.formula(3);
    for (std::size_t i = 0; i < kPoints; ++i) {
      const auto value = premise.values[i];
      if (!value || *value < assumed.low || *value > assumed.high) sample.values[i].reset();
    }
    compared += compare(sample, generator);
  }
  CHECK(compared > 10'000);
}
