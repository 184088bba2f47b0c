#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "wire/protobuf_reader.hpp"

namespace shapewright {

/// Builds one protobuf message in memory.
class ProtobufWriter {
 public:
  ProtobufWriter& integer(std::uint32_t field, std::int64_t value);
  /// A string, bytes, or the encoding of a nested message.
  ProtobufWriter& bytes(std::uint32_t field, std::string_view payload);
  ProtobufWriter& message(std::uint32_t field, const ProtobufWriter& nested) { return bytes(field, nested.encoded_); }
  /// The tag and the length of a delimited field whose payload the caller supplies.
  ProtobufWriter& header(std::uint32_t field, std::uint64_t length);
  /// Fields that are already encoded.
  ProtobufWriter& raw(std::string_view fields);

  const std::string& encoded() const { return encoded_; }

 private:
  void tagged(std::uint32_t field, WireType type, std::uint64_t value);
  void varint(std::uint64_t value);

  std::string encoded_;
};

}  // namespace shapewright
