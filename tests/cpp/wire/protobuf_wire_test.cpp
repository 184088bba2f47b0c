#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <vector>

#include "base/error.hpp"
#include "wire/protobuf_reader.hpp"
#include "wire/protobuf_writer.hpp"

using namespace shapewright;
using namespace std::string_literals;

namespace {

/// A file made of a head, a gap of zeros and a tail, which counts what is read from it.
struct SparseSource final : ByteSource {
  SparseSource(std::string first, std::uint64_t gap, std::string last)
      : ByteSource(first.size() + gap + last.size()), head(std::move(first)), tail(std::move(last)) {}
  void read(std::uint64_t offset, std::span<char> out) override {
    bytesRead += out.size();
    const std::uint64_t tailOffset = size() - tail.size();
    for (char& byte : out) {
      byte = offset < head.size() ? head[offset] : offset >= tailOffset ? tail[offset - tailOffset] : '\0';
      ++offset;
    }
  }
  std::string head;
  std::string tail;
  std::uint64_t bytesRead = 0;
};

template <class Read>
std::optional<ErrorCode> refusal(const std::string& bytes, Read read) {
  MemorySource source(bytes);
  try {
    for (ProtobufReader reader(source); reader.next();) read(reader);
  } catch (const Error& error) {
    return error.code;
  }
  return std::nullopt;
}

}  // namespace

TEST_CASE("the protobuf reader reads each wire type") {
  MemorySource source("\x08\x96\x01\x12\x02hi\x1a\x02\x08\x05\x25\0\0\xc0\x3f\x29\0\0\0\0\0\0\x04\xc0\x80\x01\x01"s);
  ProtobufReader reader(source);
  CHECK((reader.next() && reader.field() == 1 && reader.int64() == 150));
  CHECK((reader.next() && reader.bytes() == "hi" && reader.range().offset == 5));
  REQUIRE(reader.next());
  ProtobufReader nested = reader.message();
  CHECK((nested.next() && nested.int32() == 5 && nested.position() == 11 && !nested.next()));
  CHECK((reader.next() && reader.float32() == 1.5F));
  CHECK((reader.next() && reader.float64() == -2.5));
  CHECK((reader.next() && reader.field() == 16 && reader.boolean()));
  CHECK_FALSE(reader.next());
}

TEST_CASE("packed and unpacked repeated fields read alike, and groups are passed over") {
  MemorySource source("\x08\x01\x13\x1b\x08\x09\x1c\x14\x0a\x03\x02\xac\x02\x0a\0"s);
  std::vector<std::int64_t> numbers;
  for (ProtobufReader reader(source); reader.next();) reader.appendIntegers(numbers);
  CHECK(numbers == std::vector<std::int64_t>{1, 2, 300});
}

TEST_CASE("damaged protobuf is refused") {
  const std::string bytes = GENERATE(
      "\x08"s, "\x08\x80"s, "\0\0"s, "\x02\0"s, "\x0e\0"s, "\x0a\x02x"s, "\x0d\0\0\0"s, "\x0c"s, "\x0b"s, "\x0b\x14"s,
      "\x0a\x80\x80\x80\x80\x10"s, "\x0a" + std::string(9, '\xff') + "\x01", "\x08" + std::string(10, '\x80') + "\x01");
  CHECK(refusal(bytes, [](ProtobufReader&) {}) == ErrorCode::MalformedModel);
}

TEST_CASE("a field of another wire type is refused, and so are groups without end") {
  CHECK(refusal("\x08\x01", [](ProtobufReader& r) { r.bytes(); }) == ErrorCode::MalformedModel);
  CHECK(refusal("\x08\x01", [](ProtobufReader& r) { r.message(); }) == ErrorCode::MalformedModel);
  CHECK(refusal("\x0a\x01x", [](ProtobufReader& r) { r.int64(); }) == ErrorCode::MalformedModel);
  CHECK(refusal(std::string(1000, '\x0b'), [](ProtobufReader&) {}) == ErrorCode::LimitExceeded);
}

TEST_CASE("a field of 5 GB is skipped without being read") {
  const std::uint64_t gap = 5ULL << 30;
  SparseSource source(ProtobufWriter().header(9, gap).encoded(), gap, ProtobufWriter().bytes(8, "name").encoded());
  ProtobufReader reader(source);
  CHECK((reader.next() && reader.range().length == gap));
  CHECK((reader.next() && reader.bytes() == "name" && reader.range().offset == source.size() - 4));
  CHECK(source.bytesRead < 4096);
}

TEST_CASE("what the writer writes is read back across the source's chunks") {
  const auto numberAt = [](std::int64_t i) { return (i % 2 == 0 ? i : -i) * (std::int64_t{1} << (i % 50)); };
  const auto textAt = [](std::int64_t i) { return std::string(static_cast<std::size_t>(i % 200), 'a'); };
  ProtobufWriter file;
  for (std::int64_t i = 0; i < 2000; ++i)
    file.message(20, ProtobufWriter().integer(1, numberAt(i)).bytes(2, textAt(i)));
  SparseSource source(file.encoded(), 0, "");
  std::int64_t count = 0;
  for (ProtobufReader reader(source); reader.next(); ++count) {
    ProtobufReader item = reader.message();
    REQUIRE((item.next() && item.int64() == numberAt(count)));
    REQUIRE((item.next() && item.bytes() == textAt(count) && !item.next()));
  }
  CHECK(count == 2000);
}
