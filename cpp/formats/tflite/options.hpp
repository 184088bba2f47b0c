#pragma once

#include "graph/model.hpp"
#include "wire/flatbuffer.hpp"

// Turns an operator's options into attributes, named as in the schema. Only those that bear on shapes are read.
namespace shapewright::tflite {

struct OptionsLayout;

/// Null for an op none of whose options bear on shapes.
const OptionsLayout* optionsLayoutOf(std::string_view op);

using SubgraphLookup = FunctionRef<SubgraphId(std::int64_t index)>;

/// The options of a builtin op. One that the file leaves out has the schema's default.
std::span<const Attribute> readOptions(const OptionsLayout& layout, const FlatTable& op, SubgraphLookup subgraphAt,
                                       Arena& arena);

/// The options of a custom op, or none if `bytes` are not what this op is known to store.
std::optional<std::span<const Attribute>> readCustomOptions(const OptionsLayout& layout, std::string_view bytes,
                                                            Arena& arena);

}  // namespace shapewright::tflite
