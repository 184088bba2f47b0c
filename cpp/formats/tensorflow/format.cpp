#include "formats/tensorflow/format.hpp"

#include "formats/tensorflow/ops/families.hpp"
#include "formats/tensorflow/schema.hpp"
#include "formats/tensorflow/signature.hpp"

namespace shapewright::tensorflow {
namespace {

void importModel(Model& model, const ImportOptions& options) {
  const Document document = readDocument(model);
  model.firstOutputHasTwoNames = true;
  ImportContext context{
      model, document, {document.functions, model}, {model, !document.isJson}, {document.weightGroups, model}};
  GraphImporter main(context, SubgraphId::Main);
  main.importMain();
  applySignature(context, main, options);
  while (const auto function = context.library.takePending()) {
    GraphImporter(context, function->first).importFunction(function->second);
  }
}

std::span<const OpTable* const> opTables() {
  static const OpTable* const tables[] = {&opTable()};
  return tables;
}

}  // namespace

const OpTable& opTable() {
  static const OpTable table({.dialect = "tensorflow", .typeFromCode = dtypeFromCode},
                             {arrayOps(), indexingOps(), mathOps(), linearOps(), networkOps(), imageOps(), sparseOps(),
                              stringOps(), controlOps(), listOps()});
  return table;
}

const Format kFormat = {looksLikeTensorFlow, importModel, opTables};

}  // namespace shapewright::tensorflow
