#include "wire/protobuf_reader.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/small_vector.hpp"

namespace shapewright {

ProtobufReader::ProtobufReader(ByteSource& source, ByteRange message)
    : source_(&source), limitOffset_(message.offset), end_(message.end()) {
  source.requireInside(message);
}

ProtobufReader ProtobufReader::message() const {
  const std::uint64_t end = position();
  if (payload_ == nullptr) return {source_, {}, range().offset, end};
  return {source_, {payload_, static_cast<std::size_t>(value_)}, end, end};
}

// Nearly every field has a tag of one byte, followed by a value or a length of one byte.
bool ProtobufReader::next() {
  if (available() < 2) return !atEnd() && nextSlowly();
  const auto tag = static_cast<std::uint8_t>(cursor_[0]);
  const auto value = static_cast<std::uint8_t>(cursor_[1]);
  const bool isDelimited = (tag & 7) == static_cast<int>(WireType::Delimited);
  const std::size_t length = isDelimited ? value : 0;
  if ((tag & 0x85) != 0 || tag < 8 || value >= 0x80 || length > available() - 2) return nextSlowly();
  tag_ = tag;
  value_ = value;
  payload_ = isDelimited ? cursor_ + 2 : nullptr;
  cursor_ += 2 + length;
  return true;
}

[[gnu::noinline]] bool ProtobufReader::nextSlowly() {
  while (!atEnd()) {
    readField();
    if (wireType() == WireType::GroupEnd) failDamaged("a group ends that never began");
    if (wireType() != WireType::GroupStart) return true;
    skipGroup();
  }
  return false;
}

void ProtobufReader::readField() {
  const std::uint64_t tag = readScalar(WireType::Varint);
  if (tag < 8 || tag > UINT32_MAX || (tag & 7) > 5) failDamaged("a field has no valid tag");
  tag_ = static_cast<std::uint32_t>(tag);
  payload_ = nullptr;
  if (wireType() == WireType::GroupStart || wireType() == WireType::GroupEnd) return;
  value_ = readScalar(wireType());
  if (wireType() == WireType::Delimited) skipPayload();
}

void ProtobufReader::skipPayload() {
  if (value_ <= available()) {
    payload_ = cursor_;
    cursor_ += static_cast<std::size_t>(value_);
    return;
  }
  if (value_ > end_ - position()) failDamaged("a field is longer than what holds it");
  limitOffset_ = position() + value_;
  cursor_ = limit_;
}

void ProtobufReader::skipGroup() {
  SmallVector<std::uint32_t, 4> open{field()};
  while (!open.empty()) {
    readField();
    if (wireType() == WireType::GroupStart) open.push_back(field());
    if (open.size() > limits::kNesting) fail(ErrorCode::LimitExceeded, "groups nest deeper than ", limits::kNesting);
    if (wireType() != WireType::GroupEnd) continue;
    if (field() != open.back()) failDamaged("a group ends that never began");
    open.pop_back();
  }
}

[[gnu::always_inline]] inline std::uint8_t ProtobufReader::readByte() {
  if (cursor_ == limit_) [[unlikely]] {
    if (limitOffset_ == end_) failDamaged("a message ends inside a field");
    const std::string_view bytes = source_->viewAtLeast({limitOffset_, 1});
    const auto length = static_cast<std::size_t>(std::min<std::uint64_t>(bytes.size(), end_ - limitOffset_));
    cursor_ = bytes.data();
    limit_ = cursor_ + length;
    limitOffset_ += length;
  }
  return static_cast<std::uint8_t>(*cursor_++);
}

std::uint64_t ProtobufReader::readScalar(WireType type) {
  std::uint64_t bits = 0;
  if (type == WireType::Fixed32 || type == WireType::Fixed64) {
    const int width = type == WireType::Fixed32 ? 32 : 64;
    for (int shift = 0; shift < width; shift += 8) bits |= std::uint64_t{readByte()} << shift;
    return bits;
  }
  for (int shift = 0; shift < 64; shift += 7) {
    const std::uint8_t byte = readByte();
    bits |= std::uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return bits;
  }
  failDamaged("an integer has more than 10 bytes");
}

void ProtobufReader::failWireType() const {
  failMalformed("the file is damaged: field ", field(), " before offset ", position(), " has the wrong wire type");
}

void ProtobufReader::failDamaged(const char* fact) const {
  failMalformed("the file is cut short or damaged: ", fact, " at offset ", position());
}

}  // namespace shapewright
