// Flatbuffers, through the TFLite importer.
#include "formats/tflite/format.hpp"
#include "support/model.hpp"

namespace shapewright::fuzz {

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return tryModel(tflite::kFormat, asText(data, size));
}

}  // namespace shapewright::fuzz
