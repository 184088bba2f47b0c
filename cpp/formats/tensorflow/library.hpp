#pragma once

#include "base/hash_index.hpp"
#include "formats/tensorflow/document.hpp"

namespace shapewright::tensorflow {

/// A document's functions. Each becomes a subgraph when it is first named, so that unused ones cost nothing.
class Library {
 public:
  Library(const Messages& functions, Model& model);

  std::optional<SubgraphId> use(std::string_view name);
  /// The output names of a function in use, in the form of `outputLayout`.
  std::string_view layoutOf(std::string_view name);
  /// A function that is in use and has not been given out yet.
  std::optional<std::pair<SubgraphId, ProtobufReader>> takePending();

 private:
  const Messages& functions_;
  Model& model_;
  NameTable names_;
  /// `Main` for a function that is not in use.
  std::vector<SubgraphId> subgraphs_;
  std::vector<std::string_view> layouts_;
  std::vector<std::uint32_t> pending_;
};

}  // namespace shapewright::tensorflow
