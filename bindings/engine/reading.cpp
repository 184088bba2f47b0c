// Reading what a graph knows.
#include <emscripten/bind.h>

#include "arguments.hpp"
#include "boundary.hpp"
#include "graph/op_table.hpp"
#include "json.hpp"
#include "load/formats.hpp"
#include "load/load.hpp"
#include "shape/tensor_types.hpp"

namespace shapewright::bindings {
namespace {

JsonString nodeName(const Graph& graph, NodeId id) {
  return id == kAbsent ? JsonString{} : JsonString{graph.model().nodes[id].name};
}

JsonString dtypeName(DType dtype) { return dtype == DType::Unknown ? JsonString{} : JsonString{nameOf(dtype)}; }

/// `[types, tensors]`: each type as `[dtype, dims]`, and each tensor as `[name, type's number, producer, consumers]`.
std::string describeTensors(const Graph& graph, std::span<const TensorId> ids) {
  TensorTypes types;
  const std::string rows = jsonArray(ids, [&](std::string& out, TensorId id) {
    const TensorDefinition& definition = graph.model().tensors[id];
    const auto appendName = [&](std::string& to, NodeId node) { appendText(to, nodeName(graph, node)); };
    out += text('[', JsonString{definition.name}, ',', types.numberOf(graph.tensor(id)), ',',
                nodeName(graph, definition.producer), ',', jsonArray(graph.consumersOf(id), appendName), ']');
  });
  const auto appendType = [](std::string& out, const Tensor* example) {
    out += text('[', dtypeName(example->dtype), ',', JsonShape{example->shape}, ']');
  };
  return text('[', jsonArray(types.examples(), appendType), ',', rows, ']');
}

std::string tensor(const Graph& graph, const std::string& name) {
  const TensorId id = graph.findTensor(name);
  return describeTensors(graph, {&id, 1});
}

std::string tensorShape(const Graph& graph, const std::string& name) {
  return text(JsonShape{graph.tensor(graph.findTensor(name)).shape});
}

std::string tensorDtype(const Graph& graph, const std::string& name) {
  return text(dtypeName(graph.tensor(graph.findTensor(name)).dtype));
}

std::string inputs(const Graph& graph) { return describeTensors(graph, graph.inputs()); }
std::string outputs(const Graph& graph) { return describeTensors(graph, graph.outputs()); }
std::string tensors(const Graph& graph) { return describeTensors(graph, graph.tensors()); }

std::string nodes(const Graph& graph) {
  const auto appendName = [&](std::string& out, TensorId id) {
    appendText(out, JsonString{id == kAbsent ? "" : graph.model().tensors[id].name});
  };
  return jsonArray(graph.nodes(), [&](std::string& out, NodeId id) {
    const Node& node = graph.model().nodes[id];
    out += text(R"({"name":)", JsonString{node.name}, R"(,"op":)", JsonString{node.op}, R"(,"inputs":)",
                jsonArray(node.inputs, appendName), R"(,"outputs":)", jsonArray(node.outputs, appendName), '}');
  });
}

/// Hands each attribute that is numbers or text to `keep(name, items)`.
bool attributes(const Graph& graph, const std::string& name, const val& keep) {
  for (const Attribute& attribute : graph.model().nodes[graph.findNode(name)].attributes) {
    val items = val::array();
    const auto push = [&](const val& item) { items.call<void>("push", item); };
    if (const auto* integers = std::get_if<std::span<const std::int64_t>>(&attribute.value)) {
      for (const std::int64_t item : *integers) push(val(item));
    } else if (const auto* reals = std::get_if<std::span<const double>>(&attribute.value)) {
      for (const double item : *reals) push(val(item));
    } else if (const auto* texts = std::get_if<std::span<const std::string_view>>(&attribute.value)) {
      for (const std::string_view item : *texts) push(val(std::string(item)));
    } else if (const auto* dtypes = std::get_if<std::span<const DType>>(&attribute.value)) {
      for (const DType item : *dtypes) push(val(std::string(nameOf(item))));
    } else {
      continue;
    }
    keep(std::string(attribute.name), items);
  }
  return true;
}

std::string permutation(Graph& graph, const std::string& name) {
  const std::optional<Ints> axes = graph.permutationOf(graph.findNode(name));
  return axes ? text(*axes) : "null";
}

std::string format(const Graph& graph) {
  return text(graph.model().format ? JsonString{graph.model().formatName} : JsonString{});
}
std::string symbols(const Graph& graph) { return jsonSymbols(graph.symbols()); }
std::string diagnostics(const Graph& graph) { return jsonDiagnostics(graph.inference().diagnostics); }
std::string externalFiles(const Graph& graph) { return jsonStrings(graph.model().sideFiles); }
std::string missingFiles(const Graph& graph) {
  return jsonStrings({graph.missingFiles().begin(), graph.missingFiles().end()});
}

std::string supportedOps() {
  std::vector<const OpTable*> tables;
  for (const Format* each : allFormats()) tables.insert(tables.end(), each->opTables().begin(), each->opTables().end());
  return jsonArray(tables, [](std::string& out, const OpTable* table) {
    out += text(R"({"dialect":)", JsonString{table->about.dialect}, R"(,"domain":)", JsonString{table->about.domain},
                R"(,"ops":)", jsonStrings(table->ops()), '}');
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(reading) {
  emscripten::function("tensor", guarded<tensor>);
  emscripten::function("tensorShape", guarded<tensorShape>);
  emscripten::function("tensorDtype", guarded<tensorDtype>);
  emscripten::function("inputs", guarded<inputs>);
  emscripten::function("outputs", guarded<outputs>);
  emscripten::function("tensors", guarded<tensors>);
  emscripten::function("nodes", guarded<nodes>);
  emscripten::function("attributes", guarded<attributes>);
  emscripten::function("permutation", guarded<permutation>);
  emscripten::function("format", guarded<format>);
  emscripten::function("symbols", guarded<symbols>);
  emscripten::function("diagnostics", guarded<diagnostics>);
  emscripten::function("externalFiles", guarded<externalFiles>);
  emscripten::function("missingFiles", guarded<missingFiles>);
  emscripten::function("supportedOps", guarded<supportedOps>);
}

}  // namespace shapewright::bindings
