#pragma once

#include "graph/model.hpp"
#include "wire/protobuf_reader.hpp"

namespace shapewright::onnx {

/// `Unknown` for a code of a later release.
DType typeFromCode(std::int64_t code);
/// 0 for a type that ONNX lacks.
std::int64_t codeOf(DType dtype);

/// The string in this field of a message, or "".
std::string_view stringField(ProtobufReader message, std::uint32_t field);

/// Reads a TypeProto.
const Declaration* readType(ProtobufReader type, Arena& arena, std::size_t depth = 0);

}  // namespace shapewright::onnx
