#include "wire/flatbuffer.hpp"

#include <catch2/catch_test_macros.hpp>
#include <random>

#include "base/error.hpp"
#include "wire/flexbuffer.hpp"

using namespace shapewright;

namespace {

std::string fromHex(std::string_view hex) {
  std::string bytes;
  for (std::size_t i = 0; i < hex.size(); i += 2) {
    bytes += static_cast<char>(std::stoi(std::string(hex.substr(i, 2)), nullptr, 16));
  }
  return bytes;
}

// Written by the flatbuffers package: { 0: int8 -3, 2: "name", 3: [1, -2, 30], 4: [{ 0: 5 }, { 0: 6 }], 5: { 0: 6 },
// 6: int64 5000000000 }, with the identifier "TEST".
std::string sampleTable() {
  return fromHex(
      "1c00000054455354000012002400230000001c0018001400100004001200000000f2052a01000000000000002800000010000000"
      "3800000044000000000000fd02000000200000000c000000000006000a0004000600000006000000000006000800040006000000"
      "050000000300000001000000feffffff1e000000040000006e616d6500000000");
}

// Likewise: { a: -3, ab: 70000, f: 2.5, s: "x", t: true }.
std::string sampleMap() {
  return fromHex(
      "6100616200660073000178007400050f0e0c0b07050000000100000005000000fdffffff70110100000020402200000001000000"
      "04060e1468192601");
}

/// Reads every field of the sample. Returns the code of the refusal, if there is one.
std::optional<ErrorCode> walk(std::string bytes) {
  MemorySource source(std::move(bytes));
  try {
    FlatBuffer file(source);
    const FlatTable root = file.root();
    std::string seen = text(root.scalar<std::int8_t>(0), root.string(2), root.scalar<std::int64_t>(6));
    const FlatInts ints = root.ints(3);
    for (std::size_t i = 0; i < ints.size(); ++i) seen += text(ints[i]);
    const FlatTables tables = root.tables(4);
    for (std::size_t i = 0; i < tables.size(); ++i) seen += text(tables[i].scalar<std::int32_t>(0));
    seen += text(root.table(5).scalar<std::int32_t>(0));
  } catch (const Error& error) {
    return error.code;
  }
  return std::nullopt;
}

/// The sample, in a file of 5 GB whose string claims to fill most of it.
struct HugeSource final : ByteSource {
  HugeSource() : ByteSource(5'000'000'000) { head.replace(head.find("name") - 4, 4, "\xf0\xff\xff\xff"); }
  void read(std::uint64_t offset, std::span<char> out) override {
    bytesRead += out.size();
    for (char& byte : out) byte = offset < head.size() ? head[offset++] : '\0';
  }
  std::string head = sampleTable();
  std::uint64_t bytesRead = 0;
};

}  // namespace

TEST_CASE("a flatbuffer's fields read back, and absent ones give their defaults") {
  MemorySource source(sampleTable());
  CHECK(FlatBuffer::hasIdentifier(source, "TEST"));
  CHECK_FALSE(FlatBuffer::hasIdentifier(source, "TFL3"));

  FlatBuffer file(source);
  const FlatTable root = file.root();
  CHECK(root.scalar<std::int8_t>(0) == -3);
  CHECK(root.string(2) == "name");
  REQUIRE(root.ints(3).size() == 3);
  CHECK(root.ints(3)[1] == -2);
  REQUIRE(root.tables(4).size() == 2);
  CHECK(root.tables(4)[0].scalar<std::int32_t>(0) == 5);
  CHECK(root.table(5).scalar<std::int32_t>(0) == 6);
  CHECK(root.scalar<std::int64_t>(6) == 5'000'000'000);

  for (const unsigned absent : {1U, 7U, 4000U}) {
    CHECK(root.scalar<std::int32_t>(absent, 9) == 9);
    CHECK(root.ints(absent).empty());
    CHECK(root.table(absent).string(0).empty());
  }
}

TEST_CASE("a flatbuffer that is cut short is refused") {
  const std::string whole = sampleTable();
  for (std::size_t length = 0; length < whole.find("name") + 4; ++length) {
    CHECK(walk(whole.substr(0, length)) == ErrorCode::MalformedModel);
  }
}

TEST_CASE("a damaged flatbuffer is read or refused, within its bounds") {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the test must be repeatable
  for (int round = 0; round < 3000; ++round) {
    std::string bytes = sampleTable();
    for (int i = 0; i <= round % 3; ++i) bytes[random() % bytes.size()] = static_cast<char>(random());
    CHECK(walk(bytes).value_or(ErrorCode::MalformedModel) == ErrorCode::MalformedModel);
  }
}

TEST_CASE("a vector is located without being read, past 4 GB too") {
  HugeSource source;
  FlatBuffer file(source);
  CHECK(file.root().vectorRange(2).end() > UINT32_MAX);
  CHECK_THROWS_AS(file.root().vectorRange(2, 4), Error);
  CHECK_THROWS_AS(file.root().string(2), Error);
  CHECK(source.bytesRead < 10'000);
}

TEST_CASE("reading one vector over and over is stopped") {
  MemorySource source(sampleTable());
  FlatBuffer file(source);
  const FlatTable root = file.root();
  const auto readRepeatedly = [&] {
    for (int i = 0; i < 1'000'000; ++i) root.ints(3);
  };
  CHECK_THROWS_AS(readRepeatedly(), Error);
}

TEST_CASE("a FlexBuffer map gives its numbers by key") {
  const std::string map = sampleMap();
  CHECK(flexMapInteger(map, "a") == -3);
  CHECK(flexMapInteger(map, "ab") == 70000);
  CHECK(flexMapInteger(map, "f") == 2);
  CHECK(flexMapInteger(map, "t") == 1);
  CHECK(flexMapInteger(map, "s") == std::nullopt);
  CHECK(flexMapInteger(map, "abc") == std::nullopt);
}

TEST_CASE("bytes that are not a FlexBuffer map give no number") {
  CHECK(flexMapInteger("", "a") == std::nullopt);
  for (std::size_t at = 0; at < sampleMap().size(); ++at) {
    for (const char damage : {'\0', '\x08', '\x27', '\xff'}) {
      std::string map = sampleMap();
      map[at] = damage;
      CHECK(flexMapInteger(map, "missing") == std::nullopt);
    }
  }
}

TEST_CASE("a FlexBuffer vector gives its strings by position") {
  const std::string vector = fromHex("0345726600026162000209051414042801");
  CHECK(flexVectorString(vector, 0) == "Erf");
  CHECK(flexVectorString(vector, 1) == "ab");
  CHECK(flexVectorString(vector, 2) == std::nullopt);
  CHECK(flexVectorString(sampleMap(), 3) == std::nullopt);
  CHECK(flexVectorString(vector.substr(1), 0) == std::nullopt);
}
