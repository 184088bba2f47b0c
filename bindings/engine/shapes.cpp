// Operations on a lone shape. Each has a pool of its own, so nothing is left behind in wasm memory.
#include <emscripten/bind.h>

#include "arguments.hpp"
#include "boundary.hpp"
#include "json.hpp"
#include "rules/broadcast.hpp"
#include "rules/lone_shape.hpp"
#include "rules/movement.hpp"
#include "rules/rearrange.hpp"
#include "rules/reshape.hpp"

namespace shapewright::bindings {
namespace {

struct Operation {
  explicit Operation(const std::string& encoded) : shape(read(encoded)) {}
  Shape read(const std::string& encoded) { return parseDims(decodeShape(encoded), pool); }
  Tensor tensor() const { return {DType::Unknown, shape}; }

  DimPool pool;
  Constraints constraints{pool};
  Shape shape;
};

std::string json(const Shape& shape) { return text(JsonShape{shape}); }

std::string normalise(const std::string& shape) { return json(Operation(shape).shape); }

std::string parse(const std::string& source) {
  DimPool pool;
  return json(parseShape(source, pool));
}

std::string size(const std::string& shape) { return text(JsonDim{checkedElementCount(Operation(shape).shape)}); }

std::string symbols(const std::string& shape) { return jsonSymbols(symbolsOf(Operation(shape).shape)); }

std::string mergeWith(const std::string& shape, const std::string& other) {
  Operation op(shape);
  return json(mergeGiven(op.shape, op.read(other), op.constraints));
}

std::string broadcastWith(const std::string& shape, const std::string& other) {
  Operation op(shape);
  return json(broadcastGiven(op.shape, op.read(other), op.constraints));
}

std::string reshapeTo(const std::string& shape, const std::string& target) {
  Operation op(shape);
  return json(
      reshape(op.tensor(), parseTarget(*decodeShape(target), op.pool), ZeroSize::Literal, op.constraints).shape);
}

std::string transposeBy(const std::string& shape, const val& permutation) {
  const Operation op(shape);
  return json(
      transpose(op.tensor(), permutation.isUndefined() ? std::nullopt : std::optional(integersOf(permutation))).shape);
}

std::string rearrangeBy(const std::string& shape, const std::string& pattern, const val& names,
                        const std::string& sizes) {
  Operation op(shape);
  return json(rearrange(op.shape, pattern, stringsOf(names), op.read(sizes).dims(), op.constraints));
}

std::string substituteIn(const std::string& shape, const val& names, const std::string& sizes) {
  Operation op(shape);
  return json(substituteNamed(op.shape, stringsOf(names), *decodeShape(sizes), op.pool));
}

}  // namespace

EMSCRIPTEN_BINDINGS(shapes) {
  emscripten::function("normaliseShape", guarded<normalise>);
  emscripten::function("parseShape", guarded<parse>);
  emscripten::function("shapeSize", guarded<size>);
  emscripten::function("shapeSymbols", guarded<symbols>);
  emscripten::function("mergeShapes", guarded<mergeWith>);
  emscripten::function("broadcastShapes", guarded<broadcastWith>);
  emscripten::function("reshapeShape", guarded<reshapeTo>);
  emscripten::function("transposeShape", guarded<transposeBy>);
  emscripten::function("rearrangeShape", guarded<rearrangeBy>);
  emscripten::function("substituteShape", guarded<substituteIn>);
}

}  // namespace shapewright::bindings
