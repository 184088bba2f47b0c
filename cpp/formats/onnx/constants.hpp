#pragma once

#include "base/hash_index.hpp"
#include "graph/model.hpp"
#include "wire/protobuf_reader.hpp"

namespace shapewright::onnx {

struct NamedConstant {
  std::string_view name;
  const Constant* constant;
};

/// Notes where the elements of tensors are, without reading them.
class ConstantReader {
 public:
  explicit ConstantReader(Model& model) : model_(model) {}

  NamedConstant readTensor(ProtobufReader tensor);
  NamedConstant readSparseTensor(ProtobufReader sparse);

 private:
  const Constant* externalConstant(const Constant& header, std::string_view name, ProtobufReader tensor);

  Model& model_;
  NameTable sideFiles_;
};

}  // namespace shapewright::onnx
