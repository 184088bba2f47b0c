#include <cstring>

#include "graph/run.hpp"
#include "support/graphs.hpp"

using namespace shapewright;

namespace {

Feed feedOf(TensorId id, Ints shape, const std::vector<std::int32_t>& elements) {
  const auto data = std::make_shared<char[]>(4 * elements.size());
  std::memcpy(data.get(), elements.data(), 4 * elements.size());
  return {id, DType::Int32, std::move(shape), data};
}

std::vector<std::int32_t> elementsOf(const Tensor& tensor) {
  std::vector<std::int32_t> elements(static_cast<std::size_t>(tensor.shape.size().constant()));
  std::memcpy(elements.data(), tensor.data.get(), 4 * elements.size());
  return elements;
}

}  // namespace

TEST_CASE_METHOD(Builder, "setting a shape merges with what is known") {
  const TensorId x = placeholder("x", "?");
  set(x, "?");
  CHECK_FALSE(graph.tensor(x).shape.hasRank());
  set(x, "[2, -1]");
  CHECK(shapeOf(x) == "[2, ?]");
  set(x, "[2, 3]");
  set(x, "?");
  set(x, "[-1, -1]");
  CHECK(refusalOf([&] { set(x, "[2, 4]"); }).code == ErrorCode::ShapeMismatch);
  CHECK(refusalOf([&] { set(x, "[2, 3, 1]"); }).code == ErrorCode::ShapeMismatch);
  CHECK(shapeOf(x) == "[2, 3]");
  CHECK(shapeOf(constant({}, {3})) == "[]");
  CHECK(refusalOf([&] { graph.findTensor("y"); }).code == ErrorCode::NotFound);
}

TEST_CASE_METHOD(Builder, "a refinement flows back through a transpose and on to every consumer") {
  const TensorId x = placeholder("x", "?");
  const TensorId sibling = reshape(x, {-1});
  const TensorId y = add("Identity", {transpose(x, {2, 0, 1})});
  set(y, "[4, 2, 3]");
  CHECK(shapeOf(x) == "[2, 3, 4]");
  CHECK(shapeOf(sibling) == "[24]");
}

TEST_CASE_METHOD(Builder, "a refinement that conflicts anywhere is undone whole") {
  const TensorId x = placeholder("x", "[?, ?]");
  const TensorId y = transpose(x, {1, 0});
  reshape(y, {2, 3});
  CHECK(refusalOf([&] { set(x, "[2, 4]"); }).node.has_value());
  CHECK(shapeOf(x) == "[?, ?]");
  CHECK(shapeOf(y) == "[?, ?]");
  set(x, "[1, 6]");
  CHECK(shapeOf(y) == "[6, 1]");
}

TEST_CASE_METHOD(Builder, "a reshape to an attribute or a constant is checked when it is added") {
  const TensorId x = placeholder("x", "[2, 4]");
  CHECK(shapeOf(reshape(x, {2, 2, -1})) == "[2, 2, 2]");
  CHECK(shapeOf(add("Reshape", {x, constant(Ints{2}, {-1, 1})})) == "[8, 1]");
  const std::size_t nodes = graph.nodes().size();
  CHECK(refusalOf([&] { reshape(x, {3, 3}); }).code == ErrorCode::ShapeMismatch);
  CHECK(refusalOf([&] { add("Reshape", {x, constant(Ints{2}, {-1, -1})}); }).code == ErrorCode::ShapeMismatch);
  CHECK(graph.nodes().size() == nodes);
}

TEST_CASE_METHOD(Builder, "a reshape to a fed tensor has a rank at once, and is checked in the run") {
  const TensorId x = placeholder("x", "[2, 3]", DType::Int32);
  const TensorId target = placeholder("target", "[2]", DType::Int32);
  const TensorId y = transpose(add("Reshape", {x, target}), {1, 0});
  CHECK(shapeOf(y) == "[?, ?]");

  const auto runWith = [&](const std::vector<std::int32_t>& sizes) {
    const Feed feeds[] = {feedOf(x, {2, 3}, {0, 1, 2, 3, 4, 5}), feedOf(target, {2}, sizes)};
    return run(graph, feeds, {&y, 1})[0];
  };
  CHECK(text(runWith({-1, 2}).shape) == "[2, 3]");
  CHECK(elementsOf(runWith({-1, 2})) == std::vector{0, 2, 4, 1, 3, 5});
  CHECK(refusalOf([&] { runWith({4, 2}); }).code == ErrorCode::ShapeMismatch);
}
