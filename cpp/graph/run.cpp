#include "graph/run.hpp"

#include <algorithm>
#include <cstring>

#include "base/checked.hpp"
#include "graph/schedule.hpp"
#include "kernels/tensor_shape.hpp"

namespace shapewright {
namespace {

std::shared_ptr<char[]> allocateFor(const Tensor& tensor, std::size_t& bytes) {
  const std::int64_t count = kernels::TensorShape(*toInts(tensor.shape.dims())).elementCount();
  bytes = checkedSize(checkedMultiply(count, static_cast<std::int64_t>(elementBytes(tensor.dtype))));
  return std::make_shared_for_overwrite<char[]>(bytes);
}

/// Integers that were worked out as a value, such as the result of Shape, are data too.
void encodeValue(Tensor& tensor) {
  if (tensor.data || !tensor.value || (!isInteger(tensor.dtype) && tensor.dtype != DType::Bool)) return;
  const auto numbers = toInts(*tensor.value);
  if (!numbers) return;
  std::size_t bytes = 0;
  const auto data = allocateFor(tensor, bytes);
  const std::size_t width = elementBytes(tensor.dtype);
  for (std::size_t i = 0; i < numbers->size(); ++i) std::memcpy(data.get() + i * width, &(*numbers)[i], width);
  tensor.data = data;
}

class Runner {
 public:
  explicit Runner(const Graph& graph)
      : graph_(graph),
        model_(graph.model()),
        inference_(graph.inference().model, graph.inference().files),
        sizes_(graph.inference().pool),
        usesLeft_(model_.tensors.size()),
        lostAt_(model_.tensors.size(), kAbsent) {}

  void feed(const Feed& feed) {
    graph_.requireInMainGraph(feed.id);
    const Tensor& known = graph_.tensor(feed.id);
    if (known.dtype != DType::Unknown && known.dtype != feed.dtype) {
      failArgument("the tensor ", nameOf(feed.id), " holds ", known.dtype, ", but is fed ", feed.dtype);
    }
    Tensor tensor(feed.dtype, toDims(feed.shape));
    tensor.data = feed.data;
    if (!isReal(tensor.dtype) && mayDecideShapes(tensor)) decodeValue(tensor, feed.data.get(), inference_.pool);
    inference_.give(feed.id, std::move(tensor));
    requireAsKnown(feed.id);
  }

  Tensors run(std::span<const TensorId> outputs) {
    for (const TensorId id : outputs) graph_.requireInMainGraph(id);
    const std::vector<bool> isNeeded = tensorsNeededBy(model_, outputs, inference_.isGiven);
    for (const TensorId id : graph_.inputs()) {
      if (isNeeded[id] && !inference_.tensors[id].data)
        failArgument("the input ", nameOf(id), " is needed, but not fed");
    }
    const std::vector<NodeId> nodes = producersOf(model_, isNeeded);
    for (const NodeId id : nodes)
      forEachDependency(model_, model_.nodes[id], [&](TensorId input) { ++usesLeft_[input]; });
    for (const TensorId id : outputs) ++usesLeft_[id];
    for (const NodeId id : nodes) execute(id);

    Tensors results;
    for (const TensorId id : outputs) {
      loadConstant(id);
      if (!inference_.tensors[id].data) refuse(id);
      results.emplace_back(inference_.tensors[id].dtype, inference_.tensors[id].shape).data =
          inference_.tensors[id].data;
    }
    return results;
  }

 private:
  Quoted nameOf(TensorId id) const { return {model_.tensors[id].name}; }

  /// Checks a concrete shape against what the graph knows, giving each symbol the size that it first meets.
  void requireAsKnown(TensorId id) {
    const Shape& known = graph_.tensor(id).shape;
    const Shape& actual = inference_.tensors[id].shape;
    if (!known.hasRank() || !actual.isStatic()) return;
    bool fits = known.rank() == actual.rank();
    for (std::size_t axis = 0; fits && axis < known.rank(); ++axis) {
      const Dim expected = sizes_(known.dims()[axis]);
      const Expr* symbol = exprOfKind(known.dims()[axis], Expr::Kind::Symbol);
      if (expected.isUnknown() && symbol) sizes_.bind(*symbol, actual.dims()[axis]);
      fits = expected.isUnknown() || expected == actual.dims()[axis];
    }
    if (!fits) failMismatch("the tensor ", nameOf(id), " must have the shape ", known, ", but has ", actual);
  }

  void loadConstant(TensorId id) {
    Tensor& tensor = inference_.tensors[id];
    const Constant* constant = model_.tensors[id].constant;
    if (!constant || tensor.data || elementBytes(tensor.dtype) == 0) return;
    std::size_t bytes = 0;
    const auto data = allocateFor(tensor, bytes);
    if (bytes == 0 || constant->read(*inference_.files, {data.get(), bytes})) tensor.data = data;
  }

  void execute(NodeId id) {
    const Node& node = model_.nodes[id];
    forEachDependency(model_, node, [&](TensorId input) { loadConstant(input); });
    inference_.run(id);
    NodeId culprit = id;
    forEachDependency(model_, node, [&](TensorId input) {
      if (lostAt_[input] != kAbsent) culprit = lostAt_[input];
      if (--usesLeft_[input] == 0) inference_.tensors[input].data = nullptr;
    });
    for (const TensorId output : node.outputs) {
      if (output == kAbsent || inference_.isGiven[output]) continue;
      encodeValue(inference_.tensors[output]);
      requireAsKnown(output);
      if (!inference_.tensors[output].data) lostAt_[output] = culprit;
    }
  }

  [[noreturn]] void refuse(TensorId id) const {
    if (lostAt_[id] == kAbsent)
      fail(ErrorCode::Unsupported, "the elements of the constant ", nameOf(id), " cannot be read");
    failAt(model_.nodes[lostAt_[id]], ErrorCode::Unsupported,
           text(nameOf(id), " needs this node, but a run executes only ops that move data, on data that it has"));
  }

  const Graph& graph_;
  const Model& model_;
  Inference inference_;
  Evaluator sizes_;
  std::vector<std::uint32_t> usesLeft_;
  std::vector<NodeId> lostAt_;
};

}  // namespace

Tensors run(const Graph& graph, std::span<const Feed> feeds, std::span<const TensorId> outputs) {
  Runner runner(graph);
  for (const Feed& feed : feeds) runner.feed(feed);
  return runner.run(outputs);
}

}  // namespace shapewright
