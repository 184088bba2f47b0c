#pragma once

#include <emscripten/val.h>

#include "graph/options.hpp"

// Reads what js/engine.ts has checked and encoded.
namespace shapewright::bindings {

using emscripten::val;

/// "" is an unknown rank. Otherwise "[" comes first, and a zero byte follows each dim.
ShapeText decodeShape(std::string_view encoded);

/// Visits the items of a JavaScript array.
void forEachItem(const val& array, FunctionRef<void(const val&)> visit);

std::vector<std::string> stringsOf(const val& array);
/// From safe integers and bigints.
Ints integersOf(const val& array);
/// From `[name, size]` pairs.
ByName<std::int64_t> sizesOf(const val& pairs);

/// Calls `read(offset, address, length)`, which returns false once it has kept an error of its own to throw.
std::unique_ptr<ByteSource> byteSourceOf(const val& reader);
/// Calls `open(path)`, which returns such a reader or undefined.
std::shared_ptr<SideFiles> sideFilesOf(const val& open);

GraphOptions optionsOf(const val& options);

}  // namespace shapewright::bindings
