#include "kernels/pixels.hpp"

#include <emscripten/bind.h>

#include "boundary.hpp"
#include "scratch.hpp"

namespace shapewright::bindings {
namespace {

using namespace kernels;

std::optional<PixelConverter> converter;

bool preparePixels(bool toPixels, const std::string& channels, bool isPlanar, std::size_t valueBytes,
                   std::size_t pixelBytes) {
  ScratchReader reader;
  const PixelFormat format{channels,         isPlanar,         static_cast<PixelValue>(valueBytes),
                           reader.numbers(), reader.numbers(), reader.numbers()};
  using enum PixelDirection;
  converter.emplace(toPixels ? ToPixels : FromPixels, format, pixelBytes);
  return true;
}

void convertPixels(std::uintptr_t in, std::uintptr_t out, std::size_t count, std::size_t planeBytes) {
  converter->run(pointerTo(in), pointerTo(out), count, planeBytes);
}

}  // namespace

EMSCRIPTEN_BINDINGS(pixels) {
  emscripten::function("preparePixels", guarded<preparePixels>);
  emscripten::function("convertPixels", &convertPixels);
}

}  // namespace shapewright::bindings
