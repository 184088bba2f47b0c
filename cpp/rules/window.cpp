#include "rules/window.hpp"

#include "base/error.hpp"

namespace shapewright {
namespace {

/// A window along one axis.
struct WindowAxis {
  WindowAxis(const Window& window, std::size_t axis) {
    const auto pick = [&](const Ints& list, std::int64_t fallback, const char* name) {
      if (!list.empty() && list.size() != window.kernel.size()) {
        failMismatch("the ", name, ' ', list, " do not suit a kernel of ", window.kernel);
      }
      const std::int64_t value = list.empty() ? fallback : list[axis];
      if (fallback == 1 && value < 1) failMismatch("the ", name, ' ', list, " must be at least 1");
      return value;
    };
    stride = pick(window.strides, 1, "strides");
    span = (window.kernel[axis] - 1) * pick(window.dilations, 1, "dilations") + 1;
    padBefore = pick(window.padsBefore, 0, "pads");
    padding = padBefore + pick(window.padsAfter, 0, "pads");
  }

  Dim stride, span, padBefore, padding;
};

Dim positionsAlong(Dim size, const WindowAxis& axis, const Window& window, Constraints& constraints) {
  using enum Window::ShortInput;
  if (window.shortInput != GivesEmpty) constraints.requireAtLeast(size, 1, "the size under the window");
  if (window.padding == Window::Padding::Same) return ceilDiv(size, axis.stride);

  const Dim slack = size + axis.padding - axis.span;
  // A pool that is short by a whole stride gives an empty tensor, which no model can use: only a constant size may.
  const Dim mostShortfall = window.shortInput == Refused      ? 0
                            : window.shortInput == GivesEmpty ? axis.stride
                            : slack.isConstant()              ? axis.stride * 2 - 1
                                                              : axis.stride - 1;
  constraints.requireAtLeast(size, axis.span - axis.padding - mostShortfall, "the size under the window");
  if (window.roundsUp) return min(ceilDiv(slack, axis.stride) + 1, ceilDiv(size + axis.padBefore, axis.stride));
  if (window.shortInput != GivesOne) return floorDiv(slack + axis.stride, axis.stride);
  return slack.isConstant() ? truncDiv(slack, axis.stride) + 1 : max(floorDiv(slack + axis.stride, axis.stride), 1);
}

Shape asImage(const Shape& input, const Window& window) { return input.withRank(window.kernel.size() + 2); }

}  // namespace

Dims spatialDims(const Shape& image, Channels channels) {
  image.withRankAtLeast(2);
  return (channels == Channels::First ? image.slice(2) : image.slice(1, -1)).dims();
}

Dim channelCount(const Shape& image, Channels channels) { return image[channels == Channels::First ? 1 : -1]; }

Shape imageShape(Dim batch, const Dims& spatial, Dim depth, Channels channels) {
  Dims dims{batch};
  dims.append(spatial);
  dims.insertAt(channels == Channels::First ? 1 : dims.size(), depth);
  return dims;
}

Dims windowPositions(const Dims& sizes, const Window& window, Constraints& constraints) {
  if (sizes.size() != window.kernel.size()) failMismatch("a kernel of ", window.kernel, " does not suit ", sizes);
  Dims positions;
  for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
    constraints.requireAtLeast(window.kernel[axis], 1, {"the kernel", axis});
    positions.push_back(positionsAlong(sizes[axis], WindowAxis(window, axis), window, constraints));
  }
  return positions;
}

Shape pool(const Shape& input, Channels channels, const Window& window, Constraints& constraints) {
  return convolve(input, channels, window, Dim::unknown(), channelCount(input, channels), constraints);
}

Shape globalPool(const Shape& input, Channels channels) {
  if (!input.hasRank()) return input;
  return imageShape(input[0], Dims(spatialDims(input, channels).size(), 1), channelCount(input, channels), channels);
}

Shape convolve(const Shape& input, Channels channels, const Window& window, Dim inputChannels, Dim outputChannels,
               Constraints& constraints) {
  const Shape image = asImage(input, window);
  constraints.requireEqual(channelCount(image, channels), inputChannels, "the input's channel count");
  return imageShape(image[0], windowPositions(spatialDims(image, channels), window, constraints), outputChannels,
                    channels);
}

Shape deconvolve(const Shape& input, Channels channels, const Window& window, const Ints& outputPadding,
                 Dim inputChannels, Dim outputChannels, Constraints& constraints) {
  const Shape image = asImage(input, window);
  constraints.requireEqual(channelCount(image, channels), inputChannels, "the input's channel count");
  Dims sizes = spatialDims(image, channels);
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    const WindowAxis axis(window, i);
    const Dim extra = outputPadding.empty() ? 0 : outputPadding[i];
    sizes[i] = window.padding == Window::Padding::Same
                   ? sizes[i] * axis.stride
                   : (sizes[i] - 1) * axis.stride + axis.span + extra - axis.padding;
    constraints.requireAtLeast(sizes[i], window.shortInput == Window::ShortInput::Refused ? 1 : 0, "the output size");
  }
  return imageShape(image[0], sizes, outputChannels, channels);
}

}  // namespace shapewright
