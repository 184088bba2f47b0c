// The protobuf text format: https://protobuf.dev/reference/protobuf/textformat-spec/

#include "wire/field_encoder.hpp"

namespace shapewright {
namespace {

/// A null `message` or `field` is one that the schema does not list: it is parsed and dropped.
class TextTranslator : FieldEncoder {
 public:
  using FieldEncoder::FieldEncoder;

  std::string translate(const FieldSpec* message) && {
    while (!scanner_.atEnd()) readField(message, "a field name");
    return std::move(out_);
  }

 private:
  bool atMessage() const { return scanner_.peek() == '{' || scanner_.peek() == '<'; }

  const FieldSpec* readName(const FieldSpec* message, const char* wanted) {
    // An extension, or the type URL of an Any.
    if (scanner_.accept('[')) {
      do {
        if (scanner_.word().empty()) scanner_.failExpected("the name of an extension");
      } while (scanner_.accept('/') || scanner_.accept('-') || scanner_.peek() == '.');
      scanner_.expect(']');
      return nullptr;
    }
    const std::string_view name = scanner_.identifier();
    if (name.empty()) scanner_.failExpected(wanted);
    return find(message, name, false);
  }

  void readField(const FieldSpec* message, const char* wanted) {
    const FieldSpec* field = readName(message, wanted);
    if (field != nullptr && field->type == FieldType::Marker) {
      writeMarker(*field);
      field = nullptr;
    }
    const bool hasColon = scanner_.accept(':');
    if (!scanner_.accept('[')) {
      readValue(field, hasColon);
    } else if (!scanner_.accept(']')) {
      do readValue(field, hasColon);
      while (scanner_.accept(','));
      scanner_.expect(']');
    }
    if (!scanner_.accept(',')) scanner_.accept(';');
  }

  void readValue(const FieldSpec* field, bool hasColon) {
    if (atMessage()) return readMessage(field);
    if (!hasColon) scanner_.failExpected(field != nullptr && holdsMessage(*field) ? R"("{")" : R"(":")");
    if (!scanner_.atQuote()) return readWord(field);

    if (field != nullptr && !holdsString(*field)) failValue(*field);
    const std::size_t start = field != nullptr ? open(*field) : out_.size();
    while (scanner_.atQuote()) scanner_.appendQuoted(out_);
    if (field != nullptr) return close(start);
    out_.resize(start);
  }

  void readMessage(const FieldSpec* field) {
    if (field != nullptr && !holdsMessage(*field)) failValue(*field);
    scanner_.descend();
    const bool hasBraces = scanner_.peek() == '{';
    scanner_.accept(scanner_.peek());
    const std::size_t start = field != nullptr ? open(*field) : 0;
    while (!scanner_.accept(hasBraces ? '}' : '>')) {
      readField(field != nullptr ? field->fields : nullptr,
                hasBraces ? R"(a field name or "}")" : R"(a field name or ">")");
    }
    if (field != nullptr) close(start);
    scanner_.ascend();
  }
};

}  // namespace

std::string protobufTextToWire(const std::string& text, const FieldSpec* message) {
  return TextTranslator(text).translate(message);
}

}  // namespace shapewright
