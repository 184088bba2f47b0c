#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace shapewright {

enum class FieldType : std::uint8_t {
  Integer,
  Bool,
  Enum,
  Float,
  Double,
  String,
  /// Base64 in JSON.
  Bytes,
  Message,
  /// A repeated message whose first two fields are the key and the value. An object in JSON.
  Map,
  /// Any value, written as the integer 1: only its presence matters.
  Marker,
};

/// One field of a message. A message is an array of these that ends with `{}`. A schema lists only the fields that
/// its reader wants; the others are checked for syntax and dropped.
struct FieldSpec {
  const char* name = nullptr;
  std::uint8_t number = 0;
  FieldType type = FieldType::Integer;
  /// The fields of a Message or Map.
  const FieldSpec* fields = nullptr;
  /// The number of an Enum's name.
  std::optional<int> (*enumValue)(std::string_view name) = nullptr;
};

/// These translate a message to the binary wire format, so that one reader serves all three spellings.
/// A syntax error is MALFORMED_MODEL, with its line and column.
std::string protobufTextToWire(const std::string& text, const FieldSpec* message);
std::string protobufJsonToWire(const std::string& json, const FieldSpec* message);

}  // namespace shapewright
