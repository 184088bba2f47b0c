#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace shapewright::kernels {

/// Each is its size in bytes.
enum class PixelValue { Uint8 = 1, Float16 = 2, Float32 = 4 };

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
  enum class Direction { FromPixels, ToPixels };

  /// `pixelBytes` is 4 (RGBA), 3 (RGB) or 1 (grey); images that are written are RGBA. Throws if the arithmetic
  /// would divide by 0 or leave the range of a float.
  PixelConverter(Direction direction, const PixelFormat& format, std::size_t pixelBytes);

  /// Converts `count` pixels. The tensor's planes, if it has them, are `planeBytes` apart.
  void run(const std::byte* in, std::byte* out, std::size_t count, std::size_t planeBytes) const;

  /// What to do with one vector of four values.
  struct Step {
    /// Moves bytes between four pixels and the low bytes of the four lanes.
    std::array<std::uint8_t, 16> picks;
    std::array<float, 4> factor;
    std::array<float, 4> offset;
  };

  /// Converts `groups` times four pixels. Reading an image, it loads 16 bytes for each.
  using Loop = void (*)(const PixelConverter&, const std::byte* in, std::byte* out, std::size_t groups,
                        std::size_t planeBytes);

  std::array<Step, 4> steps{};
  std::size_t channelCount;
  std::size_t imagePixelBytes;
  bool isPlanar;

 private:
  Direction direction_;
  std::size_t valueBytes_;
  Loop loop_;
};

}  // namespace shapewright::kernels
