#pragma once

#include "base/text.hpp"
#include "graph/model.hpp"

// Results cross to JavaScript as one JSON string: an object made through embind costs 0.65 us a field.
// These are parts for `text`, which prints a list of them as a JSON array.
namespace shapewright::bindings {

/// A string, or null.
struct JsonString {
  std::optional<std::string_view> value;
};
void appendText(std::string& out, const JsonString& json);

/// A number, a formula, or null.
struct JsonDim {
  Dim dim;
};
void appendText(std::string& out, JsonDim json);

/// A list of dims, or null.
struct JsonShape {
  const Shape& shape;
};
void appendText(std::string& out, const JsonShape& json);

/// An array of what `append(out, item)` writes for each item.
template <class Items, class Append>
std::string jsonArray(const Items& items, const Append& append) {
  std::string out = "[";
  for (const auto& item : items) {
    if (out.size() > 1) out += ',';
    append(out, item);
  }
  return out += ']';
}

std::string jsonStrings(const std::vector<std::string_view>& texts);
std::string jsonSymbols(std::span<const Expr* const> symbols);
std::string jsonDiagnostics(const std::vector<Diagnostic>& diagnostics);

}  // namespace shapewright::bindings
