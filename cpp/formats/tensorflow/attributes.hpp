#pragma once

#include "formats/tensorflow/document.hpp"

namespace shapewright::tensorflow {

/// Reads AttrValues, and the shapes and tensors in them, into the model's arena.
class AttributeReader {
 public:
  /// Gives the subgraph of a library function, if there is one of this name.
  using FindFunction = FunctionRef<std::optional<SubgraphId>(std::string_view name)>;

  /// In JSON a tensor without elements has them in a shard. Elsewhere it is all zeros.
  AttributeReader(Model& model, bool emptyTensorsAreZero) : model_(model), emptyTensorsAreZero_(emptyTensorsAreZero) {}

  /// A function that is not in the library reads as its name.
  Attribute read(std::string_view name, ProtobufReader value, FindFunction findFunction);
  DeclaredShape readShape(ProtobufReader shape);

 private:
  void collect(const ProtobufReader& item, bool isInList, FindFunction findFunction);
  const Constant* readTensor(const ProtobufReader& tensor);

  Model& model_;
  bool emptyTensorsAreZero_;
  // Scratch lists, which keep their memory from one attribute to the next.
  std::vector<std::int64_t> integers_;
  std::vector<double> reals_;
  std::vector<std::string_view> strings_;
  std::vector<DType> types_;
  std::vector<DeclaredShape> shapes_;
  std::vector<SubgraphId> functions_;
  std::vector<DeclaredDim> dims_;
};

const Attribute* findAttribute(const Node& node, std::string_view name);

/// The items of a node's attribute. Empty if it is absent or of another kind.
template <class T>
std::span<const T> attributeItems(const Node& node, std::string_view name) {
  const Attribute* attribute = findAttribute(node, name);
  const auto* items = attribute != nullptr ? std::get_if<std::span<const T>>(&attribute->value) : nullptr;
  return items != nullptr ? *items : std::span<const T>();
}

}  // namespace shapewright::tensorflow
