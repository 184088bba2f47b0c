#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "kernels/pixel_loops.hpp"

namespace shapewright::kernels {

/// How a tensor holds an image: value = (byte * scale - mean) / deviation.
struct PixelFormat {
  /// The tensor's channels in order, from "RGBA", or "Y" for grey.
  std::string_view channels;
  /// Whether each channel is a plane of its own.
  bool isPlanar = true;
  PixelValue value = PixelValue::Float32;
  /// One of each per channel.
  std::span<const double> scale;
  std::span<const double> mean;
  std::span<const double> deviation;
};

/// Converts between image bytes and tensor values in one pass, four pixels at a time.
class PixelConverter {
 public:
  /// `pixelBytes` is 4 (RGBA), 3 (RGB) or 1 (grey); images that are written are RGBA. Throws if the arithmetic
  /// would divide by 0 or leave the range of a float.
  PixelConverter(PixelDirection direction, const PixelFormat& format, std::size_t pixelBytes);

  /// Converts `count` pixels. The tensor's planes, if it has them, are `planeBytes` apart.
  void run(const std::byte* in, std::byte* out, std::size_t count, std::size_t planeBytes) const;

 private:
  PixelRecipe recipe_;
  bool reads_;
  std::size_t valueBytes_;
  PixelLoop loop_;
};

}  // namespace shapewright::kernels
