#include "kernels/pixels.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <vector>

#include "kernels/float16.hpp"

using namespace shapewright::kernels;

TEST_CASE("pixels make a round trip without touching a byte outside their buffers") {
  const PixelValue value = GENERATE(PixelValue::Float32, PixelValue::Float16, PixelValue::Uint8);
  const std::string_view channels = GENERATE("BGR", "RGBA", "Y");
  const bool isPlanar = GENERATE(true, false);
  const std::size_t pixelBytes = GENERATE(1, 3, 4);
  const std::size_t count = GENERATE(1, 15, 16, 17, 18, 19, 20, 33);
  CAPTURE(value, channels, isPlanar, pixelBytes, count);

  std::vector<std::byte> image;
  std::vector<std::byte> expected;
  for (std::size_t pixel = 0; pixel < count; ++pixel) {
    for (std::size_t part = 0; part < 4; ++part) {
      const bool isGrey = pixelBytes == 1 || channels == "Y";
      const auto byte = static_cast<std::byte>(pixel * 37 + (isGrey ? 0 : part * 11));
      if (part < pixelBytes) image.push_back(byte);
      expected.push_back(part < 3 || (pixelBytes == 4 && channels == "RGBA") ? byte : std::byte{255});
    }
  }
  image.shrink_to_fit();

  const std::array<double, 4> ones{1, 1, 1, 1};
  const std::array<double, 4> zeros{};
  const PixelFormat format{channels, isPlanar, value, ones, zeros, ones};
  const std::size_t planeBytes = count * static_cast<std::size_t>(value);
  std::vector<std::byte> tensor(planeBytes * channels.size());
  std::vector<std::byte> painted(count * 4);
  PixelConverter(PixelDirection::FromPixels, format, pixelBytes).run(image.data(), tensor.data(), count, planeBytes);
  PixelConverter(PixelDirection::ToPixels, format, 4).run(tensor.data(), painted.data(), count, planeBytes);
  CHECK(painted == expected);
}

TEST_CASE("every finite float16 survives a round trip, and ties round to even") {
  int wrong = 0;
  for (std::int32_t bits = 0; bits < 0x7bff; ++bits) {
    const Floats pair = fromFloat16(Words{bits, bits + 1, bits | 0x8000, 0});
    const Words back = toFloat16(Floats{pair[0], (pair[0] + pair[1]) / 2, pair[2], 0});
    wrong += back[0] == bits && back[1] == bits + bits % 2 && back[2] == (bits | 0x8000) ? 0 : 1;
  }
  CHECK(wrong == 0);
  CHECK(fromFloat16(Words{0x3c00})[0] == 1.0F);
  CHECK(toFloat16(Floats{65520.0F})[0] == 0x7c00);
}
