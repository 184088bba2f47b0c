#include "graph/side_files.hpp"

namespace shapewright {

ByteSource* SideFiles::open(std::string_view path) {
  if (const auto index = known_.find(path)) return sources_[*index].get();
  ByteSource* source = sources_.emplace_back(find(path)).get();
  known_.insert(paths_.copyText(path), static_cast<std::uint32_t>(sources_.size() - 1));
  if (!source) missing_.emplace_back(path);
  return source;
}

std::unique_ptr<ByteSource> SideFiles::find(std::string_view) { return nullptr; }

}  // namespace shapewright
