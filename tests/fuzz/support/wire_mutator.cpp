// Mutates one field of a protobuf message and mends the lengths around it. Plain byte changes mostly break a length,
// and then never get past the reader.
#include <random>

#include "support/target.hpp"
#include "wire/protobuf_writer.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t capacity);

namespace shapewright::fuzz {
namespace {

struct Field {
  std::uint32_t number;
  WireType type;
  std::string encoded;
  std::string payload;
};
using Fields = std::vector<Field>;

/// Empty if this is not a message.
Fields fieldsOf(const std::string& message) {
  MemorySource source(message);
  Fields fields;
  const bool isMessage = accepts([&] {
    std::size_t begin = 0;
    for (ProtobufReader reader(source); reader.next(); begin = reader.position()) {
      fields.emplace_back(reader.field(), reader.wireType(), message.substr(begin, reader.position() - begin));
      if (reader.wireType() == WireType::Delimited) fields.back().payload = reader.bytes();
    }
  });
  return isMessage ? fields : Fields();
}

class Mutator {
 public:
  explicit Mutator(unsigned seed) : random_(seed) {}

  std::string mutate(const std::string& message) {
    Fields fields = fieldsOf(message);
    if (fields.empty() || below(40) == 0) return mutateBytes(message);
    Field& field = pick(fields);
    switch (below(24)) {
      case 0: field.encoded.clear(); break;
      case 1: field.encoded += pick(fields).encoded; break;
      case 2: std::swap(field, pick(fields)); break;
      case 3: field.encoded += ProtobufWriter().integer(1 + below(10), awkwardInteger()).encoded(); break;
      case 4: field.encoded = ProtobufWriter().bytes(field.number, pick(fields).payload).encoded(); break;
      default: field.encoded = mutateValue(field);
    }
    std::string mutated;
    for (const Field& each : fields) mutated += each.encoded;
    return mutated;
  }

 private:
  std::uint32_t below(std::size_t limit) { return static_cast<std::uint32_t>(random_() % limit); }

  /// The longer of two, since that is where the nodes are.
  Field& pick(Fields& fields) {
    Field& first = fields[below(fields.size())];
    Field& second = fields[below(fields.size())];
    return first.encoded.size() >= second.encoded.size() ? first : second;
  }

  std::int64_t awkwardInteger() {
    if (below(2) == 0) return std::int64_t{below(12)} - 3;
    constexpr int kPowers[] = {6, 8, 16, 31, 32, 53, 60, 62, 63, 63};
    const std::uint64_t near = (std::uint64_t{1} << kPowers[below(std::size(kPowers))]) + below(3) - 1;
    return static_cast<std::int64_t>(below(4) == 0 ? -near : near);
  }

  std::string mutateValue(const Field& field) {
    if (field.type == WireType::Varint) return ProtobufWriter().integer(field.number, awkwardInteger()).encoded();
    if (field.type != WireType::Delimited) return mutateBytes(field.encoded);
    std::string payload = field.payload;
    if (!payload.empty() && payload.size() % 4 == 0 && fieldsOf(payload).empty() && below(4) != 0) {
      // These may be the elements of a tensor.
      const std::size_t width = payload.size() % 8 == 0 && below(3) != 0 ? 8 : 4;
      const std::int64_t element = awkwardInteger();
      payload.replace(below(payload.size() / width) * width, width, reinterpret_cast<const char*>(&element), width);
    } else {
      payload = mutate(payload);
    }
    return ProtobufWriter().bytes(field.number, payload).encoded();
  }

  static std::string mutateBytes(std::string bytes) {
    const std::size_t size = bytes.size();
    bytes.resize(size + 32);
    bytes.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(bytes.data()), size, bytes.size()));
    return bytes;
  }

  std::minstd_rand random_;
};

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t capacity,
                                               unsigned seed) {
  return Mutator(seed).mutate(std::string(asText(data, size))).copy(reinterpret_cast<char*>(data), capacity);
}

}  // namespace shapewright::fuzz
