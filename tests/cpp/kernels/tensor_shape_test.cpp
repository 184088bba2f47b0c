#include "kernels/tensor_shape.hpp"

#include <catch2/catch_test_macros.hpp>

#include "kernels/permutation.hpp"

using namespace shapewright;
using namespace shapewright::kernels;

TEST_CASE("a default shape describes no tensor, unlike a scalar") {
  CHECK(TensorShape().rank() == 0);
  CHECK(TensorShape().elementCount() == 0);
  CHECK(TensorShape::ofRank(0).elementCount() == 1);
  CHECK(TensorShape() != TensorShape::ofRank(0));
}

TEST_CASE("a shape counts its elements") {
  CHECK(TensorShape::ofRank(3) == TensorShape{1, 1, 1});
  CHECK(TensorShape::ofRank(3).elementCount() == 1);
  CHECK(TensorShape{8, 10}.elementCount() == 80);
  CHECK(TensorShape{1, 2, 3, 4, 5}.elementCount() == 120);
  CHECK(TensorShape{4, 0}.elementCount() == 0);
  CHECK(TensorShape{2, 3, 4}.strides() == Sizes{12, 4, 1});
}

TEST_CASE("copies of a shape are equal and independent") {
  const TensorShape original{1, 2, 3};
  TensorShape copy = original;
  CHECK(copy == original);
  copy.setSize(1, 100);
  CHECK(copy.elementCount() == 300);
  CHECK(original.elementCount() == 6);
}

TEST_CASE("a size that is negative or overflows is refused and changes nothing") {
  constexpr std::int64_t kHuge = std::int64_t{1} << 62;
  TensorShape shape{2, 3};
  CHECK_THROWS_AS(shape.setSize(-1, kHuge), Error);
  CHECK_THROWS_AS(shape.setSize(0, -1), Error);
  CHECK_THROWS_AS(shape.setSize(2, 1), Error);
  CHECK(shape == TensorShape{2, 3});
  CHECK_THROWS_AS((TensorShape{0, kHuge, kHuge}), Error);
  CHECK_THROWS_AS(TensorShape::ofRank(65), Error);
}

TEST_CASE("reshaping follows NumPy") {
  CHECK(TensorShape{2, 3, 4}.reshaped(Sizes{-1, 8}) == TensorShape{3, 8});
  CHECK(TensorShape{1, 1}.reshaped({}) == TensorShape::ofRank(0));
  CHECK_THROWS_AS((TensorShape{2, 3}.reshaped(Sizes{-1, -1})), Error);
  CHECK_THROWS_AS((TensorShape{2, 3}.reshaped(Sizes{5})), Error);
  CHECK_THROWS_AS((TensorShape{3, 0, 4}.reshaped(Sizes{0, -1})), Error);
}

TEST_CASE("a permutation holds each axis once") {
  CHECK(checkedPermutation(Sizes{-1, 0, -2}, 3) == Permutation{2, 0, 1});
  CHECK_THROWS_AS(checkedPermutation(Sizes{1, -1}, 2), Error);
  CHECK_THROWS_AS(checkedPermutation(Sizes{0, -3}, 2), Error);
  CHECK_THROWS_AS(checkedPermutation(Sizes{0}, 2), Error);
}
