#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

namespace shapewright {

void appendText(std::string& out, std::string_view text);
void appendText(std::string& out, std::int64_t number);

/// A borrowed piece of a message. It stands in for `std::format`, which costs 280 kB of wasm.
/// A type becomes printable by declaring `appendText(std::string&, const T&)` in its namespace.
class TextPart {
 public:
  TextPart(const char* text) : object_(text), append_(&appendLiteral) {}

  template <class T>
    requires(!std::convertible_to<const T&, const char*>)
  TextPart(const T& object) : object_(&object), append_(&appendObject<T>) {}

  void appendTo(std::string& out) const { append_(out, object_); }

 private:
  static void appendLiteral(std::string& out, const void* text);

  template <class T>
  static void append(std::string& out, const T& value) {
    if constexpr (std::same_as<T, char>) {
      out += value;
    } else if constexpr (std::integral<T>) {
      appendText(out, static_cast<std::int64_t>(value));
    } else if constexpr (requires { appendText(out, value); }) {
      appendText(out, value);
    } else {
      const char* separator = "";
      out += '[';
      for (const auto& item : value) {
        out += separator;
        append(out, item);
        separator = ", ";
      }
      out += ']';
    }
  }

  template <class T>
  static void appendObject(std::string& out, const void* object) {
    append(out, *static_cast<const T*>(object));
  }

  const void* object_;
  void (*append_)(std::string&, const void*);
};

std::string joinText(std::initializer_list<TextPart> parts);

/// Prints strings, integers, printable types and lists of them (as "[1, 2]") one after another.
template <class... Parts>
std::string text(const Parts&... parts) {
  return joinText({TextPart(parts)...});
}

/// Prints a name that came from a model or a user: in double quotes, with control characters escaped.
struct Quoted {
  std::string_view name;
};
void appendText(std::string& out, const Quoted& quoted);

/// Whether the bytes hold no control character but white space.
bool isText(std::string_view bytes);

}  // namespace shapewright
