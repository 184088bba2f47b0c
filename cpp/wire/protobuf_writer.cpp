#include "wire/protobuf_writer.hpp"

namespace shapewright {

ProtobufWriter& ProtobufWriter::integer(std::uint32_t field, std::int64_t value) {
  tagged(field, WireType::Varint, static_cast<std::uint64_t>(value));
  return *this;
}

ProtobufWriter& ProtobufWriter::bytes(std::uint32_t field, std::string_view payload) {
  return header(field, payload.size()).raw(payload);
}

ProtobufWriter& ProtobufWriter::header(std::uint32_t field, std::uint64_t length) {
  tagged(field, WireType::Delimited, length);
  return *this;
}

ProtobufWriter& ProtobufWriter::raw(std::string_view fields) {
  encoded_ += fields;
  return *this;
}

void ProtobufWriter::tagged(std::uint32_t field, WireType type, std::uint64_t value) {
  varint(std::uint64_t{field} << 3 | static_cast<std::uint64_t>(type));
  varint(value);
}

void ProtobufWriter::varint(std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) encoded_ += static_cast<char>(value | 0x80);
  encoded_ += static_cast<char>(value);
}

}  // namespace shapewright
