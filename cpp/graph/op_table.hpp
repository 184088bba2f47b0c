#pragma once

#include <array>

#include "base/hash_index.hpp"
#include "graph/op_context.hpp"

namespace shapewright {

/// The first opset that an entry applies to.
struct Since {
  int version;
};

/// The type of this input.
struct Like {
  std::uint8_t input;
};

/// The type that this attribute names. Without the attribute: `fallback`, or if that is unknown, the type of input 0.
struct Named {
  const char* attribute;
  DType fallback = DType::Unknown;
};

struct OutputType {
  constexpr OutputType() = default;
  constexpr OutputType(DType type) : fixed(type), input(kNoInput) {}
  constexpr OutputType(Like like) : input(like.input) {}
  constexpr OutputType(Named named) : attribute(named.attribute), fixed(named.fallback) {}

  static constexpr std::uint8_t kNoInput = 255;
  const char* attribute = nullptr;
  DType fixed = DType::Unknown;
  std::uint8_t input = 0;
};

/// The types of the outputs in turn; the last stands for all further ones. The default is the type of input 0.
/// They are set before the rule runs, so they hold even when it cannot tell a shape.
struct Types {
  constexpr Types() = default;
  template <class... Each>
  constexpr explicit Types(Each... types) : each{OutputType(types)...}, count(sizeof...(types)) {}

  std::array<OutputType, 3> each{};
  std::uint8_t count = 1;
};

/// Returns the shape of output 0, or all about output 0, or sets the outputs itself.
struct OpRule {
  template <class Function>
  constexpr OpRule(Function function) : call(+function) {}

  std::variant<Shape (*)(OpContext&), Tensor (*)(OpContext&), void (*)(OpContext&)> call;
};

/// Says how a format spells the arguments of one or more ops. `names` are separated by spaces.
struct OpEntry {
  constexpr OpEntry(const char* ops, OpRule how) : OpEntry(ops, Since{0}, Types(), how) {}
  constexpr OpEntry(const char* ops, Since first, OpRule how) : OpEntry(ops, first, Types(), how) {}
  constexpr OpEntry(const char* ops, Types outputs, OpRule how) : OpEntry(ops, Since{0}, outputs, how) {}
  constexpr OpEntry(const char* ops, Since first, Types outputs, OpRule how)
      : names(ops), since(first.version), types(outputs), rule(how) {}

  const char* names;
  int since;
  Types types;
  OpRule rule;
};

/// The ops of one domain of a dialect. Make it a function-local static, so that it is indexed on first use.
class OpTable {
 public:
  struct Description {
    /// As `graph.addNode` names it: "onnx", "tensorflow" or "tflite".
    std::string_view dialect;
    std::string_view domain;
    /// Reads an integer attribute as a type.
    DType (*typeFromCode)(std::int64_t code) = nullptr;
    /// Runs for an op with no entry, after the warning. It may set outputs from what the file declares.
    void (*onUnknownOp)(OpContext& op) = nullptr;
  };

  OpTable(Description description, std::initializer_list<std::span<const OpEntry>> families);

  /// The entry with the highest `since` that is at most `version`, or null.
  const OpEntry* find(std::string_view op, int version = INT32_MAX) const;
  /// Each op once, in no particular order.
  std::vector<std::string_view> ops() const;

  const Description about;

 private:
  struct Version {
    std::string_view op;
    const OpEntry* entry;
    /// Another entry of the same op, or `kAbsent`.
    std::uint32_t next;
  };

  NameTable firstVersion_;
  std::vector<Version> versions_;
};

}  // namespace shapewright
