#include "base/text.hpp"

#include <algorithm>

namespace shapewright {

void appendText(std::string& out, std::string_view text) { out += text; }

void appendText(std::string& out, std::int64_t number) {
  if (number < 0) out += '-';
  const auto first = static_cast<std::ptrdiff_t>(out.size());
  auto rest = number < 0 ? 0 - static_cast<std::uint64_t>(number) : static_cast<std::uint64_t>(number);
  do {
    out += static_cast<char>('0' + rest % 10);
    rest /= 10;
  } while (rest != 0);
  std::reverse(out.begin() + first, out.end());
}

void appendText(std::string& out, const Quoted& quoted) {
  constexpr std::string_view kHex = "0123456789abcdef";
  out += '"';
  for (const char c : quoted.name) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < 0x20 || byte == 0x7f) {
      out += "\\x";
      out += kHex[byte >> 4];
      out += kHex[byte & 15];
      continue;
    }
    if (c == '"' || c == '\\') out += '\\';
    out += c;
  }
  out += '"';
}

void TextPart::appendLiteral(std::string& out, const void* text) { out += static_cast<const char*>(text); }

std::string joinText(std::initializer_list<TextPart> parts) {
  std::string out;
  for (const TextPart& part : parts) part.appendTo(out);
  return out;
}

bool isText(std::string_view bytes) {
  return std::ranges::none_of(bytes, [](unsigned char c) { return c < ' ' && (c < '\t' || c > '\r'); });
}

}  // namespace shapewright
