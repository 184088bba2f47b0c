#include "formats/tensorflow/library.hpp"

namespace shapewright::tensorflow {

Library::Library(const Messages& functions, Model& model)
    : functions_(functions), model_(model), subgraphs_(functions.size(), SubgraphId::Main) {
  for (std::uint32_t i = 0; i < functions.size(); ++i) {
    // The signature comes first, and stopping there leaves the body unread.
    for (ProtobufReader function = functions[i]; function.next();) {
      if (function.field() != 1) continue;
      names_.insert(stringField(function.message(), 1), i);
      break;
    }
  }
}

std::optional<SubgraphId> Library::use(std::string_view name) {
  const auto index = names_.find(name);
  if (!index) return std::nullopt;
  if (subgraphs_[*index] == SubgraphId::Main) {
    subgraphs_[*index] = model_.addSubgraph(name);
    pending_.push_back(*index);
  }
  return subgraphs_[*index];
}

std::string_view Library::layoutOf(std::string_view name) {
  const std::uint32_t index = *names_.find(name);
  layouts_.resize(functions_.size());
  if (layouts_[index].data() != nullptr) return layouts_[index];
  std::string layout;
  for (ProtobufReader signature = messageField(functions_[index], 1); signature.next();) {
    if (signature.field() == 3) layout += text(layout.empty() ? "" : " ", stringField(signature.message(), 1));
  }
  return layouts_[index] = layout.empty() ? "" : model_.arena().copyText(layout);
}

std::optional<std::pair<SubgraphId, ProtobufReader>> Library::takePending() {
  if (pending_.empty()) return std::nullopt;
  const std::uint32_t index = pending_.back();
  pending_.pop_back();
  return std::pair(subgraphs_[index], functions_[index]);
}

}  // namespace shapewright::tensorflow
