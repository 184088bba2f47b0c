#include "json.hpp"

#include <algorithm>

#include "shape/parse_shape.hpp"

namespace shapewright::bindings {

void appendText(std::string& out, const JsonString& json) {
  if (!json.value) {
    out += "null";
    return;
  }
  constexpr std::string_view kHex = "0123456789abcdef";
  const auto needsEscape = [](char c) { return static_cast<unsigned char>(c) < 0x20 || c == '"' || c == '\\'; };
  out += '"';
  for (std::string_view rest = *json.value; !rest.empty();) {
    const auto plain = static_cast<std::size_t>(std::ranges::find_if(rest, needsEscape) - rest.begin());
    out += rest.substr(0, plain);
    if (plain == rest.size()) break;
    out += text("\\u00", kHex[rest[plain] >> 4], kHex[rest[plain] & 15]);
    rest.remove_prefix(plain + 1);
  }
  out += '"';
}

void appendText(std::string& out, JsonDim json) {
  if (json.dim.isConstant())
    return shapewright::appendText(out, boundsOf(json.dim).low < 0 ? json.dim : checkedGivenSize(json.dim));
  if (isPrintable(json.dim)) return appendText(out, JsonString{text(json.dim)});
  out += "null";
}

void appendText(std::string& out, const JsonShape& json) {
  out += json.shape.hasRank()
             ? jsonArray(json.shape.dims(), [](std::string& to, Dim dim) { appendText(to, JsonDim{dim}); })
             : "null";
}

std::string jsonStrings(const std::vector<std::string_view>& texts) {
  return jsonArray(texts, [](std::string& out, std::string_view item) { appendText(out, JsonString{item}); });
}

std::string jsonSymbols(std::span<const Expr* const> symbols) {
  return jsonArray(symbols, [](std::string& out, const Expr* symbol) { appendText(out, JsonString{symbol->name}); });
}

std::string jsonDiagnostics(const std::vector<Diagnostic>& diagnostics) {
  return jsonArray(diagnostics, [](std::string& out, const Diagnostic& diagnostic) {
    out += text(R"({"severity":")", diagnostic.severity == Severity::Error ? "error" : "warning", R"(","code":")",
                nameOf(diagnostic.code), R"(","node":)", JsonString{diagnostic.node}, R"(,"message":)",
                JsonString{diagnostic.message}, '}');
  });
}

}  // namespace shapewright::bindings
