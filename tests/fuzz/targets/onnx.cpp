// Protobuf wire, through the ONNX importer.
#include "formats/onnx/format.hpp"
#include "support/model.hpp"

namespace shapewright::fuzz {

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return tryModel(onnx::kFormat, asText(data, size));
}

}  // namespace shapewright::fuzz
