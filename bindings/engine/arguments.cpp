#include "arguments.hpp"

#include <emscripten/bind.h>

namespace shapewright::bindings {
namespace {

class CallbackSource final : public ByteSource {
 public:
  explicit CallbackSource(const val& reader)
      : ByteSource(static_cast<std::uint64_t>(reader["size"].as<double>())), read_(reader["read"]) {}

 private:
  void read(std::uint64_t offset, std::span<char> out) override {
    const auto address = static_cast<double>(reinterpret_cast<std::uintptr_t>(out.data()));
    if (read_(static_cast<double>(offset), address, static_cast<double>(out.size())).isTrue()) return;
    fail(ErrorCode::NotFound, "the file cannot be read");
  }

  val read_;
};

class CallbackFiles final : public SideFiles {
 public:
  explicit CallbackFiles(val open) : open_(std::move(open)) {}

 private:
  std::unique_ptr<ByteSource> find(std::string_view path) override {
    const val reader = open_(std::string(path));
    return reader.isUndefined() ? nullptr : byteSourceOf(reader);
  }

  val open_;
};

std::int64_t integerOf(const val& number) {
  return number.isNumber() ? static_cast<std::int64_t>(number.as<double>()) : number.as<std::int64_t>();
}

}  // namespace

ShapeText decodeShape(std::string_view encoded) {
  if (encoded.empty()) return std::nullopt;
  std::vector<std::string> dims;
  for (encoded.remove_prefix(1); !encoded.empty(); encoded.remove_prefix(dims.back().size() + 1)) {
    dims.emplace_back(encoded.substr(0, encoded.find('\0')));
  }
  return dims;
}

void forEachItem(const val& array, FunctionRef<void(const val&)> visit) {
  for (unsigned i = 0, length = array["length"].as<unsigned>(); i < length; ++i) visit(array[i]);
}

std::vector<std::string> stringsOf(const val& array) {
  std::vector<std::string> strings;
  forEachItem(array, [&](const val& item) { strings.push_back(item.as<std::string>()); });
  return strings;
}

Ints integersOf(const val& array) {
  Ints integers;
  forEachItem(array, [&](const val& item) { integers.push_back(integerOf(item)); });
  return integers;
}

ByName<std::int64_t> sizesOf(const val& pairs) {
  ByName<std::int64_t> sizes;
  forEachItem(pairs, [&](const val& pair) { sizes.emplace_back(pair[0U].as<std::string>(), integerOf(pair[1U])); });
  return sizes;
}

std::unique_ptr<ByteSource> byteSourceOf(const val& reader) { return std::make_unique<CallbackSource>(reader); }

std::shared_ptr<SideFiles> sideFilesOf(const val& open) { return std::make_shared<CallbackFiles>(open); }

GraphOptions optionsOf(const val& options) {
  GraphOptions result{.dims = sizesOf(options["dims"]),
                      .inheritedDims = sizesOf(options["inheritedDims"]),
                      .collectsFaults = options["collectsFaults"].isTrue()};
  forEachItem(options["inputs"], [&](const val& pair) {
    result.inputs.emplace_back(pair[0U].as<std::string>(), decodeShape(pair[1U].as<std::string>()));
  });
  forEachItem(options["values"], [&](const val& pair) {
    GivenValue value{.isScalar = pair[1U].isNumber()};
    if (value.isScalar) value.elements.push_back(pair[1U].as<double>());
    if (!value.isScalar) forEachItem(pair[1U], [&](const val& item) { value.elements.push_back(item.as<double>()); });
    result.values.emplace_back(pair[0U].as<std::string>(), std::move(value));
  });
  if (const val outputs = options["outputs"]; !outputs.isUndefined()) result.outputs = stringsOf(outputs);
  return result;
}

}  // namespace shapewright::bindings
