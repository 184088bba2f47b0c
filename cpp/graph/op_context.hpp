#pragma once

#include "dim/constraints.hpp"
#include "graph/model.hpp"

namespace shapewright {

class Inference;

/// How output 0 follows from input 0, where that can be undone: a refinement of the output then flows back.
struct AxisMapping {
  enum class Kind { None, Same, Reversed, Permuted };
  Kind kind = Kind::None;
  Ints permutation;
};

/// What a rule sees of its node. A missing input or attribute throws MALFORMED_MODEL unless a fallback is given;
/// whatever is there but not known well enough throws `Undetermined`.
class OpContext {
 public:
  OpContext(Inference& inference, const Node& forNode, const OpContext* caller);

  const Node& node;
  Constraints& constraints;

  std::size_t inputCount() const { return node.inputs.size(); }
  /// False for an optional input that is left out.
  bool has(std::size_t input) const;
  const Tensor& input(std::size_t index) const;
  const Shape& shape(std::size_t input) const;
  /// Inputs `first` up to `end`.
  TensorRefs inputs(std::size_t first = 0, std::size_t end = SIZE_MAX) const;
  /// The same as copies, to pass to a subgraph. One that is left out becomes a tensor that stays left out there.
  Tensors arguments(std::size_t first = 0, std::size_t end = SIZE_MAX) const;

  /// The elements of an input. Each may be symbolic or unknown, but their count must be known.
  Dims values(std::size_t input) const;
  std::optional<Dims> optionalValues(std::size_t input) const;
  /// The only element of an input, or unknown.
  Dim scalar(std::size_t input) const;
  Dim scalar(std::size_t input, Dim fallback) const;
  /// The same for inputs that must be constant to be of use, such as axes.
  Ints constants(std::size_t input) const;
  std::optional<Ints> optionalConstants(std::size_t input) const;
  std::int64_t constant(std::size_t input) const;

  /// Null if there is none. References to a function's attributes are followed.
  const Attribute* attribute(const char* name) const;
  std::int64_t integer(const char* name) const;
  std::int64_t integer(const char* name, std::int64_t fallback) const;
  bool flag(const char* name, bool fallback = false) const;
  double real(const char* name, double fallback) const;
  std::string_view string(const char* name, const char* fallback = "") const;
  DType type(const char* name, DType fallback = DType::Unknown) const;
  // The lists are empty if the attribute is absent.
  Ints ints(const char* name) const;
  std::optional<Ints> optionalInts(const char* name) const;
  std::vector<double> reals(const char* name) const;
  std::span<const std::string_view> strings(const char* name) const;
  std::span<const DType> types(const char* name) const;
  std::span<const SubgraphId> subgraphs(const char* name) const;
  /// How many items a list of any kind has.
  std::size_t listLength(const char* name) const;
  /// Item `index` of a list of shapes; unranked if there is none. A list of integers reads as one shape.
  Shape shapeAttribute(const char* name, std::size_t index = 0) const;
  Tensor tensorAttribute(const char* name) const;
  SubgraphId subgraph(const char* name) const;

  /// Infers a subgraph for these inputs, and returns its outputs.
  Tensors call(SubgraphId callee, Tensors inputs) const;
  const Model& model() const;
  /// What is known so far of any tensor of the model.
  const Tensor& tensorAt(TensorId id) const;

  std::size_t outputCount() const { return node.outputs.size(); }
  /// The type that the op's entry gives this output.
  DType outputType(std::size_t output = 0) const;
  /// Setting an output that the node lacks does nothing. A tensor of unknown type keeps the entry's type.
  void setOutput(std::size_t output, Shape dims);
  void setOutput(std::size_t output, Tensor tensor);
  void setOutputs(Tensors tensors);

  /// Reports a form of the op that has no rule: a warning, and outputs that stay unknown.
  [[noreturn]] void unsupported(std::string_view what) const;

  AxisMapping mapping;

 private:
  friend class Inference;

  template <class T>
  std::span<const T> list(const char* name) const;

  const Attribute* follow(std::string_view name) const;
  Tensor* slotOf(std::size_t output);

  Inference& inference_;
  /// The node that called the function this node is in.
  const OpContext* caller_;
  std::size_t outputsOffered_ = 0;
};

}  // namespace shapewright
