#include "rules/movement.hpp"

#include "base/checked.hpp"
#include "base/error.hpp"
#include "kernels/permutation.hpp"
#include "rules/broadcast.hpp"
#include "rules/contents.hpp"
#include "rules/generate.hpp"
#include "rules/indices.hpp"

namespace shapewright {
namespace {

/// `input`, repeated to fill a shape that it broadcasts to.
Tensor repeatedTo(const Tensor& input, const Shape& shape) {
  Tensor result = viewOf(input, shape, [&](View& view) {
    for (std::size_t axis = 0; axis < view.sizes.size(); ++axis) {
      if (view.sizes[axis] == 1) view.strides[axis] = 0;
    }
    view.sizes = *toInts(shape.dims());
    while (view.strides.size() < view.sizes.size()) view.strides.insertAt(0, 0);
  });
  // Every broadcast of a value comes through here, and a value needs no `largest`.
  result.largest = result.value ? input.largest : largestOf(input);
  return result;
}

struct Image {
  Image(const Shape& shape, Channels channels) : isChannelsFirst(channels == Channels::First) {
    const Dims dims = shape.withRank(4).dims();
    batch = dims[0];
    depth = dims[isChannelsFirst ? 1 : 3];
    height = dims[isChannelsFirst ? 2 : 1];
    width = dims[isChannelsFirst ? 3 : 2];
  }

  Shape with(Dim rows, Dim columns, Dim channels) const {
    return isChannelsFirst ? Shape{batch, channels, rows, columns} : Shape{batch, rows, columns, channels};
  }

  bool isChannelsFirst;
  Dim batch, height, width, depth;
};

Dim checkedBlock(std::int64_t block) {
  if (block < 1) failMismatch("the block size must be at least 1, but is ", block);
  return block;
}

}  // namespace

Tensor transpose(const Tensor& input, const std::optional<Ints>& permutation) {
  if (!permutation && !input.shape.hasRank()) return input.reshaped({});
  const Dims sizes = (input.shape.hasRank() ? input.shape : input.shape.withRank(permutation->size())).dims();
  const kernels::Permutation order =
      permutation ? kernels::checkedPermutation(*permutation, sizes.size()) : kernels::reversedAxes(sizes.size());
  Dims permuted;
  for (const std::size_t axis : order) permuted.push_back(sizes[axis]);
  Tensor result = viewOf(input, std::move(permuted), [&](View& view) {
    const View whole = view;
    for (std::size_t axis = 0; axis < order.size(); ++axis) {
      view.sizes[axis] = whole.sizes[order[axis]];
      view.strides[axis] = whole.strides[order[axis]];
    }
  });
  result.largest = input.largest;
  if (input.step == 0 || (!input.step.isUnknown() && isLine(input.shape))) result.step = input.step;
  return result;
}

Tensor expand(const Tensor& input, const Dims& target, Constraints& constraints) {
  return repeatedTo(input, broadcast(input.shape, shapeFromSizes(target, constraints), constraints));
}

Tensor broadcastTo(const Tensor& input, const Dims& target, Constraints& constraints) {
  const Shape shape = shapeFromSizes(target, constraints);
  requireBroadcastsTo(input.shape, shape, "the input", constraints);
  return repeatedTo(input, shape);
}

Tensor tile(const Tensor& input, const Dims& repeats, Constraints& constraints) {
  Dims sizes = input.shape.withRank(repeats.size()).dims();
  for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
    constraints.requireAtLeast(repeats[axis], 0, {"the repeats", axis});
    if (sizes[axis].isConstant() && repeats[axis].isConstant()) {
      checkedMultiply(sizes[axis].constant(), repeats[axis].constant());
    }
    sizes[axis] = sizes[axis] * repeats[axis];
  }
  Tensor result = viewOf(input, std::move(sizes), [&](View& view) {
    for (std::size_t axis = repeats.size(); axis-- > 0;) {
      view.sizes.insertAt(axis, repeats[axis].constant());
      view.strides.insertAt(axis, 0);
    }
  });
  result.largest = input.largest;
  return result;
}

Tensor reverse(const Tensor& input, const Ints& axes) {
  for (const std::int64_t axis : axes) static_cast<void>(input.shape[axis]);
  Tensor result = viewOf(input, input.shape, [&](View& view) {
    for (const std::int64_t listed : axes) {
      const std::size_t axis = input.shape.resolve(listed);
      view.offset += (view.sizes[axis] - 1) * view.strides[axis];
      view.strides[axis] = -view.strides[axis];
    }
  });
  result.largest = input.largest;
  return result;
}

Tensor depthToSpace(const Tensor& input, std::int64_t block, Channels channels, BlockOrder order,
                    Constraints& constraints) {
  const Image image(input.shape, channels);
  const Dim side = checkedBlock(block);
  const Dim depth = constraints.requireMultiple(image.depth, side * side, "the channel count");
  const bool isDepthLast = order == BlockOrder::DepthLast;
  const Shape parts = isDepthLast ? Shape{side, side, depth} : Shape{depth, side, side};
  const Shape pixels{image.height, image.width};
  const Shape split =
      Shape{image.batch}.followedBy(image.isChannelsFirst ? parts.followedBy(pixels) : pixels.followedBy(parts));
  const Ints permutation = image.isChannelsFirst ? (isDepthLast ? Ints{0, 3, 4, 1, 5, 2} : Ints{0, 1, 4, 2, 5, 3})
                                                 : (isDepthLast ? Ints{0, 1, 3, 2, 4, 5} : Ints{0, 1, 4, 2, 5, 3});
  return transpose(input.reshaped(split), permutation)
      .reshaped(image.with(image.height * side, image.width * side, depth));
}

Tensor spaceToDepth(const Tensor& input, std::int64_t block, Channels channels, Constraints& constraints) {
  const Image image(input.shape, channels);
  const Dim side = checkedBlock(block);
  const Dim rows = constraints.requireMultiple(image.height, side, "the height");
  const Dim columns = constraints.requireMultiple(image.width, side, "the width");
  const Shape split = image.isChannelsFirst ? Shape{image.batch, image.depth, rows, side, columns, side}
                                            : Shape{image.batch, rows, side, columns, side, image.depth};
  return transpose(input.reshaped(split), image.isChannelsFirst ? Ints{0, 3, 5, 1, 2, 4} : Ints{0, 1, 3, 2, 4, 5})
      .reshaped(image.with(rows, columns, image.depth * side * side));
}

}  // namespace shapewright
