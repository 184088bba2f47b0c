// Protobuf text and the JSON of TF.js, through the TensorFlow importer.
#include "formats/tensorflow/format.hpp"
#include "support/model.hpp"

namespace shapewright::fuzz {

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (!isText(asText(data, size))) return Foreign;
  return tryModel(tensorflow::kFormat, asText(data, size));
}

}  // namespace shapewright::fuzz
