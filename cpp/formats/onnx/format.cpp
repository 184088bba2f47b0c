#include "formats/onnx/format.hpp"

#include "formats/onnx/fields.hpp"
#include "formats/onnx/importer.hpp"
#include "formats/onnx/ops/tables.hpp"
#include "formats/onnx/save.hpp"
#include "wire/protobuf_reader.hpp"

namespace shapewright::onnx {
namespace {

// A SavedModel also starts with a version in field 1, but has no field 7.
bool recognises(ByteSource& source) {
  ProtobufReader fields(source);
  bool hasVersion = false;
  bool hasGraph = false;
  const auto isGraph = [&] { return fields.field() == ModelField::Graph && fields.wireType() == WireType::Delimited; };
  try {
    while (!(hasVersion && hasGraph) && fields.next()) {
      if (fields.field() == ModelField::IrVersion) hasVersion = fields.int64() > 0;
      hasGraph = hasGraph || isGraph();
    }
    return hasGraph;
  } catch (const Error&) {
    return hasVersion && isGraph();
  }
}

}  // namespace

const Format kFormat{recognises, importModel, opTables, save};

}  // namespace shapewright::onnx
