#include "questions/blame.hpp"

namespace shapewright {

std::unique_ptr<Graph> inferWithBlame(const std::shared_ptr<Model>& model, const std::shared_ptr<SideFiles>& files,
                                      const GraphOptions& options) {
  return std::make_unique<Graph>(model, files, options);
}

}  // namespace shapewright
