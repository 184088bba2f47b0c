#pragma once

#include "graph/model.hpp"
#include "wire/protobuf_reader.hpp"

namespace shapewright::tensorflow {

using Messages = std::vector<ProtobufReader>;

/// The parts of a file, whichever container and spelling it has.
struct Document {
  Messages nodes;
  Messages functions;
  std::int64_t producer = 0;
  /// SignatureDefs, and the key of each. A TF.js model has at most one.
  Messages signatures;
  std::vector<std::string_view> signatureKeys;
  /// The groups of a TF.js weights manifest.
  Messages weightGroups;
  bool isJson = false;
};

bool looksLikeTensorFlow(ByteSource& source);

/// Sets the model's format name, and replaces a source of text with its translation to binary.
Document readDocument(Model& model);

/// The last field of this number, as protobuf prefers it.
std::optional<ProtobufReader> findField(ProtobufReader message, std::uint32_t number);
/// Empty if the field is absent.
std::string_view stringField(const ProtobufReader& message, std::uint32_t number);
ProtobufReader messageField(const ProtobufReader& message, std::uint32_t number);

}  // namespace shapewright::tensorflow
