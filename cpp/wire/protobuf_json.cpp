// Protobuf's JSON mapping: https://protobuf.dev/programming-guides/json/

#include "wire/field_encoder.hpp"
#include "wire/text_number.hpp"

namespace shapewright {
namespace {

/// The six bits of a character in the standard or the URL-safe alphabet, or -1.
int base64Value(char c) {
  if (c >= 'A' && c <= 'Z') return c - 'A';
  if (c >= 'a' && c <= 'z') return c - 'a' + 26;
  if (c >= '0' && c <= '9') return c - '0' + 52;
  if (c == '+' || c == '-') return 62;
  return c == '/' || c == '_' ? 63 : -1;
}

/// A null `field` is one that the schema does not list: it is parsed and dropped.
class JsonTranslator : FieldEncoder {
 public:
  using FieldEncoder::FieldEncoder;

  std::string translate(const FieldSpec* message) && {
    readObject(message, nullptr);
    if (!scanner_.atEnd()) scanner_.failExpected("nothing more");
    return std::move(out_);
  }

 private:
  /// The view lasts until the next string is read.
  std::string_view readString() {
    if (scanner_.peek() != '"') scanner_.failExpected("a name in double quotes");
    string_.clear();
    scanner_.appendQuoted(string_);
    return string_;
  }

  /// Reads the fields of `message`, or the entries of `map` if there is one.
  void readObject(const FieldSpec* message, const FieldSpec* map) {
    scanner_.descend();
    scanner_.expect('{');
    for (bool more = scanner_.peek() != '}'; more; more = scanner_.accept(',')) {
      const std::string_view key = readString();
      scanner_.expect(':');
      if (map == nullptr) {
        readValue(find(message, key, true));
        continue;
      }
      const std::size_t entry = open(*map);
      writeString(map->fields[0], key);
      readValue(&map->fields[1]);
      close(entry);
    }
    if (!scanner_.accept('}')) scanner_.failExpected(R"("," or "}")");
    scanner_.ascend();
  }

  void readArray(const FieldSpec* field) {
    scanner_.descend();
    scanner_.expect('[');
    if (field != nullptr && field->type == FieldType::Bytes && digitValue(scanner_.peek()) < 10) {
      readByteValues(*field);
    } else {
      for (bool more = scanner_.peek() != ']'; more; more = scanner_.accept(',')) readValue(field);
    }
    if (!scanner_.accept(']')) scanner_.failExpected(R"("," or "]")");
    scanner_.ascend();
  }

  // protobuf.js writes bytes as an array of numbers unless told otherwise.
  void readByteValues(const FieldSpec& field) {
    const std::size_t start = open(field);
    do {
      const char* where = scanner_.position();
      const auto byte = parseInteger(scanner_.word());
      if (!byte || *byte > 0xFF) scanner_.failAt(where, {"expected a byte"});
      out_ += static_cast<char>(*byte);
    } while (scanner_.accept(','));
    close(start);
  }

  void readValue(const FieldSpec* field) {
    if (field != nullptr && field->type == FieldType::Marker) {
      writeMarker(*field);
      field = nullptr;
    }
    switch (scanner_.peek()) {
      case '[': return readArray(field);
      case '{': return readMessage(field);
      case '"': return readQuoted(field);
      case 'n': return readNull();
      default: return readWord(field);
    }
  }

  void readNull() {
    const char* where = scanner_.position();
    if (scanner_.word() != "null") scanner_.failAt(where, {"expected a value"});
  }

  void readMessage(const FieldSpec* field) {
    if (field == nullptr || field->type == FieldType::Map) return readObject(nullptr, field);
    if (!holdsMessage(*field)) failValue(*field);
    const std::size_t start = open(*field);
    readObject(field->fields, nullptr);
    close(start);
  }

  void readQuoted(const FieldSpec* field) {
    if (field != nullptr && holdsMessage(*field)) failValue(*field);
    const char* where = scanner_.position();
    const std::string_view value = readString();
    if (field == nullptr) return;
    if (field->type == FieldType::String) return writeString(*field, value);
    if (field->type == FieldType::Bytes) return writeBase64(*field, value, where);
    const bool isNegative = value.starts_with('-');
    writeWord(*field, isNegative, value.substr(isNegative ? 1 : 0), where);
  }

  void writeString(const FieldSpec& field, std::string_view value) {
    const std::size_t start = open(field);
    out_ += value;
    close(start);
  }

  void writeBase64(const FieldSpec& field, std::string_view encoded, const char* where) {
    while (encoded.ends_with('=')) encoded.remove_suffix(1);
    const std::size_t start = open(field);
    unsigned bits = 0;
    int count = 0;
    for (const char c : encoded) {
      const int value = base64Value(c);
      if (value < 0) scanner_.failAt(where, {"expected base64 for ", Quoted{field.name}});
      bits = bits << 6 | static_cast<unsigned>(value);
      count += 6;
      if (count < 8) continue;
      count -= 8;
      out_ += static_cast<char>(bits >> count);
    }
    close(start);
  }

  std::string string_;
};

}  // namespace

std::string protobufJsonToWire(const std::string& json, const FieldSpec* message) {
  return JsonTranslator(json).translate(message);
}

}  // namespace shapewright
