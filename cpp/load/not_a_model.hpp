#pragma once

#include "base/byte_source.hpp"

namespace shapewright {

/// Throws, saying what the file is and what to do, if it starts like something that people mistake for a model.
/// Call it once the file has failed to load: protobuf has no signature, so a model might start with any of these.
void refuseIfNotAModel(ByteSource& file);

}  // namespace shapewright
