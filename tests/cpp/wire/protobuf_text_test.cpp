#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>

#include "base/error.hpp"
#include "wire/protobuf_schema.hpp"
#include "wire/protobuf_writer.hpp"
#include "wire/text_number.hpp"

using namespace shapewright;
using namespace std::string_literals;

namespace {

std::optional<int> colour(std::string_view name) { return name == "RED" ? std::optional(7) : std::nullopt; }

extern const FieldSpec kItem[];
const FieldSpec kEntry[] = {{"key", 1, FieldType::String}, {"value", 2, FieldType::Message, kItem}, {}};
const FieldSpec kItem[] = {{"id", 1},
                           {"long_name", 2, FieldType::String},
                           {"child", 3, FieldType::Message, kItem},
                           {"flag", 4, FieldType::Bool},
                           {"colour", 5, FieldType::Enum, nullptr, colour},
                           {"real", 6, FieldType::Float},
                           {"data", 7, FieldType::Bytes},
                           {"table", 8, FieldType::Map, kEntry},
                           {"mark", 99, FieldType::Marker},
                           {}};

ProtobufWriter item() { return {}; }
std::string fromText(const std::string& source) { return protobufTextToWire(source, kItem); }
std::string fromJson(const std::string& source) { return protobufJsonToWire(source, kItem); }

std::string refusal(std::string (*translate)(const std::string&), const std::string& source) {
  try {
    translate(source);
  } catch (const Error& error) {
    return text(nameOf(error.code), " ", error.message);
  }
  return "accepted";
}

std::string repeated(const std::string& piece, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += piece;
  return all;
}

}  // namespace

TEST_CASE("every spelling of a text message gives the same bytes") {
  const std::string source =
      GENERATE("child { id: 1 id: 26 } child { long_name: \"ab\" }", "child:{id:1,id:26};child:{long_name:'ab';},",
               "child < id: [1, 0x1A] > child < long_name: 'a' \"b\" >",
               "child: [{ id: 01 id: 032 }, < long_name: '\\141\\x62' >]",
               "child [{ id: [] id: [1] id: 26 }, { long_name: 'a' # one\n 'b' }] # two",
               "\xEF\xBB\xBF# first\r\nchild {\r\n\tid: 1\r\n\tid : 26\r\n}\r\nchild {\r\n long_name: \"ab\"\r\n}\r\n",
               "other: -inf child { id: 1 [a.b] { id: 5 } id: 26 x: ['}', 2e-3] } 12: A child { [a.com/b.C] <> "
               "long_name: 'ab' }");
  CAPTURE(source);
  CHECK(fromText(source) ==
        item().message(3, item().integer(1, 1).integer(1, 26)).message(3, item().bytes(2, "ab")).encoded());
}

TEST_CASE("text scalars are read as the specification says") {
  CHECK(fromText("id: - 5 id: -0x8000000000000000 id: 18446744073709551615") ==
        item().integer(1, -5).integer(1, INT64_MIN).integer(1, -1).encoded());
  CHECK(fromText("flag: [true, f, True, 0]") ==
        item().integer(4, 1).integer(4, 0).integer(4, 1).integer(4, 0).encoded());
  CHECK(fromText("colour: RED colour: 3 mark { a: 1 }") == item().integer(5, 7).integer(5, 3).integer(99, 1).encoded());
  CHECK(fromText("real: -.15e+1f real: -Inf") == "\x35\0\0\xC0\xBF\x35\0\0\x80\xFF"s);
  CHECK(fromText(R"(data: "\a\b\f\n\r\t\v\?\\\'\"\0\1234\xfFf#'")") ==
        item().bytes(7, "\a\b\f\n\r\t\v?\\'\"\0S4\377f#'"s).encoded());
  CHECK(fromText(R"(data: "\u00e9\u20AC\U0001F600\ud83d\ude00é")") == item().bytes(7, "é€😀😀é").encoded());
}

TEST_CASE("lengths are right on both sides of each varint boundary") {
  const std::string payload(GENERATE(0U, 125U, 126U, 127U, 128U, 16383U, 16384U, 2097152U), 'x');
  CHECK(fromText("child { data: '" + payload + "' } id: 1") ==
        item().message(3, item().bytes(7, payload)).integer(1, 1).encoded());
}

