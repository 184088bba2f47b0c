#include "formats/tensorflow/document.hpp"

#include <algorithm>

#include "base/checked.hpp"
#include "base/text.hpp"
#include "formats/tensorflow/schema.hpp"

namespace shapewright::tensorflow {
namespace {

std::string_view headOf(ByteSource& source) { return source.view({0, std::min<std::uint64_t>(source.size(), 1024)}); }

/// Field 2 is the op's name in a NodeDef, and a list of ops in a MetaInfoDef.
bool isNodeDef(const ProtobufReader& message) {
  const std::string_view second = stringField(message, 2);
  return !second.empty() && second.front() != '\n';
}

Root binaryRoot(ByteSource& source) {
  for (ProtobufReader root(source); root.next();) {
    if (root.field() != 1) continue;
    if (root.wireType() == WireType::Varint) return Root::SavedModel;
    return isNodeDef(root.message()) ? Root::GraphDef : Root::MetaGraphDef;
  }
  // Field 1 is optional in both containers.
  const ProtobufReader inner = messageField(ProtobufReader(source), 2);
  return isNodeDef(messageField(inner, 1)) ? Root::MetaGraphDef : Root::SavedModel;
}

bool isForServing(const ProtobufReader& metaGraph) {
  for (ProtobufReader info = messageField(metaGraph, 1); info.next();) {
    if (info.field() == 4 && info.bytes() == "serve") return true;
  }
  return false;
}

class DocumentReader {
 public:
  explicit DocumentReader(Model& model) : model_(model), isBinary_(!isText(headOf(*model.source))) {}

  Document read() && {
    model_.formatName = "tensorflow";
    if (!isBinary_) translateText();
    readMessage(ProtobufReader(*model_.source), isBinary_ ? binaryRoot(*model_.source) : Root::GraphDef);
    if (metaGraph_) readMessage(*metaGraph_, Root::MetaGraphDef);
    if (document_.nodes.empty()) {
      failMalformed(
          "no graph was found: expected an ONNX or TFLite model, a TensorFlow GraphDef, MetaGraphDef or "
          "SavedModel, or the model.json of a TF.js graph model");
    }
    return std::move(document_);
  }

 private:
  void translateText() {
    std::string content(checkedSize(static_cast<std::int64_t>(model_.source->size())), '\0');
    model_.source->copy(0, content);
    const std::size_t first = content.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
    document_.isJson = first != std::string::npos && content[first] == '{';
    const auto translate = document_.isJson ? protobufJsonToWire : protobufTextToWire;
    model_.source = std::make_shared<MemorySource>(translate(content, kRootSchema));
  }

  void readMessage(ProtobufReader message, Root root) {
    while (message.next()) {
      // Only a translated root has high numbers. In a binary file they would be fields that we do not know.
      if (message.field() >= 10 && isBinary_) continue;
      readField(message, message.field() + static_cast<std::uint32_t>(root));
    }
  }

  void readField(const ProtobufReader& message, std::uint32_t field) {
    switch (field) {
      case rootField(Root::MetaGraphDef, 2): return readGraph(message.message());
      case rootField(Root::MetaGraphDef, 5):
        return addSignature(stringField(message.message(), 1), messageField(message.message(), 2));
      case rootField(Root::SavedModel, 2):
        model_.formatName = "savedmodel";
        if (!metaGraph_ || (!isForServing(*metaGraph_) && isForServing(message.message()))) {
          metaGraph_ = message.message();
        }
        return;
      case kTopology: model_.formatName = "tfjs"; return readGraph(message.message());
      case kSignature: return addSignature("serving_default", message.message());
      case kMetadata:
        if (const auto inner = findField(message.message(), kSignature)) readField(*inner, kSignature);
        return;
      case kManifest: return document_.weightGroups.push_back(message.message());
      default: return readGraphField(message, field);
    }
  }

  void readGraph(ProtobufReader graph) {
    while (graph.next()) readGraphField(graph, graph.field());
  }

  void readGraphField(const ProtobufReader& graph, std::uint32_t field) {
    if (field == 1) {
      document_.nodes.push_back(graph.message());
    } else if (field == 2) {
      for (ProtobufReader library = graph.message(); library.next();) {
        if (library.field() == 1) document_.functions.push_back(library.message());
      }
    } else if (field == 4) {
      if (const auto producer = findField(graph.message(), 1)) document_.producer = producer->int64();
    } else if (field == kKerasMarker && document_.isJson) {
      fail(ErrorCode::Unsupported,
           "this is a Keras layers model, which lists layers and holds no graph. Convert it with "
           "tensorflowjs_converter --input_format=tfjs_layers_model --output_format=tfjs_graph_model");
    }
  }

  void addSignature(std::string_view key, const ProtobufReader& signature) {
    // Such as __saved_model_init_op, which only runs an initialiser.
    if (key.starts_with("__saved_model_")) return;
    document_.signatureKeys.push_back(key);
    document_.signatures.push_back(signature);
  }

  Model& model_;
  bool isBinary_;
  Document document_;
  std::optional<ProtobufReader> metaGraph_;
};

}  // namespace

// A binary graph can start with a line feed, but the tag of its first op is a control character, so it is not text.
bool looksLikeTensorFlow(ByteSource& source) {
  std::string_view head = headOf(source);
  if (head.empty()) return false;
  if (isText(head) || head.front() == '\x0A' || head.front() == '\x22') return true;
  // ONNX also starts with an integer and a field 2, but there that is a producer's name and here a message.
  if (head.starts_with("\x08\x01")) head.remove_prefix(2);
  if (!head.starts_with('\x12')) return false;
  std::size_t at = 1;
  while (at < head.size() && (head[at] & 0x80) != 0) ++at;
  return at + 1 < head.size() && head[at] != 0 && (head[at + 1] == '\x0A' || head[at + 1] == '\x12');
}

Document readDocument(Model& model) { return DocumentReader(model).read(); }

std::optional<ProtobufReader> findField(ProtobufReader message, std::uint32_t number) {
  std::optional<ProtobufReader> found;
  while (message.next()) {
    if (message.field() == number) found = message;
  }
  return found;
}

std::string_view stringField(const ProtobufReader& message, std::uint32_t number) {
  const auto field = findField(message, number);
  return field ? field->bytes() : std::string_view();
}

ProtobufReader messageField(const ProtobufReader& message, std::uint32_t number) {
  static MemorySource nothing("");
  const auto field = findField(message, number);
  return field ? field->message() : ProtobufReader(nothing);
}

}  // namespace shapewright::tensorflow
