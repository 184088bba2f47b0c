#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace shapewright::kernels {

/// The loops take this many pixels at a time, so a group has one vector of four values per channel.
inline constexpr std::size_t kPixelGroup = 4;
inline constexpr std::size_t kRgba = 4;

inline constexpr float kRounder = 0x1p23F;

enum class PixelDirection { FromPixels, ToPixels };

/// Each is its size in bytes.
enum class PixelValue { Uint8 = 1, Float16 = 2, Float32 = 4 };

/// What to do with one vector of a group. All layouts and channel orders differ only in these numbers.
struct PixelStep {
  /// Reading, it moves the group's bytes to the low bytes of the four lanes. Writing, all values are narrowed into one
  /// vector, so the first step's picks place them all.
  std::array<std::uint8_t, 16> picks;
  std::array<float, 4> factor;
  std::array<float, 4> offset;
};

struct PixelRecipe {
  std::array<PixelStep, kRgba> steps{};
  /// Of the tensor.
  std::size_t channelCount = 0;
  /// Of the image.
  std::size_t pixelBytes = 0;
  bool isPlanar = false;
  /// Loaded, since with a constant vector in the loop `toPixels` takes a third longer on Node 26.
  float rounder = kRounder;
};

/// Converts whole groups. Reading an image, it loads 16 bytes for each, however few its pixels have.
using PixelLoop = void (*)(const PixelRecipe& recipe, const std::byte* in, std::byte* out, std::size_t groups,
                           std::size_t planeBytes);

PixelLoop pixelLoop(PixelDirection direction, PixelValue value, std::size_t channels);

}  // namespace shapewright::kernels
