#include "formats/tensorflow/signature.hpp"

#include <algorithm>
#include <utility>

#include "formats/tensorflow/schema.hpp"

namespace shapewright::tensorflow {
namespace {

std::optional<ProtobufReader> chooseSignature(const Document& document, const ImportOptions& options) {
  const std::vector<std::string_view>& keys = document.signatureKeys;
  const auto found =
      std::ranges::find(keys, options.signature ? std::string_view(*options.signature) : "serving_default");
  if (found != keys.end()) return document.signatures[static_cast<std::size_t>(found - keys.begin())];
  if (options.signature) {
    std::string known;
    for (const std::string_view key : keys) known += text(known.empty() ? "" : ", ", Quoted{key});
    fail(ErrorCode::NotFound, "there is no signature ", Quoted{*options.signature}, "; the model has ",
         known.empty() ? "none" : known.c_str());
  }
  if (keys.empty()) return std::nullopt;
  // A map has no order in the file, so the first by name keeps the choice the same from one export to the next.
  return document.signatures[static_cast<std::size_t>(std::ranges::min_element(keys) - keys.begin())];
}

class SignatureReader {
 public:
  SignatureReader(ImportContext& context, const GraphImporter& graph)
      : context_(context), model_(context.model), graph_(graph), isTfjs_(model_.formatName == "tfjs") {}

  void apply(const ProtobufReader& signature) {
    std::vector<TensorId> inputs = readSide(signature, kInputs);
    std::vector<TensorId> outputs = readSide(signature, kOutputs);
    if (!outputs.empty()) model_.main().outputs = std::move(outputs);
    // The converter has pruned a TF.js graph already, and its signature is only advice.
    if (isTfjs_) return;
    for (const TensorId placeholder : model_.main().inputs) model_.optionalInputs.push_back(placeholder);
    std::erase_if(model_.optionalInputs, [&](TensorId tensor) { return isBound_[tensor]; });
    model_.main().inputs = std::move(inputs);
    model_.dropsUnusedNodes = true;
  }

 private:
  static constexpr std::uint32_t kInputs = 1;
  static constexpr std::uint32_t kOutputs = 2;

  std::vector<TensorId> readSide(ProtobufReader signature, std::uint32_t side) {
    std::vector<std::pair<std::string_view, std::uint32_t>> keys;
    Messages infos;
    while (signature.next()) {
      if (signature.field() != side) continue;
      keys.emplace_back(stringField(signature.message(), 1), infos.size());
      infos.push_back(messageField(signature.message(), 2));
    }
    std::ranges::make_heap(keys);
    std::ranges::sort_heap(keys);
    tensors_.clear();
    for (const auto& [key, index] : keys) readInfo(key, infos[index], side);
    return tensors_;
  }

  /// A sparse or ragged tensor is several tensors, which keep their own names.
  void readInfo(std::string_view key, const ProtobufReader& info, std::uint32_t side) {
    const std::string_view name = stringField(info, 1);
    if (const auto tensor = name.empty() ? std::nullopt : add(name, side)) {
      if (side == kInputs) declare(*tensor, info);
      giveKey(*tensor, key);
    }
    for (ProtobufReader sparse = messageField(info, 4); sparse.next();) add(sparse.bytes(), side);
    for (ProtobufReader composite = messageField(info, 5); composite.next();) {
      if (composite.field() == 2) add(stringField(composite.message(), 1), side);
    }
  }

  std::optional<TensorId> add(std::string_view name, std::uint32_t side) {
    const auto tensor = graph_.find(name);
    if (!tensor && !isTfjs_) failMalformed("the signature refers to ", Quoted{name}, ", which does not exist");
    if (!tensor) return std::nullopt;
    if (side == kOutputs || !isBound_[*tensor]) tensors_.push_back(*tensor);
    if (side == kInputs) isBound_[*tensor] = true;
    return tensor;
  }

  /// A signature may feed any tensor, or know a shape that its Placeholder does not.
  void declare(TensorId tensor, const ProtobufReader& info) {
    TensorDefinition& input = model_.tensors[tensor];
    if (isTfjs_ || (input.declared != nullptr && input.declared->shape)) return;
    auto* declared = model_.arena().make<Declaration>(input.declared != nullptr ? *input.declared : Declaration());
    if (const auto type = findField(info, 2)) declared->dtype = dtypeFromCode(type->int64());
    if (const auto shape = findField(info, 3)) declared->shape = context_.attributes.readShape(shape->message());
    input.declared = declared;
    input.constant = nullptr;
  }

  /// In a SavedModel the key becomes the name, since it is what callers know: "image", not "serving_default_image".
  void giveKey(TensorId tensor, std::string_view key) {
    std::string_view& name = model_.tensors[tensor].name;
    if (key.empty() || name == key || graph_.find(key) == tensor) return;
    if (keys_.insert(key, tensor) != tensor) return;
    const bool renames = !isTfjs_ && !graph_.hasNode(key) && keys_.find(name) != tensor;
    model_.aliases.emplace_back(renames ? name : key, tensor);
    if (!renames) return;
    if (!name.contains(':')) model_.aliases.emplace_back(model_.arena().copyText(text(name, ":0")), tensor);
    name = key;
  }

  ImportContext& context_;
  Model& model_;
  const GraphImporter& graph_;
  bool isTfjs_;
  std::vector<TensorId> tensors_;
  std::vector<bool> isBound_ = std::vector<bool>(model_.tensors.size());
  NameTable keys_;
};

}  // namespace

void applySignature(ImportContext& context, const GraphImporter& graph, const ImportOptions& options) {
  if (const auto signature = chooseSignature(context.document, options))
    SignatureReader(context, graph).apply(*signature);
}

}  // namespace shapewright::tensorflow
