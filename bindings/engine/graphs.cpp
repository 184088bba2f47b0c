// Making, changing and running graphs.
#include <emscripten/bind.h>

#include "arguments.hpp"
#include "boundary.hpp"
#include "graph/run.hpp"
#include "json.hpp"
#include "load/load.hpp"
#include "questions/blame.hpp"

namespace shapewright::bindings {
namespace {

using GraphPointer = std::unique_ptr<Graph>;

GraphPointer createGraph() { return std::make_unique<Graph>(); }

GraphPointer loadGraph(const val& reader, const val& openSideFile, const val& signature, const val& options) {
  ImportOptions importOptions;
  if (!signature.isUndefined()) importOptions.signature = signature.as<std::string>();
  return inferWithBlame(importModel(byteSourceOf(reader), importOptions), sideFilesOf(openSideFile),
                        optionsOf(options));
}

GraphPointer with(const Graph& graph, const val& openSideFile, const val& options) {
  GraphPointer other = inferWithBlame(graph.inference().model, sideFilesOf(openSideFile), optionsOf(options));
  other->repeatEditsOf(graph);
  return other;
}

DType dtypeOf(const std::string& name) {
  const DType dtype = dtypeNamed(name);
  if (dtype == DType::Unknown && !name.empty()) failArgument("there is no dtype ", Quoted{name});
  return dtype;
}

std::string namesOf(const Graph& graph, std::span<const TensorId> ids) {
  return jsonArray(ids,
                   [&](std::string& out, TensorId id) { appendText(out, JsonString{graph.model().tensors[id].name}); });
}

std::string addPlaceholder(Graph& graph, const std::string& name, const std::string& dtype, const std::string& shape) {
  const TensorId id = graph.addPlaceholder(name, dtypeOf(dtype), decodeShape(shape));
  return namesOf(graph, {&id, 1});
}

std::shared_ptr<char[]> copyOf(const val& bytes, std::size_t& length) {
  length = bytes["length"].as<std::size_t>();
  auto copy = std::make_shared_for_overwrite<char[]>(length);
  val(emscripten::typed_memory_view(length, reinterpret_cast<std::uint8_t*>(copy.get()))).call<void>("set", bytes);
  return copy;
}

std::string addConstant(Graph& graph, const val& tensor) {
  std::size_t length = 0;
  const auto bytes = copyOf(tensor["bytes"], length);
  const TensorId id = graph.addConstant(tensor["name"].as<std::string>(), dtypeOf(tensor["dtype"].as<std::string>()),
                                        integersOf(tensor["shape"]), {bytes.get(), length});
  return namesOf(graph, {&id, 1});
}

Attribute attributeOf(const val& attribute, Arena& arena) {
  Attribute result{arena.copyText(attribute["name"].as<std::string>())};
  const auto kind = attribute["kind"].as<std::string>();
  if (kind == "integers") {
    result.value = std::span<const std::int64_t>(arena.copy(integersOf(attribute["items"])));
  } else if (kind == "reals") {
    std::vector<double> reals;
    forEachItem(attribute["items"], [&](const val& item) { reals.push_back(item.as<double>()); });
    result.value = std::span<const double>(arena.copy(reals));
  } else {
    std::vector<std::string_view> texts;
    for (const std::string& item : stringsOf(attribute["items"])) texts.push_back(arena.copyText(item));
    result.value = std::span<const std::string_view>(arena.copy(texts));
  }
  return result;
}

std::string addNode(Graph& graph, const val& node) {
  Arena arena;
  const auto field = [&](const char* name) { return arena.copyText(node[name].as<std::string>()); };
  NodeSpec spec{field("name"), field("op"), &findOpTable(field("dialect"), field("domain")), node["version"].as<int>()};
  forEachItem(node["inputs"], [&](const val& input) {
    spec.inputs.push_back(input.isNull() ? kAbsent : graph.findTensor(input.as<std::string>()));
  });
  const val outputs = node["outputs"];
  if (outputs.isNumber()) spec.outputCount = outputs.as<std::size_t>();
  if (outputs.isArray()) spec.outputs = stringsOf(outputs);
  forEachItem(node["attributes"],
              [&](const val& attribute) { spec.attributes.push_back(attributeOf(attribute, arena)); });
  return namesOf(graph, graph.addNode(spec));
}

bool setTensorShape(Graph& graph, const std::string& name, const std::string& shape) {
  graph.setTensorShape(graph.findTensor(name), decodeShape(shape));
  return true;
}

/// Hands each result to `deliver(dtype, shape, view)`. The view is of wasm memory, and lasts only for that call.
bool runGraph(const Graph& graph, const val& fed, const val& wanted, const val& deliver) {
  std::vector<Feed> feeds;
  forEachItem(fed, [&](const val& tensor) {
    std::size_t length = 0;
    feeds.push_back({graph.findTensor(tensor["name"].as<std::string>()), dtypeOf(tensor["dtype"].as<std::string>()),
                     integersOf(tensor["shape"]), copyOf(tensor["bytes"], length)});
  });
  std::vector<TensorId> outputs;
  for (const std::string& name : stringsOf(wanted)) outputs.push_back(graph.findTensor(name));
  for (const Tensor& result : run(graph, feeds, outputs)) {
    const auto bytes = static_cast<std::size_t>(result.shape.size().constant()) * elementBytes(result.dtype);
    deliver(std::string(nameOf(result.dtype)), text(result.shape),
            val(emscripten::typed_memory_view(bytes, reinterpret_cast<const std::uint8_t*>(result.data.get()))));
  }
  return true;
}

/// Hands each piece to `keepRange(offset, length)` or to `keepBytes(view)`.
bool saveGraph(const Graph& graph, const val& keepRange, const val& keepBytes) {
  for (const SavedPiece& piece : save(graph)) {
    if (const auto* range = std::get_if<ByteRange>(&piece)) {
      keepRange(static_cast<double>(range->offset), static_cast<double>(range->length));
    } else if (const auto* bytes = std::get_if<std::string>(&piece)) {
      keepBytes(
          val(emscripten::typed_memory_view(bytes->size(), reinterpret_cast<const std::uint8_t*>(bytes->data()))));
    }
  }
  return true;
}

}  // namespace

EMSCRIPTEN_BINDINGS(graphs) {
  emscripten::class_<Graph>("Graph");
  emscripten::function("createGraph", guarded<createGraph>);
  emscripten::function("loadGraph", guarded<loadGraph>);
  emscripten::function("graphWith", guarded<with>);
  emscripten::function("addPlaceholder", guarded<addPlaceholder>);
  emscripten::function("addConstant", guarded<addConstant>);
  emscripten::function("addNode", guarded<addNode>);
  emscripten::function("setTensorShape", guarded<setTensorShape>);
  emscripten::function("runGraph", guarded<runGraph>);
  emscripten::function("saveGraph", guarded<saveGraph>);
}

}  // namespace shapewright::bindings
