#include "questions/relax.hpp"

#include <algorithm>
#include <utility>

#include "graph/inputs.hpp"

namespace shapewright {

RelaxedGraph relax(const std::shared_ptr<Model>& model, const std::shared_ptr<SideFiles>& files, GraphOptions options,
                   Relax which) {
  ByName<std::int64_t> fixed = std::exchange(options.inheritedDims, {});
  for (auto& dim : std::exchange(options.dims, {})) fixed.push_back(std::move(dim));
  Inference given(model, files);
  const std::vector<TensorId> inputs = giveInputs(given, options);
  const std::uint32_t firstUnusedId = given.pool.size();
  std::vector<Dim> sizes(firstUnusedId);
  for (const auto& [name, size] : fixed) {
    if (const Expr* symbol = given.pool.findSymbol(name).expr()) sizes[symbol->id] = size;
  }

  // Axes that the model gives one name stay one symbol, as long as they have one size.
  const auto symbolFor = [&](TensorId input, std::size_t axis, Dim declared, Dim size) {
    const Expr* named = exprOfKind(declared, Expr::Kind::Symbol);
    sizes.resize(given.pool.size() + 1);
    const bool isFree =
        named && named->id >= firstUnusedId && (sizes[named->id].isUnknown() || sizes[named->id] == size);
    const Dim symbol =
        isFree ? declared
               : given.pool.freshSymbol(SymbolKind::Input, Bounds::size(), axisSymbolName(*model, input, axis));
    sizes[symbol.expr()->id] = size;
    return symbol;
  };
  options.inputs.clear();
  for (const TensorId id : inputs) {
    const Tensor& tensor = given.tensors[id];
    ShapeText& dims = options.inputs.emplace_back(model->tensors[id].name, std::nullopt).second;
    if (!tensor.shape.hasRank()) continue;
    const Shape declared = declaredTensor(model->tensors[id].declared, given.pool).shape;
    const bool hasSameRank = declared.hasRank() && declared.rank() == tensor.shape.rank();
    dims.emplace();
    for (std::size_t axis = 0; axis < tensor.shape.rank(); ++axis) {
      const Dim dim = tensor.shape.dims()[axis];
      const Dim stated = hasSameRank ? declared.dims()[axis] : Dim::unknown();
      const bool isValued = tensor.value && isPrintable(tensor.value->empty() ? 0 : tensor.value->front());
      const bool relaxes = dim.isConstant() && !isValued && (which == Relax::AllSizes || dim != stated);
      dims->push_back(text(relaxes ? symbolFor(id, axis, stated, dim) : dim));
    }
  }

  RelaxedGraph relaxed;
  if (std::ranges::all_of(sizes, &Dim::isUnknown)) return relaxed;
  options.collectsFaults = true;
  relaxed.graph = std::make_unique<Graph>(model, files, std::move(options));
  for (const Expr* symbol : relaxed.graph->symbols()) {
    const Expr* twin = given.pool.findSymbol(symbol->name).expr();
    if (twin && twin->id < sizes.size() && sizes[twin->id].isConstant()) {
      relaxed.sizes.emplace_back(symbol->name, sizes[twin->id].constant());
    }
  }
  return relaxed;
}

}  // namespace shapewright
