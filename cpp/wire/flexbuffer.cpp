#include "wire/flexbuffer.hpp"

#include <bit>
#include <cstring>

namespace shapewright {
namespace {

// The upper six bits of a type byte. The lower two give the width of what an offset points at.
enum FlexType : std::uint64_t { kInt = 1, kUnsigned = 2, kFloat = 3, kMap = 9, kBool = 26 };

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

// The buffer ends with the root's offset, type and width. A map's values follow the offset of its keys, their width
// and the count, and precede one type byte each.
std::optional<std::int64_t> flexMapInteger(std::string_view buffer, std::string_view key) {
  FlexReader reader{buffer};
  const std::uint64_t end = buffer.size();
  const std::uint64_t rootWidth = reader.number(end - 1, 1);
  const std::uint64_t rootType = reader.number(end - 2, 1);
  if (rootType >> 2 != kMap) return std::nullopt;

  const std::uint64_t values = reader.follow(end - 2 - rootWidth, rootWidth);
  const std::uint64_t width = std::uint64_t{1} << (rootType & 3);
  const std::uint64_t count = reader.number(values - width, width);
  const std::uint64_t keyWidth = reader.number(values - 2 * width, width);
  const std::uint64_t keys = reader.follow(values - 3 * width, width);
  for (std::uint64_t i = 0; i < count && reader.isValid; ++i) {
    if (!reader.holdsKey(reader.follow(keys + i * keyWidth, keyWidth), key)) continue;
    const std::uint64_t bits = reader.number(values + i * width, width);
    const std::uint64_t type = reader.number(values + count * width + i, 1) >> 2;
    if (reader.isValid) return wholeNumber(bits, width, type);
  }
  return std::nullopt;
}

}  // namespace shapewright
