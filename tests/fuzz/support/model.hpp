#pragma once

#include "graph/format.hpp"
#include "support/target.hpp"

namespace shapewright::fuzz {

/// Loads a file of this format, infers it with symbols and with numbers, asks each question, and saves it.
Outcome tryModel(const Format& format, std::string_view bytes);

/// Whether no control character shows this to be a binary file.
bool isText(std::string_view bytes);

}  // namespace shapewright::fuzz
