#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/error.hpp"

namespace shapewright {

/// The tokens that protobuf text and JSON share. The cursor always stands on a token: white space and `#` comments
/// are passed over after each one.
class TextScanner {
 public:
  /// `text` must outlive the scanner. A byte order mark is passed over.
  explicit TextScanner(const std::string& text);

  /// The first character of the next token, or NUL at the end.
  char peek() const { return *cursor_; }
  bool atEnd() const { return cursor_ == end_; }
  bool atQuote() const { return peek() == '"' || peek() == '\''; }
  const char* position() const { return cursor_; }

  bool accept(char punctuation) {
    if (peek() != punctuation) return false;
    ++cursor_;
    skipSpace();
    return true;
  }
  void expect(char punctuation);

  /// A run of letters, digits and underscores. Empty if there is none.
  std::string_view identifier();
  /// An identifier or an unsigned number. Empty if there is none.
  std::string_view word();
  /// Appends a quoted string with its escapes undone.
  void appendQuoted(std::string& out);

  /// Counts an opening bracket against `limits::kNesting`.
  void descend();
  void ascend() { --depth_; }

  /// Says what should stand at the cursor, and what does.
  [[noreturn]] void failExpected(TextPart wanted) const;
  [[noreturn]] void failAt(const char* where, std::initializer_list<TextPart> fact,
                           ErrorCode code = ErrorCode::MalformedModel) const;

 private:
  void skipSpace();
  std::string_view takeUpTo(const char* end);
  const char* appendEscape(const char* backslash, std::string& out) const;

  const char* begin_;
  const char* cursor_;
  const char* end_;
  std::size_t depth_ = 0;
};

/// The value of a digit in any base up to 16, or 16 for another character.
constexpr unsigned digitValue(char c) {
  if (c >= '0' && c <= '9') return static_cast<unsigned>(c - '0');
  const auto letter = static_cast<unsigned>((c | 0x20) - 'a');
  return letter < 6 ? letter + 10 : 16;
}

}  // namespace shapewright
