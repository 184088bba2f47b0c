#pragma once

#include "base/arena.hpp"
#include "base/byte_source.hpp"
#include "base/hash_index.hpp"

namespace shapewright {

/// The files beside a model: TF.js shards, or ONNX external data. This base has none.
class SideFiles {
 public:
  virtual ~SideFiles() = default;

  /// Null if the file is not there. A source lives as long as this object.
  ByteSource* open(std::string_view path);
  /// The paths that `open` did not find.
  const std::vector<std::string>& missing() const { return missing_; }

 protected:
  virtual std::unique_ptr<ByteSource> find(std::string_view path);

 private:
  Arena paths_;
  NameTable known_;
  std::vector<std::unique_ptr<ByteSource>> sources_;
  std::vector<std::string> missing_;
};

}  // namespace shapewright
