#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "wire/protobuf_reader.hpp"
#include "wire/protobuf_schema.hpp"
#include "wire/text_scanner.hpp"

namespace shapewright {

/// The half of a translation to the wire format that protobuf text and JSON share: it turns scalars into bytes, and
/// writes nested messages in place, in one buffer.
class FieldEncoder {
 public:
  explicit FieldEncoder(const std::string& text) : scanner_(text) {}

 protected:
  /// The field called `name`, or null. JSON may also spell it in lowerCamelCase.
  static const FieldSpec* find(const FieldSpec* message, std::string_view name, bool isJson);
  static bool holdsMessage(const FieldSpec& field) { return field.fields != nullptr; }
  static bool holdsString(const FieldSpec& field) {
    return field.type == FieldType::String || field.type == FieldType::Bytes;
  }

  /// Starts a delimited field, whose payload is then appended to `out_`. `close` takes the result.
  std::size_t open(const FieldSpec& field);
  void close(std::size_t payloadStart);
  void writeMarker(const FieldSpec& field);

  /// Reads a number, a Boolean or an enum name from the scanner. A null `field` drops it.
  void readWord(const FieldSpec* field);
  /// Writes the same from its text, which stands at `where`.
  void writeWord(const FieldSpec& field, bool isNegative, std::string_view word, const char* where);
  /// Refuses the value at the cursor as being of the wrong kind.
  [[noreturn]] void failValue(const FieldSpec& field) const;

  TextScanner scanner_;
  std::string out_;

 private:
  void writeVarint(std::uint64_t value);
  void writeScalar(const FieldSpec& field, WireType type, std::uint64_t bits);
};

}  // namespace shapewright
