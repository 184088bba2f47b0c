#pragma once

#include "graph/builtin_ops.hpp"
#include "graph/graph.hpp"
#include "support/shapes.hpp"

namespace shapewright {

/// A graph that is built with shapes written as text.
struct Builder {
  static ShapeText dimsOf(std::string_view source) {
    DimPool pool;
    const Shape shape = parseShape(source, pool);
    if (!shape.hasRank()) return std::nullopt;
    std::vector<std::string> dims;
    for (const Dim dim : shape.dims()) dims.push_back(text(dim));
    return dims;
  }

  TensorId placeholder(std::string_view name, std::string_view shape, DType dtype = DType::Float32) {
    return graph.addPlaceholder(name, dtype, dimsOf(shape));
  }

  TensorId constant(std::span<const std::int64_t> shape, const std::vector<std::int32_t>& elements) {
    return graph.addConstant("", DType::Int32, shape,
                             {reinterpret_cast<const char*>(elements.data()), 4 * elements.size()});
  }

  TensorId add(std::string_view op, std::vector<TensorId> inputs, std::vector<Attribute> attributes = {},
               const OpTable& table = builtinOps()) {
    return graph.addNode(
        {.op = op, .table = &table, .inputs = std::move(inputs), .attributes = std::move(attributes)})[0];
  }

  TensorId transpose(TensorId input, const Ints& permutation) {
    return add("Transpose", {input}, {{"perm", std::span(permutation)}});
  }
  TensorId reshape(TensorId input, const Ints& target) {
    return add("Reshape", {input}, {{"shape", std::span(target)}});
  }
  void set(TensorId id, std::string_view shape) { graph.setTensorShape(id, dimsOf(shape)); }
  std::string shapeOf(TensorId id) const { return text(graph.tensor(id).shape); }

  Graph graph;
};

}  // namespace shapewright
