#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "kernels/strided_view.hpp"

using namespace shapewright;
using namespace shapewright::kernels;
using Catch::Matchers::ContainsSubstring;
using Names = std::vector<std::string>;

TEST_CASE("a pattern splits, permutes and merges a view") {
  const TensorShape shape{2, 6, 5};
  const RearrangePattern pattern("b (h p) w -> p 1 (w h) b", 3, Names{"p"});
  const auto [source, result] = rearranged({shape, shape.strides()}, pattern, Sizes{2});
  CHECK(source.shape == TensorShape{2, 5, 3, 2});
  CHECK(source.strides == Sizes{5, 1, 10, 30});
  CHECK(result == TensorShape{2, 1, 15, 2});
}

TEST_CASE("an ellipsis stands for the axes that the rank leaves over") {
  CHECK(RearrangePattern("a ... b -> b (...) a", 5, {}).permutation == Permutation{4, 1, 2, 3, 0});
  CHECK(RearrangePattern("a ... b -> b ... a", 2, {}).outputGroups.size() == 2);
  CHECK(RearrangePattern("a b -> b a", std::nullopt, {}).inputGroups.size() == 2);
}

TEST_CASE("a split that does not divide gives the nearest sizes") {
  const RearrangePattern pattern("(h p) -> h p", 1, Names{"p"});
  CHECK(pattern.splitSize(0, 48, 16) == 3);
  CHECK_THROWS_WITH(pattern.splitSize(0, 50, 16), ContainsSubstring("48 and 64"));
  CHECK_THROWS_WITH(pattern.splitSize(0, 5, 16), ContainsSubstring("nearest size is 16"));
  CHECK_THROWS_AS(pattern.splitSize(0, 0, 0), Error);
}

TEST_CASE("what einops refuses is refused") {
  const char* pattern = GENERATE("", "a b", "a -> b -> a", "a a -> a", "a b -> a", "a b -> a b c", "a b -> a b ...",
                                 "a (...) -> a ...", "... ... -> ...", "((a)) b -> a b", "(a b -> a b", "a) b -> a b",
                                 "a 2 -> a 2", "a _ -> a _", "a 1b -> a 1b", "a b+ -> a b+", "a... -> a...", "a -> a");
  CAPTURE(pattern);
  CHECK_THROWS_AS(RearrangePattern(pattern, 2, {}), Error);
}
