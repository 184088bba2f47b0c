#include "formats/tflite/format.hpp"

#include "formats/tflite/importer.hpp"
#include "formats/tflite/ops.hpp"
#include "wire/flatbuffer.hpp"

namespace shapewright::tflite {

constexpr Format kFormat{
    .recognises = [](ByteSource& source) { return FlatBuffer::hasIdentifier(source, "TFL3"); },
    .import = importModel,
    .opTables =
        [] {
          static const OpTable* const table = &opTable();
          return std::span<const OpTable* const>(&table, 1);
        },
};

}  // namespace shapewright::tflite
