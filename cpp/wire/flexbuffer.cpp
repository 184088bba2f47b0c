#include "wire/flexbuffer.hpp"

#include <bit>
#include <cstring>

namespace shapewright {
namespace {

// The upper six bits of a type byte. The lower two give the width of what an offset points at.
enum FlexType : std::uint64_t { kInt = 1, kUnsigned = 2, kFloat = 3, kString = 5, kMap = 9, kVector = 10, kBool = 26 };

/// A vector, or the values of a map. They follow their count, and precede one type byte each.
struct FlexItems {
  std::uint64_t position;
  std::uint64_t width;
  std::uint64_t count;

  std::uint64_t itemAt(std::uint64_t i) const { return position + i * width; }
  std::uint64_t typeAt(std::uint64_t i) const { return position + count * width + i; }
};

std::uint64_t widthOf(std::uint64_t typeByte) { return std::uint64_t{1} << (typeByte & 3); }

/// Reads outside the buffer give 0 and are remembered, so that a walk needs one check at its end.
struct FlexReader {
  std::uint64_t number(std::uint64_t position, std::uint64_t width) {
    std::uint64_t value = 0;
    isValid =
        isValid && width >= 1 && width <= sizeof value && position <= bytes.size() && width <= bytes.size() - position;
    if (isValid) std::memcpy(&value, &bytes[static_cast<std::size_t>(position)], static_cast<std::size_t>(width));
    return value;
  }
  /// Offsets point backwards.
  std::uint64_t follow(std::uint64_t position, std::uint64_t width) { return position - number(position, width); }

  /// The buffer ends with the root's offset, its type, and the width of the offset.
  FlexItems root(FlexType wanted) {
    const std::uint64_t end = bytes.size();
    const std::uint64_t offsetWidth = number(end - 1, 1);
    const std::uint64_t type = number(end - 2, 1);
    isValid = isValid && type >> 2 == wanted;
    const std::uint64_t position = follow(end - 2 - offsetWidth, offsetWidth);
    return {position, widthOf(type), number(position - widthOf(type), widthOf(type))};
  }

  bool holdsKey(std::uint64_t position, std::string_view key) {
    for (const char c : key) {
      if (number(position++, 1) != static_cast<unsigned char>(c)) return false;
    }
    return number(position, 1) == 0;
  }

  std::string_view bytes;
  bool isValid = true;
};

std::optional<std::int64_t> wholeNumber(std::uint64_t bits, std::uint64_t width, std::uint64_t type) {
  if (type == kUnsigned || type == kBool) return static_cast<std::int64_t>(bits);
  if (type == kInt) return static_cast<std::int64_t>(bits << (64 - 8 * width)) >> (64 - 8 * width);
  if (type != kFloat || width < sizeof(float)) return std::nullopt;
  const double real =
      width == sizeof(float) ? std::bit_cast<float>(static_cast<std::uint32_t>(bits)) : std::bit_cast<double>(bits);
  if (real > -0x1p53 && real < 0x1p53) return static_cast<std::int64_t>(real);
  return std::nullopt;
}

}  // namespace

// Before its count, a map has the offset of its keys and their width.
std::optional<std::int64_t> flexMapInteger(std::string_view buffer, std::string_view key) {
  FlexReader reader{buffer};
  const FlexItems values = reader.root(kMap);
  const std::uint64_t keyWidth = reader.number(values.position - 2 * values.width, values.width);
  const std::uint64_t keys = reader.follow(values.position - 3 * values.width, values.width);
  for (std::uint64_t i = 0; i < values.count && reader.isValid; ++i) {
    if (!reader.holdsKey(reader.follow(keys + i * keyWidth, keyWidth), key)) continue;
    const std::uint64_t bits = reader.number(values.itemAt(i), values.width);
    const std::uint64_t type = reader.number(values.typeAt(i), 1) >> 2;
    if (reader.isValid) return wholeNumber(bits, values.width, type);
  }
  return std::nullopt;
}

std::optional<std::string_view> flexVectorString(std::string_view buffer, std::uint64_t index) {
  FlexReader reader{buffer};
  const FlexItems items = reader.root(kVector);
  const std::uint64_t type = reader.number(items.typeAt(index), 1);
  const std::uint64_t start = reader.follow(items.itemAt(index), items.width);
  const std::uint64_t length = reader.number(start - widthOf(type), widthOf(type));
  if (!reader.isValid || index >= items.count || type >> 2 != kString || length > buffer.size() - start)
    return std::nullopt;
  return buffer.substr(static_cast<std::size_t>(start), static_cast<std::size_t>(length));
}

}  // namespace shapewright
