#pragma once

#include "base/hash_index.hpp"
#include "formats/tensorflow/document.hpp"

namespace shapewright::tensorflow {

struct ShardedWeight;

/// The weights manifest of a TF.js model. The shards of a group are one stream of bytes, cut at any place.
class WeightManifest {
 public:
  /// Lists the shards as the model's side files.
  WeightManifest(const Messages& groups, Model& model);

  /// Null if it is not listed. `dtype` is the graph's, since the converter stores 64-bit numbers in 32 bits.
  const Constant* find(std::string_view name, DType dtype);

 private:
  void readGroup(const ProtobufReader& group, Model& model);

  NameTable names_;
  NameTable paths_;
  std::vector<ShardedWeight*> weights_;
};

}  // namespace shapewright::tensorflow
