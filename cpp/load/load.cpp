#include "load/load.hpp"

#include <algorithm>

#include "formats/tensorflow/embedded_node.hpp"
#include "graph/builtin_ops.hpp"
#include "graph/schedule.hpp"
#include "load/formats.hpp"
#include "load/not_a_model.hpp"

namespace shapewright {

std::shared_ptr<Model> importModel(const std::shared_ptr<ByteSource>& source, const ImportOptions& options) {
  try {
    const auto formats = allFormats();
    const auto found = std::ranges::find_if(formats, [&](const Format* format) { return format->recognises(*source); });
    if (found == formats.end()) {
      failMalformed("this is not an ONNX, TensorFlow, TF.js or TFLite model");
    }
    auto model = std::make_shared<Model>();
    model->format = *found;
    model->source = source;
    model->format->import(*model, {options.signature, tensorflow::readEmbeddedNode});
    schedule(*model);
    return model;
  } catch (const Error& error) {
    if (error.code == ErrorCode::MalformedModel && !error.node) refuseIfNotAModel(*source);
    throw;
  }
}

const OpTable& findOpTable(std::string_view dialect, std::string_view domain) {
  if (dialect == builtinOps().about.dialect) return builtinOps();
  std::vector<std::string_view> dialects;
  std::vector<std::string_view> domains;
  for (const Format* format : allFormats()) {
    dialects.push_back(format->opTables().front()->about.dialect);
    for (const OpTable* table : format->opTables()) {
      if (table->about.dialect != dialect) continue;
      if (domain.empty() || table->about.domain == domain) return *table;
      domains.push_back(table->about.domain);
    }
  }
  if (domains.empty()) failNotFound("dialect", dialect, dialects);
  failNotFound("domain", domain, domains);
}

std::vector<SavedPiece> save(const Graph& graph) {
  const Model& model = graph.model();
  if (!model.format || !model.format->save)
    fail(ErrorCode::Unsupported, "only an ONNX model can be saved with its shapes");
  if (graph.isEdited()) fail(ErrorCode::Unsupported, "a model cannot be saved once nodes or tensors were added to it");
  // A subgraph that is called twice holds only what its last call gave.
  Tensors tensors = graph.inference().tensors;
  for (TensorId id = 0; id < tensors.size(); ++id) {
    if (model.subgraph(model.tensors[id].owner).occurrences != 1) tensors[id] = Tensor();
  }
  return model.format->save(model, tensors);
}

}  // namespace shapewright
