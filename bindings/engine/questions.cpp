// Asking a graph which sizes work, and why.
#include <emscripten/bind.h>

#include "arguments.hpp"
#include "boundary.hpp"
#include "json.hpp"
#include "questions/check.hpp"
#include "questions/explain.hpp"
#include "questions/requirements.hpp"

namespace shapewright::bindings {
namespace {

template <class Number>
std::string jsonNumber(const std::optional<Number>& number) {
  return number ? text(*number) : "null";
}

std::string constraints(const Graph& graph) {
  return jsonArray(describeRequirements(graph), [&](std::string& out, const Requirement& requirement) {
    const JsonString node =
        requirement.node == kAbsent ? JsonString{} : JsonString{graph.model().nodes[requirement.node].name};
    out += text(R"({"node":)", node, R"(,"text":)", JsonString{requirement.text}, R"(,"symbols":)",
                jsonSymbols(requirement.symbols), '}');
  });
}

std::string checkSizes(const Graph& graph, const val& sizes) { return jsonDiagnostics(check(graph, sizesOf(sizes))); }

std::string validSizes(const Graph& graph, const std::string& symbol, double from, double to, const val& given) {
  SizeTrial trial(graph, sizesOf(given));
  return text(trial.validSizes(trial.symbol(symbol), static_cast<std::int64_t>(from), static_cast<std::int64_t>(to)));
}

std::string nearestSizes(const Graph& graph, const std::string& symbol, const val& sizes) {
  SizeTrial trial(graph, sizesOf(sizes));
  const auto [below, above] = trial.nearestSizes(trial.symbol(symbol));
  return text(R"({"below":)", jsonNumber(below), R"(,"above":)", jsonNumber(above), '}');
}

std::string explainDim(const Graph& graph, const std::string& name, double axis) {
  const Model& model = graph.model();
  const Explanation explanation = explain(graph, graph.findTensor(name), static_cast<std::int64_t>(axis));
  const auto appendInput = [&](std::string& out, const Explanation::InputAxis& input) {
    const Expr* symbol = isPrintable(input.dim) ? exprOfKind(input.dim, Expr::Kind::Symbol) : nullptr;
    out += text(R"({"name":)", JsonString{model.tensors[input.tensor].name}, R"(,"axis":)", input.axis, R"(,"symbol":)",
                symbol ? JsonString{symbol->name} : JsonString{}, '}');
  };
  const auto appendStep = [&](std::string& out, const Explanation::Step& step) {
    const Node& node = model.nodes[step.node];
    out += text(R"({"node":)", JsonString{node.name}, R"(,"op":)", JsonString{node.op}, R"(,"tensor":)",
                JsonString{model.tensors[step.tensor].name}, R"(,"axis":)", jsonNumber(step.axis), R"(,"dim":)",
                JsonDim{step.dim}, '}');
  };
  return text(R"({"dim":)", JsonDim{explanation.dim}, R"(,"inputs":)", jsonArray(explanation.inputs, appendInput),
              R"(,"steps":)", jsonArray(explanation.steps, appendStep), '}');
}

}  // namespace

EMSCRIPTEN_BINDINGS(questions) {
  emscripten::function("constraints", guarded<constraints>);
  emscripten::function("check", guarded<checkSizes>);
  emscripten::function("validSizes", guarded<validSizes>);
  emscripten::function("nearestSizes", guarded<nearestSizes>);
  emscripten::function("explain", guarded<explainDim>);
}

}  // namespace shapewright::bindings
