#include "formats/tensorflow/schema.hpp"

#include <iterator>

namespace shapewright::tensorflow {
namespace {

constexpr int kReferenceOffset = 100;

struct DataType {
  const char* name;
  DType dtype;
};

/// In the order of their codes.
// clang-format off
constexpr DataType kDataTypes[] = {
    {"INVALID", DType::Unknown}, {"FLOAT", DType::Float32}, {"DOUBLE", DType::Float64}, {"INT32", DType::Int32},
    {"UINT8", DType::UInt8}, {"INT16", DType::Int16}, {"INT8", DType::Int8}, {"STRING", DType::String},
    {"COMPLEX64", DType::Complex64}, {"INT64", DType::Int64}, {"BOOL", DType::Bool}, {"QINT8", DType::QInt8},
    {"QUINT8", DType::QUInt8}, {"QINT32", DType::QInt32}, {"BFLOAT16", DType::BFloat16}, {"QINT16", DType::QInt16},
    {"QUINT16", DType::QUInt16}, {"UINT16", DType::UInt16}, {"COMPLEX128", DType::Complex128},
    {"HALF", DType::Float16}, {"RESOURCE", DType::Resource}, {"VARIANT", DType::Variant}, {"UINT32", DType::UInt32},
    {"UINT64", DType::UInt64}, {"FLOAT8_E5M2", DType::Float8E5M2}, {"FLOAT8_E4M3FN", DType::Float8E4M3FN},
    {"FLOAT8_E4M3FNUZ", DType::Float8E4M3FNUZ}, {"FLOAT8_E4M3B11FNUZ", DType::Float8E4M3B11FNUZ},
    {"FLOAT8_E5M2FNUZ", DType::Float8E5M2FNUZ}, {"INT4", DType::Int4}, {"UINT4", DType::UInt4},
    {"INT2", DType::Int2}, {"UINT2", DType::UInt2}, {"FLOAT4_E2M1FN", DType::Float4E2M1},
};
// clang-format on

std::optional<int> dataTypeCode(std::string_view name) {
  if (!name.starts_with("DT_")) return std::nullopt;
  name.remove_prefix(3);
  if (name.ends_with("_REF")) name.remove_suffix(4);
  for (const DataType& type : kDataTypes) {
    if (name == type.name) return static_cast<int>(&type - kDataTypes);
  }
  return std::nullopt;
}

using enum FieldType;

constexpr FieldSpec dataType(const char* name, std::uint8_t number) {
  return {name, number, Enum, nullptr, dataTypeCode};
}

// clang-format off
constexpr FieldSpec kDim[] = {{"size", 1}, {"name", 2, String}, {}};
constexpr FieldSpec kShape[] = {{"dim", 2, Message, kDim}, {"unknown_rank", 3, Bool}, {}};
constexpr FieldSpec kTensor[] = {
    {"float_val", 5, Float}, {"int_val", 7}, dataType("dtype", 1), {"tensor_shape", 2, Message, kShape},
    {"tensor_content", 4, Bytes}, {"double_val", 6, Double}, {"scomplex_val", 9, Float}, {"int64_val", 10},
    {"bool_val", 11, Bool}, {"dcomplex_val", 12, Double}, {"half_val", 13}, {"uint32_val", 16}, {"uint64_val", 17}, {}};
constexpr FieldSpec kFunctionName[] = {{"name", 1, String}, {}};
constexpr FieldSpec kList[] = {
    {"i", 3}, {"s", 2, Bytes}, {"f", 4, Float}, {"b", 5, Bool}, dataType("type", 6), {"shape", 7, Message, kShape},
    {"func", 9, Message, kFunctionName}, {}};
constexpr FieldSpec kAttrValue[] = {
    dataType("type", 6), {"list", 1, Message, kList}, {"s", 2, Bytes}, {"i", 3}, {"f", 4, Float}, {"b", 5, Bool},
    {"shape", 7, Message, kShape}, {"tensor", 8, Message, kTensor}, {"placeholder", 9, String},
    {"func", 10, Message, kFunctionName}, {}};
constexpr FieldSpec kAttrEntry[] = {{"key", 1, String}, {"value", 2, Message, kAttrValue}, {}};
constexpr FieldSpec kNode[] = {
    {"attr", 5, Map, kAttrEntry}, {"name", 1, String}, {"op", 2, String}, {"input", 3, String}, {}};

constexpr FieldSpec kArgument[] = {{"name", 1, String}, dataType("type", 3), {}};
constexpr FieldSpec kOpDef[] = {
    {"name", 1, String}, {"input_arg", 2, Message, kArgument}, {"output_arg", 3, Message, kArgument}, {}};
constexpr FieldSpec kStringEntry[] = {{"key", 1, String}, {"value", 2, String}, {}};
constexpr FieldSpec kFunction[] = {
    {"node_def", 3, Message, kNode}, {"signature", 1, Message, kOpDef}, {"ret", 4, Map, kStringEntry}, {}};
constexpr FieldSpec kLibrary[] = {{"function", 1, Message, kFunction}, {}};
constexpr FieldSpec kVersions[] = {{"producer", 1}, {}};
constexpr FieldSpec kGraph[] = {
    {"node", 1, Message, kNode}, {"library", 2, Message, kLibrary}, {"versions", 4, Message, kVersions},
    {"class_name", kKerasMarker, Marker}, {"model_config", kKerasMarker, Marker}, {}};

constexpr FieldSpec kSparseNames[] = {
    {"values_tensor_name", 1, String}, {"indices_tensor_name", 2, String}, {"dense_shape_tensor_name", 3, String}, {}};
constexpr FieldSpec kComponent[] = {{"name", 1, String}, {}};
constexpr FieldSpec kComposite[] = {{"components", 2, Message, kComponent}, {}};
constexpr FieldSpec kTensorInfo[] = {
    {"name", 1, String}, dataType("dtype", 2), {"tensor_shape", 3, Message, kShape},
    {"coo_sparse", 4, Message, kSparseNames}, {"composite_tensor", 5, Message, kComposite}, {}};
constexpr FieldSpec kTensorInfoEntry[] = {{"key", 1, String}, {"value", 2, Message, kTensorInfo}, {}};
constexpr FieldSpec kSignatureDef[] = {{"inputs", 1, Map, kTensorInfoEntry}, {"outputs", 2, Map, kTensorInfoEntry}, {}};
constexpr FieldSpec kSignatureEntry[] = {{"key", 1, String}, {"value", 2, Message, kSignatureDef}, {}};
constexpr FieldSpec kMetaInfo[] = {{"tags", 4, String}, {}};
constexpr FieldSpec kMetaGraph[] = {
    {"meta_info_def", 1, Message, kMetaInfo}, {"graph_def", 2, Message, kGraph},
    {"signature_def", 5, Map, kSignatureEntry}, {}};

constexpr FieldSpec kQuantization[] = {{"dtype", 1, String}, {"min", 2, Double}, {"scale", 3, Double}, {}};
constexpr FieldSpec kWeight[] = {
    {"name", 1, String}, {"shape", 2}, {"dtype", 3, String}, {"quantization", 4, Message, kQuantization}, {}};
constexpr FieldSpec kWeightGroup[] = {{"paths", 1, String}, {"weights", 2, Message, kWeight}, {}};
constexpr FieldSpec kUserMetadata[] = {{"signature", kSignature, Message, kSignatureDef}, {}};
// clang-format on

}  // namespace

constexpr FieldSpec kRootSchema[] = {
    {"node", 1, Message, kNode},
    {"library", 2, Message, kLibrary},
    {"versions", 4, Message, kVersions},
    {"graph_def", rootField(Root::MetaGraphDef, 2), Message, kGraph},
    {"signature_def", rootField(Root::MetaGraphDef, 5), Map, kSignatureEntry},
    {"meta_graphs", rootField(Root::SavedModel, 2), Message, kMetaGraph},
    {"modelTopology", kTopology, Message, kGraph},
    {"signature", kSignature, Message, kSignatureDef},
    {"userDefinedMetadata", kMetadata, Message, kUserMetadata},
    {"weightsManifest", kManifest, Message, kWeightGroup},
    {"class_name", kKerasMarker, Marker},
    {},
};

DType dtypeFromCode(std::int64_t code) {
  if (code > kReferenceOffset) code -= kReferenceOffset;
  return code >= 0 && code < std::ssize(kDataTypes) ? kDataTypes[code].dtype : DType::Unknown;
}

}  // namespace shapewright::tensorflow
