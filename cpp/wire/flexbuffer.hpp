#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace shapewright {

/// The whole number stored under `key` in a FlexBuffer whose root is a map. There is none if the key is absent, if
/// its value is anything else, or if the bytes are not such a buffer: a custom op may store whatever it likes.
std::optional<std::int64_t> flexMapInteger(std::string_view buffer, std::string_view key);

/// String `index` of a FlexBuffer whose root is a vector, as a view of `buffer`; or none, likewise.
std::optional<std::string_view> flexVectorString(std::string_view buffer, std::uint64_t index);

}  // namespace shapewright
