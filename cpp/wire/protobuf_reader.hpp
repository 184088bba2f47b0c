#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include "base/byte_source.hpp"

namespace shapewright {

enum class WireType : std::uint8_t { Varint, Fixed64, Delimited, GroupStart, GroupEnd, Fixed32 };

/// A cursor over the fields of one protobuf message:
///
///     for (ProtobufReader node = graph.message(); node.next();) {
///       if (node.field() == 3) name = node.bytes();
///     }
///
/// A field that is not asked for is skipped, and its payload is not read from the source. Damage, and a field that
/// has another wire type than the one asked for, is MALFORMED_MODEL. Copies are cheap and independent.
class ProtobufReader {
 public:
  ProtobufReader(ByteSource& source, ByteRange message);
  explicit ProtobufReader(ByteSource& source) : ProtobufReader(source, {0, source.size()}) {}

  /// Moves to the next field, or returns false at the end of the message. Groups are passed over.
  bool next();
  std::uint32_t field() const { return tag_ >> 3; }
  WireType wireType() const { return static_cast<WireType>(tag_ & 7); }

  /// The offset in the file at which the current field ends and the next begins.
  std::uint64_t position() const { return limitOffset_ - available(); }

  std::uint64_t uint64() const { return valueOf(WireType::Varint); }
  std::int64_t int64() const { return static_cast<std::int64_t>(uint64()); }
  /// Also reads an enum.
  std::int32_t int32() const { return static_cast<std::int32_t>(uint64()); }
  bool boolean() const { return uint64() != 0; }
  float float32() const { return std::bit_cast<float>(static_cast<std::uint32_t>(valueOf(WireType::Fixed32))); }
  double float64() const { return std::bit_cast<double>(valueOf(WireType::Fixed64)); }

  /// A string or bytes field. The view lives as long as the source.
  std::string_view bytes() const {
    if (payload_ == nullptr) return source_->view(range());
    return {payload_, static_cast<std::size_t>(value_)};
  }
  /// Where the payload of a string, bytes, message or packed field lies. Reads none of it.
  ByteRange range() const { return {position() - valueOf(WireType::Delimited), value_}; }
  ProtobufReader message() const;

  /// Calls `take(std::uint64_t)` with each element of a repeated scalar field, whether it is packed or not.
  /// An element of a fixed width comes as its bits.
  template <class Take>
  void forEach(WireType element, Take&& take) const {
    if (wireType() != WireType::Delimited) return void(take(valueOf(element)));
    for (ProtobufReader packed = message(); !packed.atEnd();) take(packed.readScalar(element));
  }
  /// Appends the elements of a repeated integer field to anything that has `push_back`.
  template <class List>
  void appendIntegers(List& out) const {
    forEach(WireType::Varint, [&](std::uint64_t bits) { out.push_back(static_cast<List::value_type>(bits)); });
  }
  template <class List>
  void appendFloats(List& out) const {
    forEach(WireType::Fixed32,
            [&](std::uint64_t bits) { out.push_back(std::bit_cast<float>(static_cast<std::uint32_t>(bits))); });
  }

 private:
  ProtobufReader(ByteSource* source, std::string_view inMemory, std::uint64_t limitOffset, std::uint64_t end)
      : source_(source),
        cursor_(inMemory.data()),
        limit_(inMemory.data() + inMemory.size()),
        limitOffset_(limitOffset),
        end_(end) {}

  std::size_t available() const { return static_cast<std::size_t>(limit_ - cursor_); }
  bool atEnd() const { return cursor_ == limit_ && limitOffset_ == end_; }
  std::uint64_t valueOf(WireType expected) const {
    if (wireType() != expected) failWireType();
    return value_;
  }

  bool nextSlowly();
  void readField();
  void skipGroup();
  void skipPayload();
  std::uint64_t readScalar(WireType type);
  std::uint8_t readByte();
  [[noreturn]] void failWireType() const;
  [[noreturn]] void failDamaged(const char* fact) const;

  ByteSource* source_;
  /// The unread bytes of this message that are in memory. `limit_` stands at `limitOffset_` in the file.
  const char* cursor_ = nullptr;
  const char* limit_ = nullptr;
  /// Null unless the current field is delimited and wholly in memory.
  const char* payload_ = nullptr;
  std::uint32_t tag_ = 0;
  /// The bits of a scalar, or the length of a payload.
  std::uint64_t value_ = 0;
  std::uint64_t limitOffset_;
  std::uint64_t end_;
};

}  // namespace shapewright
