#include "wire/field_encoder.hpp"

#include <bit>
#include <cmath>

#include "wire/text_number.hpp"

namespace shapewright {
namespace {

bool spells(std::string_view name, const char* snakeCase, bool allowCamelCase) {
  for (const char c : name) {
    const bool isHump = allowCamelCase && *snakeCase == '_' && c >= 'A' && c <= 'Z';
    if (isHump) ++snakeCase;
    if (*snakeCase == '\0' || *snakeCase != (isHump ? c | 0x20 : c)) return false;
    ++snakeCase;
  }
  return *snakeCase == '\0';
}

/// JSON may write an integer as `2.0` or `1e3`.
std::optional<std::uint64_t> wholeNumber(std::string_view word) {
  if (const auto integer = parseInteger(word)) return integer;
  const auto real = word.find_first_of(".eE") != std::string_view::npos ? parseReal(word) : std::nullopt;
  if (!real || *real >= 0x1p53 || *real != std::floor(*real)) return std::nullopt;
  return static_cast<std::uint64_t>(*real);
}

std::optional<std::uint64_t> integerBits(const FieldSpec& field, bool isNegative, std::string_view word) {
  if (const auto magnitude = wholeNumber(word)) {
    if (field.type == FieldType::Bool && (isNegative || *magnitude > 1)) return std::nullopt;
    if (isNegative && *magnitude > std::uint64_t{1} << 63) return std::nullopt;
    return isNegative ? 0 - *magnitude : *magnitude;
  }
  if (isNegative) return std::nullopt;
  if (field.type == FieldType::Enum) return field.enumValue(word);
  if (field.type != FieldType::Bool) return std::nullopt;
  if (word == "true" || word == "True" || word == "t") return 1;
  if (word == "false" || word == "False" || word == "f") return 0;
  return std::nullopt;
}

std::string describeValue(const FieldSpec& field) {
  const char* kind = "a message";
  switch (field.type) {
    case FieldType::Integer: kind = "a 64-bit integer"; break;
    case FieldType::Bool: kind = "true or false"; break;
    case FieldType::Enum: kind = "a known name"; break;
    case FieldType::Float:
    case FieldType::Double: kind = "a number"; break;
    case FieldType::String:
    case FieldType::Bytes: kind = "a quoted string"; break;
    default: break;
  }
  return text(kind, " for ", Quoted{field.name});
}

}  // namespace

const FieldSpec* FieldEncoder::find(const FieldSpec* message, std::string_view name, bool isJson) {
  for (; message != nullptr && message->name != nullptr; ++message) {
    if (spells(name, message->name, isJson)) return message;
  }
  return nullptr;
}

void FieldEncoder::writeVarint(std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) out_ += static_cast<char>(value | 0x80);
  out_ += static_cast<char>(value);
}

void FieldEncoder::writeScalar(const FieldSpec& field, WireType type, std::uint64_t bits) {
  writeVarint(std::uint64_t{field.number} << 3 | static_cast<unsigned>(type));
  if (type != WireType::Fixed32 && type != WireType::Fixed64) return writeVarint(bits);
  for (int i = type == WireType::Fixed32 ? 4 : 8; i > 0; --i, bits >>= 8) out_ += static_cast<char>(bits);
}

std::size_t FieldEncoder::open(const FieldSpec& field) {
  writeScalar(field, WireType::Delimited, 0);
  return out_.size();
}

// `open` leaves one byte for the length. The few payloads that need more are moved up.
void FieldEncoder::close(std::size_t payloadStart) {
  std::size_t length = out_.size() - payloadStart;
  if (length >= 0x80) out_.insert(payloadStart, static_cast<std::size_t>(std::bit_width(length) - 1) / 7, '\0');
  char* at = &out_[payloadStart - 1];
  for (; length >= 0x80; length >>= 7) *at++ = static_cast<char>(length | 0x80);
  *at = static_cast<char>(length);
}

void FieldEncoder::writeMarker(const FieldSpec& field) { writeScalar(field, WireType::Varint, 1); }

void FieldEncoder::readWord(const FieldSpec* field) {
  if (field != nullptr && (holdsMessage(*field) || holdsString(*field))) failValue(*field);
  const char* where = scanner_.position();
  const bool isNegative = scanner_.accept('-');
  const std::string_view word = scanner_.word();
  if (field == nullptr) {
    if (word.empty()) scanner_.failExpected("a value");
    return;
  }
  if (word.empty()) failValue(*field);
  writeWord(*field, isNegative, word, where);
}

void FieldEncoder::writeWord(const FieldSpec& field, bool isNegative, std::string_view word, const char* where) {
  if (field.type != FieldType::Float && field.type != FieldType::Double) {
    if (const auto bits = integerBits(field, isNegative, word)) return writeScalar(field, WireType::Varint, *bits);
  } else if (const auto magnitude = parseReal(word)) {
    const double value = isNegative ? -*magnitude : *magnitude;
    if (field.type == FieldType::Double) {
      return writeScalar(field, WireType::Fixed64, std::bit_cast<std::uint64_t>(value));
    }
    return writeScalar(field, WireType::Fixed32, std::bit_cast<std::uint32_t>(static_cast<float>(value)));
  }
  const std::string found = text(isNegative ? "-" : "", word.substr(0, 40));
  scanner_.failAt(where, {"expected ", describeValue(field), ", but found ", Quoted{found}});
}

void FieldEncoder::failValue(const FieldSpec& field) const { scanner_.failExpected(describeValue(field)); }

}  // namespace shapewright
