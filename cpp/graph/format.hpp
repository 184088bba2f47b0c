#pragma once

#include "graph/model.hpp"

namespace shapewright {

struct ImportOptions {
  std::optional<std::string> signature;
  /// Gives `node` the op, rule and attributes of a TensorFlow NodeDef in the model's file, if that op has a rule.
  /// TFLite embeds such nodes, and formats do not know each other, so cpp/load passes this along.
  void (*readTensorFlowNode)(Model& model, ByteRange nodeDef, Node& node) = nullptr;
};

/// Part of a saved file: bytes of the original, or new ones.
using SavedPiece = std::variant<ByteRange, std::string>;

/// All that the rest of the library knows of a file format. cpp/load lists them.
struct Format {
  /// Whether the content looks like this format. It does not throw; a damaged file of the format should pass.
  bool (*recognises)(ByteSource& source);
  /// Fills in `model` from `model.source`, which it may replace with a transcoded one.
  void (*import)(Model& model, const ImportOptions& options);
  /// One for each domain.
  std::span<const OpTable* const> (*opTables)();
  /// The file with `tensors` (one for each of the model's) written in as its shapes. Null if that is not offered.
  std::vector<SavedPiece> (*save)(const Model& model, std::span<const Tensor> tensors) = nullptr;
};

}  // namespace shapewright
