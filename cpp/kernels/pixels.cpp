#include "kernels/pixels.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"

namespace shapewright::kernels {
namespace {

constexpr std::size_t kAlpha = 3;
constexpr std::uint8_t kZero = 0x80;

float checkedFloat(double number) {
  if (!(std::abs(number) < 1e35))
    failArgument("scale, mean and std must be finite, and must not cause a division by 0");
  return static_cast<float>(number);
}

}  // namespace

PixelConverter::PixelConverter(PixelDirection direction, const PixelFormat& format, std::size_t pixelBytes)
    : recipe_{.channelCount = format.channels.size(), .pixelBytes = pixelBytes, .isPlanar = format.isPlanar},
      reads_(direction == PixelDirection::FromPixels),
      valueBytes_(static_cast<std::size_t>(format.value)),
      loop_(pixelLoop(direction, format.value, format.channels.size())) {
  const std::size_t channelCount = recipe_.channelCount;
  for (PixelStep& step : recipe_.steps) step.picks.fill(kZero);
  for (std::size_t value = 0; value < kPixelGroup * channelCount; ++value) {
    const std::size_t channel = format.isPlanar ? value / kPixelGroup : value % channelCount;
    const std::size_t pixel = format.isPlanar ? value % kPixelGroup : value / channelCount;
    const std::size_t lane = value % kPixelGroup;
    PixelStep& step = recipe_.steps[value / kPixelGroup];

    // Grey stands for red, green and blue together.
    const bool isGrey = format.channels[channel] == 'Y';
    const std::size_t first = isGrey ? 0 : std::string_view("RGBA").find(format.channels[channel]);
    const bool isAbsent = first == kAlpha && pixelBytes != kRgba;
    for (std::size_t part = 0; part < (isGrey ? 3 : 1) && !isAbsent; ++part) {
      const std::size_t imageByte = pixel * pixelBytes + (pixelBytes == 1 ? 0 : first + part);
      if (reads_) {
        step.picks[lane * 4 + part] = static_cast<std::uint8_t>(imageByte);
      } else {
        recipe_.steps[0].picks[imageByte] = static_cast<std::uint8_t>(value);
      }
    }

    const double scale = format.scale[channel];
    const double mean = format.mean[channel];
    const double deviation = format.deviation[channel];
    step.factor[lane] = checkedFloat(reads_ ? scale / deviation : deviation / scale);
    step.offset[lane] = checkedFloat(reads_ ? ((isAbsent ? 255 * scale : 0) - mean) / deviation : mean / scale);
  }
}

void PixelConverter::run(const std::byte* in, std::byte* out, std::size_t count, std::size_t planeBytes) const {
  const std::size_t tensorPixelBytes = (recipe_.isPlanar ? 1 : recipe_.channelCount) * valueBytes_;
  const std::size_t inBytes = reads_ ? recipe_.pixelBytes : tensorPixelBytes;
  const std::size_t outBytes = reads_ ? tensorPixelBytes : recipe_.pixelBytes;

  // The last pixels go through buffers that have room for whole vectors.
  constexpr std::size_t kTail = 16;
  constexpr std::size_t kTailPlane = kTail * sizeof(float);
  const std::size_t groups = count <= kTail ? 0 : (count - kTail + kPixelGroup - 1) / kPixelGroup;
  loop_(recipe_, in, out, groups, planeBytes);

  const std::size_t done = groups * kPixelGroup;
  const std::size_t planes = recipe_.isPlanar ? recipe_.channelCount : 1;
  std::array<std::byte, kRgba * kTailPlane> tailIn{};
  std::array<std::byte, kRgba * kTailPlane> tailOut{};
  for (std::size_t plane = 0; plane < (reads_ ? 1 : planes); ++plane) {
    std::copy_n(in + plane * planeBytes + done * inBytes, (count - done) * inBytes, &tailIn[plane * kTailPlane]);
  }
  loop_(recipe_, tailIn.data(), tailOut.data(), kTail / kPixelGroup, kTailPlane);
  for (std::size_t plane = 0; plane < (reads_ ? planes : 1); ++plane) {
    std::copy_n(&tailOut[plane * kTailPlane], (count - done) * outBytes, out + plane * planeBytes + done * outBytes);
  }
}

}  // namespace shapewright::kernels
