#include "questions/explain.hpp"

#include <algorithm>

#include "graph/schedule.hpp"
#include "questions/relax.hpp"

namespace shapewright {
namespace {

/// An axis of a tensor, or an element of its value.
struct Place {
  TensorId tensor;
  std::size_t index;
  bool isElement;
};

Dim dimAt(const Graph& graph, Place place) {
  const Tensor& tensor = graph.tensor(place.tensor);
  if (!place.isElement && !tensor.shape.hasRank()) return Dim::unknown();
  if (place.isElement && !tensor.value) return Dim::unknown();
  const Dims& dims = place.isElement ? *tensor.value : tensor.shape.dims();
  return place.index < dims.size() ? dims[place.index] : Dim::unknown();
}

/// Walks back through the formulas of `traced`, and reports the dims that `asked` has at the same places.
class Tracer {
 public:
  Tracer(const Graph& traced, const Graph& asked)
      : traced_(traced), asked_(asked), model_(traced.model()), callers_(model_.subgraphs.size(), kAbsent) {
    for (const NodeId id : traced.nodes()) {
      forEachSubgraph(model_.nodes[id].attributes,
                      [&](SubgraphId callee) { callers_[static_cast<std::size_t>(callee)] = id; });
    }
  }

  Explanation trace(Place start) {
    result_.dim = dimAt(asked_, start);
    for (push(start); !stack_.empty();) {
      const auto [place, isFinished] = stack_.back();
      stack_.pop_back();
      if (isFinished) {
        addStep(place);
      } else if (isFirstVisit(place)) {
        visit(place);
      }
    }
    return std::move(result_);
  }

 private:
  struct Task {
    Place place;
    /// Its sources are done, so that steps come out in the order of the data flow.
    bool isFinished;
  };

  void push(Place place) { stack_.push_back({place, false}); }

  bool isFirstVisit(Place place) {
    const std::uint64_t key = std::uint64_t{place.tensor} << 32 | place.index << 1 | (place.isElement ? 1 : 0);
    if (visited_.find(mixHash(0, key), [&](std::uint32_t i) { return keys_[i] == key; })) return false;
    visited_.add(mixHash(0, key), static_cast<std::uint32_t>(keys_.size()));
    keys_.push_back(key);
    return true;
  }

  void addStep(Place place) {
    result_.steps.push_back({model_.tensors[place.tensor].producer, place.tensor,
                             place.isElement ? std::nullopt : std::optional(place.index), dimAt(asked_, place)});
  }

  /// The places that `tensor` may have its dims from: the results of its producer's subgraphs, then that node's inputs.
  std::vector<Place> sourcesOf(TensorId tensor) const {
    std::vector<Place> places;
    const auto addPlacesOf = [&](TensorId id) {
      if (id == kAbsent) return;
      const Tensor& source = traced_.tensor(id);
      for (std::size_t i = 0; source.shape.hasRank() && i < source.shape.rank(); ++i) places.push_back({id, i, false});
      for (std::size_t i = 0; source.value && i < source.value->size(); ++i) places.push_back({id, i, true});
    };
    const TensorDefinition& definition = model_.tensors[tensor];
    const bool isParameter = definition.producer == kAbsent;
    const NodeId id = isParameter ? callers_[static_cast<std::size_t>(definition.owner)] : definition.producer;
    if (id == kAbsent || definition.constant) return places;
    forEachSubgraph(isParameter ? std::span<const Attribute>() : model_.nodes[id].attributes, [&](SubgraphId callee) {
      if (model_.subgraph(callee).occurrences == 1) std::ranges::for_each(model_.subgraph(callee).outputs, addPlacesOf);
    });
    forEachDependency(model_, model_.nodes[id], addPlacesOf);
    return places;
  }

  /// A number may equal another by chance, so it is followed only along its own axis of a computed tensor.
  bool passesOn(Place source, Place place, Dim dim) const {
    if (dimAt(traced_, source) != dim) return false;
    if (dim.isFormula()) return true;
    return !model_.tensors[source.tensor].constant && source.isElement == place.isElement &&
           source.index == place.index;
  }

  void visit(Place place) {
    const Dim dim = dimAt(traced_, place);
    if (traced_.inference().isGiven[place.tensor] && std::ranges::contains(traced_.inputs(), place.tensor)) {
      if (!place.isElement) result_.inputs.push_back({place.tensor, place.index, dimAt(asked_, place)});
      return;
    }
    const std::vector<Place> sources = sourcesOf(place.tensor);
    const auto same = std::ranges::find_if(sources, [&](Place source) { return passesOn(source, place, dim); });
    if (same != sources.end()) return push(*same);

    if (model_.tensors[place.tensor].producer != kAbsent) stack_.push_back({place, true});
    const Symbols symbols = symbolsOf(Shape{dim});
    Dims followed;
    for (const Place source : sources) {
      const Dim part = dimAt(traced_, source);
      const Symbols partSymbols = symbolsOf(Shape{part});
      const bool isPart =
          std::ranges::any_of(partSymbols, [&](const Expr* symbol) { return symbols.contains(symbol); });
      if (!isPart || followed.contains(part)) continue;
      followed.push_back(part);
      push(source);
    }
  }

  const Graph& traced_;
  const Graph& asked_;
  const Model& model_;
  std::vector<NodeId> callers_;
  std::vector<Task> stack_;
  HashIndex visited_;
  std::vector<std::uint64_t> keys_;
  Explanation result_;
};

}  // namespace

Explanation explain(const Graph& graph, TensorId tensor, std::int64_t axis) {
  const Shape& shape = graph.tensor(tensor).shape;
  const Quoted name{graph.model().tensors[tensor].name};
  if (!shape.hasRank()) failArgument("the rank of ", name, " is unknown, so it has no axis to explain");
  if (const auto rank = static_cast<std::int64_t>(shape.rank()); axis < -rank || axis >= rank) {
    failArgument("axis ", axis, " is out of range for ", name, ", which is ", shape);
  }
  const Place start{tensor, shape.resolve(axis), false};
  if (!shape[axis].isConstant()) return Tracer(graph, graph).trace(start);

  // A number does not show which input sizes it came from, but the formula in its place does.
  const RelaxedGraph relaxed =
      relax(graph.inference().model, graph.inference().files, graph.options(), Relax::AllSizes);
  const bool isOfUse = relaxed.graph && isPrintable(dimAt(*relaxed.graph, start));
  return Tracer(isOfUse ? *relaxed.graph : graph, graph).trace(start);
}

}  // namespace shapewright
