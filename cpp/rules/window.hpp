#pragma once

#include "rules/movement.hpp"

// Convolution and pooling, over any number of spatial axes.
namespace shapewright {

/// Each list has one entry per spatial axis. All but `kernel` may be empty, for 1s or (the pads) 0s.
struct Window {
  enum class Padding { Explicit, Same };
  /// What the runtime does with a padded input that is shorter than the kernel.
  enum class ShortInput {
    Refused,     ///< onnxruntime's convolutions
    GivesEmpty,  ///< TensorFlow and TFLite, if it is short by at most one stride
    GivesOne,    ///< onnxruntime's pools, whose division truncates
  };

  Dims kernel;
  Ints strides;
  Ints dilations;
  Padding padding = Padding::Explicit;
  Ints padsBefore;
  Ints padsAfter;
  /// Counts a last, partial window too, unless it would start in the padding.
  bool roundsUp = false;
  ShortInput shortInput = ShortInput::Refused;
};

/// The spatial dims of an image with a batch axis and a channel axis.
Dims spatialDims(const Shape& image, Channels channels);
Dim channelCount(const Shape& image, Channels channels);
Shape imageShape(Dim batch, const Dims& spatial, Dim depth, Channels channels);

/// How many positions the window takes along each of `sizes`.
Dims windowPositions(const Dims& sizes, const Window& window, Constraints& constraints);

Shape pool(const Shape& input, Channels channels, const Window& window, Constraints& constraints);
/// Every spatial axis becomes 1.
Shape globalPool(const Shape& input, Channels channels);

/// `inputChannels` is what the weights expect over all groups; pass unknown to check nothing.
Shape convolve(const Shape& input, Channels channels, const Window& window, Dim inputChannels, Dim outputChannels,
               Constraints& constraints);

/// The transposed convolution. With `Same` padding each size is multiplied by its stride.
Shape deconvolve(const Shape& input, Channels channels, const Window& window, const Ints& outputPadding,
                 Dim inputChannels, Dim outputChannels, Constraints& constraints);

}  // namespace shapewright
