#pragma once

#include "shape/dtype.hpp"
#include "wire/protobuf_schema.hpp"

// Field numbers are those of tensorflow/core/framework/*.proto and tensorflow/core/protobuf/*.proto.
namespace shapewright::tensorflow {

/// A reference type reads as the type that it refers to.
DType dtypeFromCode(std::int64_t code);

/// Text does not say which message it is, so one root has the fields of all, each kind at its own offset.
enum class Root : std::uint8_t { GraphDef = 0, MetaGraphDef = 20, SavedModel = 30 };

constexpr std::uint8_t rootField(Root root, int number) {
  return static_cast<std::uint8_t>(static_cast<int>(root) + number);
}

/// The fields of model.json have no numbers of their own.
enum TfjsField : std::uint8_t { kTopology = 41, kSignature, kMetadata, kManifest };
/// Present in a Keras model's JSON, at the root or in the topology.
inline constexpr std::uint8_t kKerasMarker = 99;

extern const FieldSpec kRootSchema[];

}  // namespace shapewright::tensorflow
