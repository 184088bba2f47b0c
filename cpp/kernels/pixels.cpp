#include "kernels/pixels.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "kernels/float16.hpp"

namespace shapewright::kernels {
namespace {

using Direction = PixelConverter::Direction;
using Loop = PixelConverter::Loop;

constexpr std::size_t kGroup = 4;
constexpr std::size_t kRgba = 4;
constexpr std::size_t kAlpha = 3;
constexpr std::uint8_t kZero = 0x80;

/// The low byte of each lane is the value, clamped and rounded as by a `Uint8ClampedArray`. NaN gives 0.
[[gnu::always_inline]] inline Bytes roundToBytes(Floats values) {
  // Adding 2^23 leaves the rounded value in the low bits. Floats of one sign are ordered as their bits are.
  const Floats positive = Floats{} < values ? values : Floats{};
  return Bytes(__builtin_elementwise_min(Words(positive + 0x1p23F), Words(Floats{} + (0x1p23F + 255))));
}

template <PixelValue Value>
constexpr auto kValueBytes = static_cast<std::size_t>(Value);

template <PixelValue Value>
[[gnu::always_inline]] inline void storeValues(std::byte* to, Floats values) {
  if constexpr (Value == PixelValue::Float32) {
    store(to, values);
  } else if constexpr (Value == PixelValue::Float16) {
    const auto halves = Vector<std::uint16_t>(toFloat16(values));
    store(to, Vector<std::uint64_t>(__builtin_shufflevector(halves, halves, 0, 2, 4, 6, 8, 10, 12, 14))[0]);
  } else {
    store(to, Words(swizzle(roundToBytes(values), Bytes{0, 4, 8, 12}))[0]);
  }
}

template <PixelValue Value>
[[gnu::always_inline]] inline Floats loadValues(const std::byte* from) {
  using FourHalves [[gnu::vector_size(8)]] = std::uint16_t;
  using FourBytes [[gnu::vector_size(4)]] = std::uint8_t;
  if constexpr (Value == PixelValue::Float32) return load<Floats>(from);
  if constexpr (Value == PixelValue::Float16)
    return fromFloat16(__builtin_convertvector(load<FourHalves>(from), Words));
  return __builtin_convertvector(__builtin_convertvector(load<FourBytes>(from), Words), Floats);
}

/// The luma of ITU-R BT.601, rounded to a byte. The weights sum to 2^16, so a grey pixel keeps its value.
[[gnu::always_inline]] inline Words lumaOf(Words rgb) {
  return ((rgb & 0xff) * 19595 + ((rgb >> 8) & 0xff) * 38470 + (rgb >> 16) * 7471 + 0x8000) >> 16;
}

/// The steps in registers, and how four pixels lie in the tensor.
template <PixelValue Value, std::size_t Channels>
struct Registers {
  [[gnu::always_inline]] Registers(const PixelConverter& converter, std::size_t planeBytes)
      : stepBytes(converter.isPlanar ? planeBytes : kGroup * kValueBytes<Value>),
        groupBytes((converter.isPlanar ? 1 : Channels) * kGroup * kValueBytes<Value>) {
#pragma unroll
    for (std::size_t i = 0; i < Channels; ++i) {
      picks[i] = load<Bytes>(converter.steps[i].picks.data());
      factors[i] = load<Floats>(converter.steps[i].factor.data());
      offsets[i] = load<Floats>(converter.steps[i].offset.data());
    }
  }