TEST_CASE("a text error gives its line and column") {
  const auto [source, expected] = GENERATE(table<std::string, std::string>({
      {"child {\n  id: 1\n", R"(line 3, column 1: expected a field name or "}", but the text ends)"},
      {"child {\r\n  id 1 }", R"(line 2, column 6: expected ":", but found "1")"},
      {"child < }", R"(line 1, column 9: expected a field name or ">", but found "}")"},
      {"data: 'é' }", R"(line 1, column 11: expected a field name, but found "}")"},
      {"id: 1.5", R"(line 1, column 5: expected a 64-bit integer for "id", but found "1.5")"},
      {"id: 08", R"(line 1, column 5: expected a 64-bit integer for "id", but found "08")"},
      {"id: 18446744073709551616",
       R"(line 1, column 5: expected a 64-bit integer for "id", but found "18446744073709551616")"},
      {"id { }", R"(line 1, column 4: expected a 64-bit integer for "id", but found "{")"},
      {"flag: 2", R"(line 1, column 7: expected true or false for "flag", but found "2")"},
      {"colour: BLUE", R"(line 1, column 9: expected a known name for "colour", but found "BLUE")"},
      {"long_name: abc", R"(line 1, column 12: expected a quoted string for "long_name", but found "abc")"},
      {"id: [1 2]", R"(line 1, column 8: expected "]", but found "2")"},
      {"other: }", R"(line 1, column 8: expected a value, but found "}")"},
      {"data: 'ab\n'", "line 1, column 7: this string has no closing quote"},
      {"data: 'a\\", "line 1, column 9: unknown escape sequence"},
      {"data: '\\u12'", "line 1, column 8: malformed Unicode escape"},
  }));
  CHECK(refusal(fromText, source) == "MALFORMED_MODEL " + expected);
}

TEST_CASE("nesting is limited, in known and unknown fields alike") {
  CHECK(refusal(fromText, repeated("child{", 100) + repeated("}", 100)) == "accepted");
  CHECK(refusal(fromText, repeated("child{", 101)).starts_with("LIMIT_EXCEEDED"));
  CHECK(refusal(fromText, repeated("x{", 100000)).starts_with("LIMIT_EXCEEDED"));
  CHECK(refusal(fromJson, "{\"x\":" + repeated("[", 100000)).starts_with("LIMIT_EXCEEDED"));
}

TEST_CASE("JSON follows the protobuf mapping") {
  CHECK(fromJson(R"({"id": [1, "-2"], "longName": "a\/\u00e9", "long_name": "", "flag": true, "child": null})") ==
        item().integer(1, 1).integer(1, -2).bytes(2, "a/é").bytes(2, "").integer(4, 1).encoded());
  CHECK(fromJson(R"({"colour": ["RED", 2], "x": {"id": [{}, "}", -1e5, false]}, "mark": {}})") ==
        item().integer(5, 7).integer(5, 2).integer(99, 1).encoded());
  CHECK(fromJson(R"({"data": ["U0FNRQ==", "-_8", [65, 66]]})") ==
        item().bytes(7, "SAME").bytes(7, "\xFB\xFF").bytes(7, "AB").encoded());
  CHECK(fromJson(R"({"id": [2.0, "-1e3"]})") == item().integer(1, 2).integer(1, -1000).encoded());
  CHECK(fromJson(R"({"real": [-1.5, "-Infinity"]})") == fromText("real: [-1.5, -inf]"));
  CHECK(fromJson("\xEF\xBB\xBF{\r\n\"table\": {\"a\": {\"id\": 1}, \"b\": {}}}\r\n") ==
        fromText("table { key: 'a' value { id: 1 } } table { key: 'b' value {} }"));
}

TEST_CASE("a JSON error gives its line and column") {
  const auto [source, expected] = GENERATE(table<std::string, std::string>({
      {"{\n\"id\": 1,\n}", R"(line 3, column 1: expected a name in double quotes, but found "}")"},
      {R"({"id": [1)", R"(line 1, column 10: expected "," or "]", but the text ends)"},
      {R"({"id": "x"})", R"(line 1, column 8: expected a 64-bit integer for "id", but found "x")"},
      {R"({"child": 1})", R"(line 1, column 11: expected a message for "child", but found "1")"},
      {R"({"data": "a b"})", R"(line 1, column 10: expected base64 for "data")"},
      {"{} {}", R"(line 1, column 4: expected nothing more, but found "{")"},
  }));
  CHECK(refusal(fromJson, source) == "MALFORMED_MODEL " + expected);
}

TEST_CASE("printed numbers read back exactly") {
  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed): the test must repeat
  for (int i = 0; i < 5000; ++i) {
    const double value = std::ldexp(static_cast<double>(random() >> 11), static_cast<int>(random() % 200) - 150);
    char printed[40];
    REQUIRE(std::snprintf(printed, sizeof printed, "%.17g", value) > 0);
    REQUIRE(parseReal(printed) == value);
    REQUIRE(std::snprintf(printed, sizeof printed, "%.9g", value) > 0);
    REQUIRE(static_cast<float>(*parseReal(printed)) == std::strtof(printed, nullptr));
  }
  CHECK(parseReal("1e999999999999999999999") == HUGE_VAL);
  CHECK(parseReal("0.000000000000000000000000000001e30") == 1);
  CHECK(parseReal("100000000000000000000000") == 1e23);
  for (const char* bad : {"", ".", "e5", "1e", "1.2.3", "1x", "f"}) CHECK_FALSE(parseReal(bad));
}
