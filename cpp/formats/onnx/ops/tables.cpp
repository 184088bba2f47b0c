#include "formats/onnx/ops/tables.hpp"

#include "formats/onnx/ops/family.hpp"
#include "formats/onnx/types.hpp"

namespace shapewright::onnx {
namespace {

OpTable::Description describe(std::string_view domain) { return {"onnx", domain, typeFromCode}; }

OpTable joinFamilies(std::string_view domain, Entries Family::* part) {
  return {describe(domain),
          {kAttention.*part, kControlFlow.*part, kElementwise.*part, kGenerators.*part, kImages.*part, kIndexing.*part,
           kLinear.*part, kMovement.*part, kNormalization.*part, kSequences.*part, kSignals.*part, kText.*part,
           kWindows.*part}};
}

}  // namespace

std::span<const OpTable* const> opTables() {
  static const OpTable standard = joinFamilies("ai.onnx", &Family::standard);
  static const OpTable microsoft = joinFamilies("com.microsoft", &Family::microsoft);
  static const OpTable classical(describe("ai.onnx.ml"), {kClassical});
  static const OpTable preview(describe("ai.onnx.preview"), {kPreview});
  static const OpTable blocked(describe("com.microsoft.nchwc"), {kBlockedLayout});
  static const std::array<const OpTable*, kDomainCount> tables{&standard, &microsoft, &classical, &preview, &blocked};
  return tables;
}

}  // namespace shapewright::onnx