  std::size_t stepBytes;
  std::size_t groupBytes;
  std::array<Bytes, Channels> picks;
  std::array<Floats, Channels> factors;
  std::array<Floats, Channels> offsets;
};

template <PixelValue Value, std::size_t Channels>
void readPixels(const PixelConverter& converter, const std::byte* in, std::byte* out, std::size_t groups,
                std::size_t planeBytes) {
  const Registers<Value, Channels> step(converter, planeBytes);
  const std::size_t imageBytes = kGroup * converter.imagePixelBytes;
  for (; groups > 0; --groups, in += imageBytes, out += step.groupBytes) {
    const auto pixels = load<Bytes>(in);
#pragma unroll
    for (std::size_t i = 0; i < Channels; ++i) {
      const auto picked = Words(swizzle(pixels, step.picks[i]));
      const Floats bytes = __builtin_convertvector(Channels == 1 ? lumaOf(picked) : picked, Floats);
      storeValues<Value>(out + i * step.stepBytes, bytes * step.factors[i] + step.offsets[i]);
    }
  }
}

template <PixelValue Value, std::size_t Channels>
void writePixels(const PixelConverter& converter, const std::byte* in, std::byte* out, std::size_t groups,
                 std::size_t planeBytes) {
  const Registers<Value, Channels> step(converter, planeBytes);
  const auto opaque = Bytes(Vector<std::uint32_t>{} + (Channels == kRgba ? 0 : 0xff000000));
  for (; groups > 0; --groups, in += step.groupBytes, out += kGroup * kRgba) {
    Bytes pixels = opaque;
#pragma unroll
    for (std::size_t i = 0; i < Channels; ++i) {
      const Floats values = loadValues<Value>(in + i * step.stepBytes);
      pixels |= swizzle(roundToBytes(values * step.factors[i] + step.offsets[i]), step.picks[i]);
    }
    store(out, pixels);
  }
}

template <PixelValue Value>
Loop loopFor(Direction direction, std::size_t channels) {
  const bool reads = direction == Direction::FromPixels;
  if (channels == 1) return reads ? readPixels<Value, 1> : writePixels<Value, 1>;
  if (channels == 3) return reads ? readPixels<Value, 3> : writePixels<Value, 3>;
  return reads ? readPixels<Value, 4> : writePixels<Value, 4>;
}

float checkedFloat(double number) {
  if (!(std::abs(number) < 1e35))
    failArgument("scale, mean and std must be finite, and must not cause a division by 0");
  return static_cast<float>(number);
}

}  // namespace

PixelConverter::PixelConverter(Direction direction, const PixelFormat& format, std::size_t pixelBytes)
    : channelCount(format.channels.size()),
      imagePixelBytes(pixelBytes),
      isPlanar(format.isPlanar),
      direction_(direction),
      valueBytes_(static_cast<std::size_t>(format.value)) {
  switch (format.value) {
    case PixelValue::Uint8: loop_ = loopFor<PixelValue::Uint8>(direction, channelCount); break;
    case PixelValue::Float16: loop_ = loopFor<PixelValue::Float16>(direction, channelCount); break;
    case PixelValue::Float32: loop_ = loopFor<PixelValue::Float32>(direction, channelCount); break;
  }

  for (Step& step : steps) step.picks.fill(kZero);
  for (std::size_t value = 0; value < kGroup * channelCount; ++value) {
    const std::size_t channel = isPlanar ? value / kGroup : value % channelCount;
    const std::size_t pixel = isPlanar ? value % kGroup : value / channelCount;
    const std::size_t lane = value % kGroup;
    Step& step = steps[value / kGroup];

    // Grey stands for red, green and blue together.
    const bool isGrey = format.channels[channel] == 'Y';
    const std::size_t first = isGrey ? 0 : std::string_view("RGBA").find(format.channels[channel]);
    const bool isAbsent = first == kAlpha && pixelBytes != kRgba;
    for (std::size_t part = 0; part < (isGrey ? 3 : 1) && !isAbsent; ++part) {
      const std::size_t imageByte = pixel * pixelBytes + (pixelBytes == 1 ? 0 : first + part);
      if (direction == Direction::FromPixels) {
        step.picks[lane * 4 + part] = static_cast<std::uint8_t>(imageByte);
      } else {
        step.picks[imageByte] = static_cast<std::uint8_t>(lane * 4);
      }
    }

    const double scale = format.scale[channel];
    const double mean = format.mean[channel];
    const double deviation = format.deviation[channel];
    const bool reads = direction == Direction::FromPixels;
    step.factor[lane] = checkedFloat(reads ? scale / deviation : deviation / scale);
    step.offset[lane] = checkedFloat(reads ? ((isAbsent ? 255 * scale : 0) - mean) / deviation : mean / scale);
  }
}

void PixelConverter::run(const std::byte* in, std::byte* out, std::size_t count, std::size_t planeBytes) const {
  const bool reads = direction_ == Direction::FromPixels;
  const std::size_t tensorPixelBytes = (isPlanar ? 1 : channelCount) * valueBytes_;
  const std::size_t inBytes = reads ? imagePixelBytes : tensorPixelBytes;
  const std::size_t outBytes = reads ? tensorPixelBytes : imagePixelBytes;

  // The last pixels go through buffers that have room for whole vectors.
  constexpr std::size_t kTail = 16;
  constexpr std::size_t kTailPlane = kTail * sizeof(float);
  const std::size_t groups = count <= kTail ? 0 : (count - kTail + kGroup - 1) / kGroup;
  loop_(*this, in, out, groups, planeBytes);

  const std::size_t done = groups * kGroup;
  const std::size_t planes = isPlanar ? channelCount : 1;
  std::array<std::byte, kRgba * kTailPlane> tailIn{};
  std::array<std::byte, kRgba * kTailPlane> tailOut{};
  for (std::size_t plane = 0; plane < (reads ? 1 : planes); ++plane) {
    std::copy_n(in + plane * planeBytes + done * inBytes, (count - done) * inBytes, &tailIn[plane * kTailPlane]);
  }
  loop_(*this, tailIn.data(), tailOut.data(), kTail / kGroup, kTailPlane);
  for (std::size_t plane = 0; plane < (reads ? planes : 1); ++plane) {
    std::copy_n(&tailOut[plane * kTailPlane], (count - done) * outBytes, out + plane * planeBytes + done * outBytes);
  }
}

}  // namespace shapewright::kernels
