#include "load/load.hpp"

#include "support/graphs.hpp"

using namespace shapewright;

namespace {

std::shared_ptr<Model> importText(const std::string& source) {
  return importModel(std::make_shared<MemorySource>(source), {});
}

}  // namespace

TEST_CASE("a text GraphDef with a signature has one input of known dims") {
  const auto model = importText(R"(
    node { name: "output" op: "Identity" input: "input" attr { key: "T" value { type: DT_FLOAT } } }
    node { name: "unused" op: "Placeholder" attr { key: "shape" value { shape { unknown_rank: true } } } }
    node {
      name: 'input'; op: 'Placeholder'  # a comment
      attr < key: "dtype" value < type: DT_FLOAT > >
      attr { key: "shape" value { shape { dim: [{ size: 0x400 }, { size: 2 }, { size: 03 }, { size: 4 }] } } }
    })");
  const Graph graph(model, std::make_shared<SideFiles>(), {.outputs = {{"output:0"}}});
  REQUIRE(graph.inputs().size() == 1);
  CHECK(graph.tensor(graph.inputs()[0]).dtype == DType::Float32);
  CHECK(graph.tensor(graph.inputs()[0]).shape == Shape{1024, 2, 3, 4});
  CHECK(graph.tensor(graph.findTensor("output")).shape == Shape{1024, 2, 3, 4});
}

TEST_CASE("cycles, duplicate names and dangling inputs name their node") {
  for (const char* source :
       {R"(node { name: "a" op: "Identity" input: "a" })", R"(node { name: "a" op: "Identity" input: "b" })",
        R"(node { name: "a" op: "Placeholder" } node { name: "a" op: "Placeholder" })"}) {
    const Error error = refusalOf([&] { importText(source); });
    CHECK(error.code == ErrorCode::MalformedModel);
    CHECK(error.node == "a");
  }
}

TEST_CASE_METHOD(Builder, "a TFLite reshape prefers a 1-D int32 tensor to its attribute") {
  const TensorId x = placeholder("x", "[1, 1]");
  const auto reshaped = [&](std::vector<TensorId> inputs, const Ints& attribute) {
    return shapeOf(add("RESHAPE", std::move(inputs), {{"new_shape", std::span(attribute)}}, findOpTable("tflite", "")));
  };
  CHECK(reshaped({x, constant(Ints{3}, {1, 1, 1})}, {1}) == "[1, 1, 1]");
  CHECK(reshaped({x, constant(Ints{1, 3}, {1, 1, 1})}, {1}) == "[1]");
  CHECK(reshaped({x}, {0}) == "[]");
  CHECK(refusalOf([&] { reshaped({x, constant(Ints{1}, {0})}, {1}); }).code == ErrorCode::ShapeMismatch);
}
