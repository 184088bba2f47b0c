#include "wire/text_scanner.hpp"

#include <cstdint>

#include "base/limits.hpp"

namespace shapewright {
namespace {

bool isIdentifierPart(char c) {
  return static_cast<unsigned>((c | 0x20) - 'a') < 26 || static_cast<unsigned>(c - '0') < 10 || c == '_';
}

bool continuesCharacter(char c) { return (c & 0xC0) == 0x80; }

/// Reads up to `most` digits and moves `at` past them.
std::uint32_t readDigits(const char*& at, unsigned base, int most) {
  std::uint32_t value = 0;
  for (; most > 0 && digitValue(*at) < base; --most) value = value * base + digitValue(*at++);
  return value;
}

void appendUtf8(std::string& out, std::uint32_t code) {
  const int trailing = (code >= 0x80 ? 1 : 0) + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
  const std::uint32_t lead = trailing == 0 ? 0 : 0xFF80U >> trailing;
  out += static_cast<char>(lead | code >> (6 * trailing));
  for (int i = trailing - 1; i >= 0; --i) out += static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
}

}  // namespace

TextScanner::TextScanner(const std::string& text)
    : begin_(text.c_str() + (text.starts_with("\xEF\xBB\xBF") ? 3 : 0)),
      cursor_(begin_),
      end_(text.c_str() + text.size()) {
  skipSpace();
}

void TextScanner::skipSpace() {
  const char* at = cursor_;
  while (true) {
    while (*at == ' ' || (*at >= '\t' && *at <= '\r')) ++at;
    if (*at != '#') break;
    while (at != end_ && *at != '\n' && *at != '\r') ++at;
  }
  cursor_ = at;
}

void TextScanner::expect(char punctuation) {
  if (!accept(punctuation)) failExpected(Quoted{{&punctuation, 1}});
}

std::string_view TextScanner::takeUpTo(const char* end) {
  const std::string_view token(cursor_, end);
  cursor_ = end;
  skipSpace();
  return token;
}

std::string_view TextScanner::identifier() {
  const char* at = cursor_;
  while (isIdentifierPart(*at)) ++at;
  return takeUpTo(at);
}

std::string_view TextScanner::word() {
  const char* at = cursor_;
  const auto isExponentSign = [&] { return (*at == '-' || *at == '+') && at != cursor_ && (at[-1] | 0x20) == 'e'; };
  while (isIdentifierPart(*at) || *at == '.' || isExponentSign()) ++at;
  return takeUpTo(at);
}

void TextScanner::appendQuoted(std::string& out) {
  const char quote = peek();
  const char* at = cursor_ + 1;
  while (*at != quote) {
    if (*at == '\\') {
      at = appendEscape(at, out);
      continue;
    }
    const char* plain = at;
    while (*at != quote && *at != '\\' && *at != '\n' && at != end_) ++at;
    if (at == plain) failAt(cursor_, {"this string has no closing quote"});
    out.append(plain, static_cast<std::size_t>(at - plain));
  }
  takeUpTo(at + 1);
}

const char* TextScanner::appendEscape(const char* backslash, std::string& out) const {
  const char kind = backslash[1];
  const char* at = backslash + 1;
  if (digitValue(kind) < 8) {
    out += static_cast<char>(readDigits(at, 8, 3));
    return at;
  }
  ++at;
  constexpr std::string_view kNames = "abfnrtv?\\'\"/";
  if (const std::size_t index = kNames.find(kind); index != std::string_view::npos) {
    out += "\a\b\f\n\r\t\v?\\'\"/"[index];
    return at;
  }
  if ((kind == 'x' || kind == 'X') && digitValue(*at) < 16) {
    out += static_cast<char>(readDigits(at, 16, 2));
    return at;
  }
  if (kind != 'u' && kind != 'U') failAt(backslash, {"unknown escape sequence"});

  const int digits = kind == 'u' ? 4 : 8;
  std::uint32_t code = readDigits(at, 16, digits);
  if (at != backslash + 2 + digits || code > 0x10FFFF) failAt(backslash, {"malformed Unicode escape"});
  if (code >> 10 == 0xD800 >> 10 && at[0] == '\\' && at[1] == 'u') {
    const char* next = at + 2;
    const std::uint32_t low = readDigits(next, 16, 4);
    if (low >> 10 == 0xDC00 >> 10) {
      code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
      at = next;
    }
  }
  appendUtf8(out, code);
  return at;
}

void TextScanner::descend() {
  if (++depth_ <= limits::kNesting) return;
  failAt(cursor_, {"brackets are nested more than ", limits::kNesting, " deep"}, ErrorCode::LimitExceeded);
}

void TextScanner::failExpected(TextPart wanted) const {
  if (atEnd()) failAt(cursor_, {"expected ", wanted, ", but the text ends"});
  constexpr std::ptrdiff_t kLongestExcerpt = 40;
  const char* at = cursor_ + 1;
  while (continuesCharacter(*at) || (isIdentifierPart(peek()) && isIdentifierPart(*at))) {
    if (++at - cursor_ == kLongestExcerpt) break;
  }
  failAt(cursor_, {"expected ", wanted, ", but found ", Quoted{{cursor_, at}}});
}

void TextScanner::failAt(const char* where, std::initializer_list<TextPart> fact, ErrorCode code) const {
  std::int64_t line = 1;
  std::int64_t column = 1;
  for (const char* at = begin_; at != where; ++at) {
    if (*at == '\n' || (*at == '\r' && at[1] != '\n')) {
      ++line;
      column = 1;
    } else if (!continuesCharacter(*at)) {
      ++column;
    }
  }
  fail(code, "line ", line, ", column ", column, ": ", joinText(fact));
}

}  // namespace shapewright
