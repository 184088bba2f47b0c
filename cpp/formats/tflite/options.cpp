#include "formats/tflite/options.hpp"

#include <array>

#include "formats/tflite/schema.hpp"
#include "wire/flexbuffer.hpp"

namespace shapewright::tflite {
namespace {

enum class Kind : std::uint8_t { Int, Byte, IntList, Text, Graph, GraphList };
using enum Kind;

struct Field {
  const char* name = nullptr;
  std::uint8_t position = 0;
  Kind kind = Int;
  std::uint8_t fallback = 0;
};

enum class Storage : std::uint8_t {
  Union,        ///< a table in `builtin_options`
  SecondUnion,  ///< a table in `builtin_options_2`
  FlexMap,      ///< custom options: a FlexBuffer map
  Struct,       ///< custom options: a C struct of 32-bit integers, as MediaPipe stores it
};

}  // namespace

struct OptionsLayout {
  /// Each between spaces.
  const char* ops;
  /// Which member of the union the table must be.
  std::uint8_t tag;
  std::array<Field, 7> fields;
  Storage storage = Storage::Union;

  std::span<const Field> usedFields() const {
    std::size_t count = 0;
    while (count < fields.size() && fields[count].name) ++count;
    return {fields.data(), count};
  }
};

namespace {

constexpr Field kPadding{"padding", 0, Byte};
constexpr Field kStrideW{"stride_w", 1};
constexpr Field kStrideH{"stride_h", 2};
constexpr Field kFilterW{"filter_width", 3};
constexpr Field kFilterH{"filter_height", 4};
constexpr Field kActivation{"fused_activation_function", 0, Byte};

constexpr OptionsLayout kLayouts[] = {
    {" CONV_2D ",
     1,
     {{kPadding, kStrideW, kStrideH, {"dilation_w_factor", 4, Int, 1}, {"dilation_h_factor", 5, Int, 1}}}},
    {" DEPTHWISE_CONV_2D ",
     2,
     {{kPadding, kStrideW, kStrideH, {"dilation_w_factor", 5, Int, 1}, {"dilation_h_factor", 6, Int, 1}}}},
    {" LSH_PROJECTION ", 4, {{{"type", 0, Byte}}}},
    {" AVERAGE_POOL_2D MAX_POOL_2D L2_POOL_2D ", 5, {{kPadding, kStrideW, kStrideH, kFilterW, kFilterH}}},
    {" SVDF ", 6, {{{"rank"}}}},
    {" FULLY_CONNECTED ", 8, {{{"keep_num_dims", 2, Byte}}}},
    {" CONCATENATION ", 10, {{{"axis"}}}},
    {" ADD ", 11, {{kActivation}}},
    {" LSTM ", 14, {{{"kernel_type", 3, Byte}}}},
    {" CALL ", 16, {{{"subgraph", 0, Graph}}}},
    {" RESHAPE ", 17, {{{"new_shape", 0, IntList}}}},
    {" SPACE_TO_DEPTH ", 19, {{{"block_size"}}}},
    {" MUL ", 21, {{kActivation}}},
    {" GATHER ", 23, {{{"axis"}, {"batch_dims", 1}}}},
    {" MEAN SUM REDUCE_PROD REDUCE_MAX REDUCE_MIN REDUCE_ANY REDUCE_ALL ", 27, {{{"keep_dims", 0, Byte}}}},
    {" SUB ", 28, {{kActivation}}},
    {" DIV ", 29, {{kActivation}}},
    {" SQUEEZE ", 30, {{{"squeeze_dims", 0, IntList}}}},
    {" UNIDIRECTIONAL_SEQUENCE_RNN ", 31, {{{"time_major", 0, Byte}}}},
    {" STRIDED_SLICE ",
     32,
     {{{"begin_mask"},
       {"end_mask", 1},
       {"ellipsis_mask", 2},
       {"new_axis_mask", 3},
       {"shrink_axis_mask", 4},
       {"offset", 5, Byte}}}},
    {" SPLIT ", 35, {{{"num_splits"}}}},
    {" PACK ", 59, {{{"axis", 1}}}},
    {" ONE_HOT ", 61, {{{"axis"}}}},
    {" UNPACK ", 64, {{{"num"}, {"axis", 1}}}},
    {" BIDIRECTIONAL_SEQUENCE_LSTM ", 69, {{{"merge_outputs", 3, Byte}, {"time_major", 4, Byte, 1}}}},
    {" BIDIRECTIONAL_SEQUENCE_RNN ", 70, {{{"time_major", 0, Byte}, {"merge_outputs", 2, Byte}}}},
    {" UNIDIRECTIONAL_SEQUENCE_LSTM ", 71, {{{"time_major", 3, Byte}}}},
    {" REVERSE_SEQUENCE ", 87, {{{"seq_dim"}, {"batch_dim", 1}}}},
    {" IF ", 92, {{{"then_subgraph_index", 0, Graph}, {"else_subgraph_index", 1, Graph}}}},
    {" WHILE ", 93, {{{"cond_subgraph_index", 0, Graph}, {"body_subgraph_index", 1, Graph}}}},
    {" DEPTH_TO_SPACE ", 94, {{{"block_size"}}}},
    {" BATCH_MATMUL ", 101, {{{"adj_x", 0, Byte}, {"adj_y", 1, Byte}}}},
    {" CALL_ONCE ", 103, {{{"init_subgraph_index", 0, Graph}}}},
    {" CONV_3D CONV_3D_TRANSPOSE ",
     106,
     {{kPadding,
       {"stride_d", 1},
       {"stride_w", 2},
       {"stride_h", 3},
       {"dilation_d_factor", 5, Int, 1},
       {"dilation_w_factor", 6, Int, 1},
       {"dilation_h_factor", 7, Int, 1}}}},
    {" VAR_HANDLE ", 111, {{{"container", 0, Text}, {"shared_name", 1, Text}}}},
    {" STABLEHLO_COMPOSITE ", 21, {{{"decomposition_subgraph_index", 1, Graph}}}, Storage::SecondUnion},
    {" STABLEHLO_CASE ", 23, {{{"branch_subgraph_indices", 0, GraphList}}}, Storage::SecondUnion},

    {" TFLite_Detection_PostProcess ", 0, {{{"max_detections"}, {"max_classes_per_detection"}}}, Storage::FlexMap},
    {" Convolution2DTransposeBias ", 0, {{kPadding, kStrideW, kStrideH}}, Storage::Struct},
    {" MaxPoolingWithArgmax2D MaxUnpooling2D ",
     0,
     {{kPadding, kStrideW, kStrideH, kFilterW, kFilterH}},
     Storage::Struct},
};

template <class T>
std::span<const T> listOfOne(T value, Arena& arena) {
  return {arena.make<T>(value), 1};
}

template <class T, class Convert>
std::span<const T> convertAll(FlatInts numbers, const Convert& convert, Arena& arena) {
  const std::span<T> list = arena.array<T>(numbers.size());
  for (std::size_t i = 0; i < list.size(); ++i) list[i] = convert(numbers[i]);
  return list;
}

Attribute readField(const Field& field, const FlatTable& options, SubgraphLookup subgraphAt, Arena& arena) {
  const unsigned at = field.position;
  switch (field.kind) {
    case Int: return {field.name, listOfOne<std::int64_t>(options.scalar<std::int32_t>(at, field.fallback), arena)};
    case Byte: return {field.name, listOfOne<std::int64_t>(options.scalar<std::uint8_t>(at, field.fallback), arena)};
    case IntList:
      return {field.name, convertAll<std::int64_t>(options.ints(at), [](std::int32_t n) { return n; }, arena)};
    case Text: return {field.name, listOfOne(options.string(at), arena)};
    case Graph: return {field.name, listOfOne(subgraphAt(options.scalar<std::int32_t>(at)), arena)};
    case GraphList: return {field.name, convertAll<SubgraphId>(options.ints(at), subgraphAt, arena)};
  }
  __builtin_unreachable();
}

std::optional<std::int64_t> readCustomField(const Field& field, Storage storage, std::string_view bytes) {
  if (storage == Storage::FlexMap) return flexMapInteger(bytes, field.name);
  const FlatInts members(bytes);
  if (storage != Storage::Struct || field.position >= members.size()) return std::nullopt;
  if (field.kind == Int) return members[field.position];
  // The C enum has "unknown" before the schema's SAME and VALID.
  const std::int32_t padding = members[field.position];
  return padding == 1 || padding == 2 ? std::optional(padding - 1) : std::nullopt;
}

}  // namespace

const OptionsLayout* optionsLayoutOf(std::string_view op) {
  const std::string word = text(' ', op, ' ');
  for (const OptionsLayout& layout : kLayouts) {
    if (std::string_view(layout.ops).contains(word)) return &layout;
  }
  return nullptr;
}

std::span<const Attribute> readOptions(const OptionsLayout& layout, const FlatTable& op, SubgraphLookup subgraphAt,
                                       Arena& arena) {
  const unsigned tagField =
      layout.storage == Storage::Union ? OperatorField::kOptionsTag : OperatorField::kSecondOptionsTag;
  const FlatTable options = op.scalar<std::uint8_t>(tagField) == layout.tag ? op.table(tagField + 1) : FlatTable();
  const std::span<const Field> fields = layout.usedFields();
  const std::span<Attribute> attributes = arena.array<Attribute>(fields.size());
  for (std::size_t i = 0; i < fields.size(); ++i) attributes[i] = readField(fields[i], options, subgraphAt, arena);
  return attributes;
}

std::optional<std::span<const Attribute>> readCustomOptions(const OptionsLayout& layout, std::string_view bytes,
                                                            Arena& arena) {
  const std::span<const Field> fields = layout.usedFields();
  const std::span<Attribute> attributes = arena.array<Attribute>(fields.size());
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const std::optional<std::int64_t> value = readCustomField(fields[i], layout.storage, bytes);
    if (!value) return std::nullopt;
    attributes[i] = {fields[i].name, listOfOne(*value, arena)};
  }
  return attributes;
}

}  // namespace shapewright::tflite
