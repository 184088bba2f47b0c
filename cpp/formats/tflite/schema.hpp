#pragma once

#include <cstdint>
#include <string_view>

#include "shape/dtype.hpp"

// The parts of TFLite's schema.fbs that bear on shapes.
namespace shapewright::tflite {

// The positions of fields in their tables.
// clang-format off
struct ModelField { enum : unsigned { kOperatorCodes = 1, kSubgraphs = 2, kBuffers = 4, kSignatures = 7 }; };
struct SubgraphField { enum : unsigned { kTensors, kInputs, kOutputs, kOperators, kName }; };
struct TensorField { enum : unsigned { kShape, kType, kBuffer, kName, kSparsity = 6, kShapeSignature, kHasRank }; };
struct BufferField { enum : unsigned { kData, kOffset, kSize }; };
struct OperatorCodeField { enum : unsigned { kByteCode, kCustomName, kIntCode = 3 }; };
struct SignatureField { enum : unsigned { kInputs, kOutputs, kKey, kSubgraph = 4 }; };
struct TensorMapField { enum : unsigned { kName, kTensor }; };
struct OperatorField {
  enum : unsigned {
    kCode, kInputs, kOutputs, kOptionsTag, kOptions, kCustomOptions,
    kCustomOptionsOffset = 9, kCustomOptionsSize, kSecondOptionsTag, kSecondOptions,
  };
};
// clang-format on

inline constexpr std::int32_t kCustomCode = 32;

/// Empty for a code that is newer than this list.
std::string_view builtinName(std::int32_t code);

/// `Unknown` for a code that is newer than this list.
DType dtypeFromCode(std::int64_t code);

}  // namespace shapewright::tflite
