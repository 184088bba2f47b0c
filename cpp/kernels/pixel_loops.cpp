#include "kernels/pixel_loops.hpp"

#include "kernels/float16.hpp"

namespace shapewright::kernels {
namespace {

/// Rounds as a `Uint8ClampedArray` does. NaN gives 0, and whatever is above 255 stays so, for `narrowToBytes` to clamp.
[[gnu::always_inline]] inline Words roundToWords(Floats values, Floats magic = Floats{} + kRounder) {
  // Adding 2^23 leaves the rounded value in the low bits. Floats of one sign are ordered as their bits are.
  const Floats sum = values + magic;
  return Words(magic < sum ? sum : magic) - Words(magic);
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
    const Words words = roundToWords(values);
    store(to, Words(narrowToBytes({words, words, words, words}))[0]);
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
  [[gnu::always_inline]] Registers(const PixelRecipe& recipe, std::size_t planeBytes)
      : stepBytes(recipe.isPlanar ? planeBytes : kPixelGroup * kValueBytes<Value>),
        groupBytes((recipe.isPlanar ? 1 : Channels) * kPixelGroup * kValueBytes<Value>) {
#pragma unroll
    for (std::size_t i = 0; i < Channels; ++i) {
      picks[i] = load<Bytes>(recipe.steps[i].picks.data());
      factors[i] = load<Floats>(recipe.steps[i].factor.data());
      offsets[i] = load<Floats>(recipe.steps[i].offset.data());
    }
  }

  std::size_t stepBytes;
  std::size_t groupBytes;
  std::array<Bytes, Channels> picks;
  std::array<Floats, Channels> factors;
  std::array<Floats, Channels> offsets;
};

template <PixelValue Value, std::size_t Channels>
void readPixels(const PixelRecipe& recipe, const std::byte* in, std::byte* out, std::size_t groups,
                std::size_t planeBytes) {
  const Registers<Value, Channels> step(recipe, planeBytes);
  const std::size_t imageBytes = kPixelGroup * recipe.pixelBytes;
#pragma nounroll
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
void writePixels(const PixelRecipe& recipe, const std::byte* in, std::byte* out, std::size_t groups,
                 std::size_t planeBytes) {
  const Registers<Value, Channels> step(recipe, planeBytes);
  const Floats magic = Floats{} + recipe.rounder;
  const Bytes picks = step.picks[0];
  // Only alpha may have no value to pick. Such a pick has its top bit set, which is the cheaper test on Node 26.
  const auto opaque = Bytes(Vector<std::int8_t>(picks) < 0);
#pragma nounroll
  for (; groups > 0; --groups, in += step.groupBytes, out += kPixelGroup * kRgba) {
    std::array<Words, kRgba> words;
#pragma unroll
    for (std::size_t i = 0; i < Channels; ++i) {
      const Floats values = loadValues<Value>(in + i * step.stepBytes);
      words[i] = roundToWords(values * step.factors[i] + step.offsets[i], magic);
    }
    for (std::size_t i = Channels; i < kRgba; ++i) words[i] = words[0];
    store(out, swizzle(narrowToBytes(words), picks) | opaque);
  }
}

template <PixelValue Value>
PixelLoop loopFor(PixelDirection direction, std::size_t channels) {
  const bool reads = direction == PixelDirection::FromPixels;
  if (channels == 1) return reads ? readPixels<Value, 1> : writePixels<Value, 1>;
  if (channels == 3) return reads ? readPixels<Value, 3> : writePixels<Value, 3>;
  return reads ? readPixels<Value, 4> : writePixels<Value, 4>;
}

}  // namespace

PixelLoop pixelLoop(PixelDirection direction, PixelValue value, std::size_t channels) {
  if (value == PixelValue::Uint8) return loopFor<PixelValue::Uint8>(direction, channels);
  if (value == PixelValue::Float16) return loopFor<PixelValue::Float16>(direction, channels);
  return loopFor<PixelValue::Float32>(direction, channels);
}

}  // namespace shapewright::kernels
