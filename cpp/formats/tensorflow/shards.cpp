#include "formats/tensorflow/shards.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/checked.hpp"
#include "base/float16.hpp"
#include "base/unaligned.hpp"

namespace shapewright::tensorflow {
namespace {

/// Strings that precede other weights. Only the shards tell how long they are.
struct StringRun {
  std::int64_t count = 0;
  /// From the end of the run before.
  std::uint64_t offset = 0;
  std::uint64_t end = 0;
};

struct ShardGroup {
  bool copy(SideFiles& files, std::uint64_t offset, std::span<char> out) const {
    for (const std::string_view path : paths) {
      if (out.empty()) break;
      ByteSource* shard = files.open(path);
      if (shard == nullptr) return false;
      const std::uint64_t skipped = std::min(offset, shard->size());
      const auto length = static_cast<std::size_t>(std::min<std::uint64_t>(out.size(), shard->size() - skipped));
      shard->copy(skipped, out.first(length));
      out = out.subspan(length);
      offset -= skipped;
    }
    if (!out.empty()) failMalformed("the shards are shorter than the weights manifest says");
    return true;
  }

  /// Where the first `count` runs of strings end. Each string is a 4-byte length and its bytes.
  std::optional<std::uint64_t> endOfStrings(SideFiles& files, std::size_t count) {
    for (; measured < count; ++measured) {
      StringRun& run = strings[measured];
      run.end = (measured == 0 ? 0 : strings[measured - 1].end) + run.offset;
      for (std::int64_t i = 0; i < run.count; ++i) {
        std::uint32_t length = 0;
        if (!copy(files, run.end, {reinterpret_cast<char*>(&length), sizeof length})) return std::nullopt;
        run.end += std::uint64_t{sizeof length} + length;
      }
    }
    return count == 0 ? 0 : strings[count - 1].end;
  }

  std::span<const std::string_view> paths;
  std::span<StringRun> strings;
  std::size_t measured = 0;
};

}  // namespace

struct ShardedWeight final : Constant {
  ShardedWeight() : Constant(DType::Unknown, {}) {}

  bool read(SideFiles& files, std::span<char> out) const override {
    const bool isConverted = stored != dtype;
    const bool isConvertible = isReal(dtype) || dtype == DType::Int32 || dtype == DType::Int64;
    if (stored == DType::String || (isConverted && !isConvertible)) return false;
    const auto base = group->endOfStrings(files, stringsBefore);
    if (!base) return false;
    if (!isConverted) return group->copy(files, *base + offset, out);

    const std::size_t width = elementBytes(dtype);
    const std::size_t storedWidth = elementBytes(stored);
    std::string raw(out.size() / width * storedWidth, '\0');
    if (!group->copy(files, *base + offset, raw)) return false;
    for (std::size_t i = 0; i < out.size() / width; ++i) {
      if (!store(decode(&raw[i * storedWidth]), &out[i * width])) return false;
    }
    return true;
  }

  double decode(const char* bytes) const {
    switch (stored) {
      case DType::UInt8: return loadUnaligned<std::uint8_t>(bytes) * scale + minimum;
      case DType::UInt16: return loadUnaligned<std::uint16_t>(bytes) * scale + minimum;
      case DType::Float16: return decodeFloat16(loadUnaligned<std::uint16_t>(bytes));
      case DType::Float32: return loadUnaligned<float>(bytes);
      case DType::Int32: return loadUnaligned<std::int32_t>(bytes);
      default: return NAN;
    }
  }

  bool store(double value, char* out) const {
    if (dtype == DType::Float64) {
      std::memcpy(out, &value, sizeof value);
    } else if (dtype == DType::Float32) {
      const auto single = static_cast<float>(value);
      std::memcpy(out, &single, sizeof single);
    } else if (std::fabs(value) <= 0x1p31) {
      const auto whole = static_cast<std::int64_t>(std::floor(value + 0.5));
      std::memcpy(out, &whole, elementBytes(dtype));
    } else {
      return false;
    }
    return true;
  }

  ShardGroup* group = nullptr;
  std::size_t stringsBefore = 0;
  /// From the end of those strings.
  std::uint64_t offset = 0;
  DType stored = DType::Unknown;
  double minimum = 0;
  double scale = 1;
};

namespace {

ShardedWeight* readWeight(ProtobufReader entry, Arena& arena) {
  auto* weight = arena.make<ShardedWeight>();
  Ints sizes;
  while (entry.next()) {
    if (entry.field() == 2) entry.appendIntegers(sizes);
    if (entry.field() == 3) weight->dtype = dtypeNamed(entry.bytes());
    if (entry.field() != 4) continue;
    for (ProtobufReader quantization = entry.message(); quantization.next();) {
      if (quantization.field() == 1) weight->stored = dtypeNamed(quantization.bytes());
      if (quantization.field() == 2) weight->minimum = quantization.float64();
      if (quantization.field() == 3) weight->scale = quantization.float64();
    }
  }
  weight->shape = arena.copy(sizes);
  if (weight->stored == DType::Unknown) weight->stored = weight->dtype;
  return weight;
}

}  // namespace

WeightManifest::WeightManifest(const Messages& groups, Model& model) {
  for (const ProtobufReader& group : groups) readGroup(group, model);
}

void WeightManifest::readGroup(const ProtobufReader& group, Model& model) {
  Arena& arena = model.arena();
  auto* shards = arena.make<ShardGroup>();
  std::vector<std::string_view> paths;
  std::vector<StringRun> strings;
  std::int64_t offset = 0;
  for (ProtobufReader fields = group; fields.next();) {
    if (fields.field() == 1) {
      const auto next = static_cast<std::uint32_t>(model.sideFiles.size());
      paths.push_back(fields.bytes());
      if (paths_.insert(paths.back(), next) == next) model.sideFiles.push_back(paths.back());
      continue;
    }
    const std::string_view name = stringField(fields.message(), 1);
    ShardedWeight* weight = readWeight(fields.message(), arena);
    std::int64_t count = 1;
    for (const std::int64_t size : weight->shape) {
      if (size < 0) failMalformed("weight ", Quoted{name}, " cannot have the shape ", weight->shape);
      count = checkedMultiply(count, size);
    }
    const auto width = static_cast<std::int64_t>(elementBytes(weight->stored));
    if (width == 0) failMalformed("weight ", Quoted{name}, " has a dtype that TF.js does not know");
    weight->group = shards;
    weight->stringsBefore = strings.size();
    weight->offset = static_cast<std::uint64_t>(offset);
    if (weight->stored == DType::String) strings.push_back({count, weight->offset});
    offset = weight->stored == DType::String ? 0 : checkedAdd(offset, checkedMultiply(count, width));
    names_.insert(name, static_cast<std::uint32_t>(weights_.size()));
    weights_.push_back(weight);
  }
  shards->paths = arena.copy(paths);
  shards->strings = arena.copy(strings);
}

const Constant* WeightManifest::find(std::string_view name, DType dtype) {
  const auto index = names_.find(name);
  if (!index) return nullptr;
  ShardedWeight* weight = weights_[*index];
  if (dtype != DType::Unknown) weight->dtype = dtype;
  return weight;
}

}  // namespace shapewright::tensorflow
