#include "dim/real.hpp"
#include "formats/onnx/ops/family.hpp"
#include "rules/generate.hpp"

namespace shapewright::onnx {
namespace {

using enum DType;

/// Input 0, with each of the attribute `axes` set by `newSize(old size, the entry for that axis)`.
Shape withResizedAxes(OpContext& op, const Dims& entries, FunctionRef<Dim(Dim, Dim)> newSize) {
  const std::optional<Ints> named = op.optionalInts("axes");
  const Shape input = named ? op.shape(0) : op.shape(0).withRank(entries.size());
  const Ints axes = axesOrAll(named, input);
  if (axes.size() != entries.size()) failMismatch("there are ", entries.size(), " sizes or scales for the axes ", axes);
  Dims dims = input.dims();
  for (std::size_t i = 0; i < axes.size(); ++i) {
    Dim& size = dims[static_cast<std::size_t>(axes[i])];
    size = newSize(size, entries[i]);
  }
  return dims;
}

Shape resizeByScales(OpContext& op, const Dims& scales) {
  return withResizedAxes(op, scales, [&](Dim size, Dim factor) { return scaleSize(size, factor, op.constraints); });
}

template <std::size_t Input>
Shape resizeByInput(OpContext& op) {
  const Tensor& scales = op.input(Input);
  return scales.value ? resizeByScales(op, *scales.value)
                      : withResizedAxes(op, op.values(Input), [](Dim, Dim) { return Dim::unknown(); });
}

Shape resizeByAttribute(OpContext& op) {
  Dims scales;
  for (const double factor : op.reals("scales")) scales.push_back(real::constant(factor, op.constraints.pool()));
  return resizeByScales(op, scales);
}

Shape resize(OpContext& op) {
  if (!op.has(3) || provenEqual(op.shape(3).size(), 0)) return resizeByInput<2>(op);
  const Dims sizes = op.values(3);
  Dims originals;
  Shape stretched = withResizedAxes(op, sizes, [&](Dim original, Dim wanted) {
    originals.push_back(original);
    if (provenEqual(original, wanted)) return wanted;
    op.constraints.requireAtLeast(original, 1, "a size before resizing");
    op.constraints.requireAtLeast(wanted, 1, "a size after resizing");
    return wanted;
  });
  const std::string_view policy = op.string("keep_aspect_ratio_policy", "stretch");
  if (policy == "stretch") return stretched;

  // All axes take the least or the greatest of their ratios. Rounding keeps order, so it can come first.
  return withResizedAxes(op, sizes, [&](Dim original, Dim) {
    Dim best;
    for (std::size_t i = 0; i < sizes.size(); ++i) {
      const Dim rounded = ceilDiv(scale(original * 2, sizes[i], originals[i]), 2);
      best = i == 0 ? rounded : policy == "not_larger" ? min(best, rounded) : max(best, rounded);
    }
    return best;
  });
}

/// One image of these sizes for each box in input 1.
Shape crops(OpContext& op, const Dims& sizes) {
  const Dim count = op.shape(1).withRank(2)[0];
  requireShape(op, 2, {count}, "the batch indices");
  return Shape{count, op.shape(0).withRank(4)[1]}.followedBy(Shape(sizes).withRank(2));
}

Shape gridSample(OpContext& op) {
  const Shape grid = op.shape(1).withRank(op.shape(0).withRankAtLeast(3).rank());
  op.constraints.requireEqual(grid[-1], static_cast<std::int64_t>(grid.rank()) - 2, "the last axis of the grid");
  const Dim batch = op.constraints.requireEqual(op.shape(0)[0], grid[0], "the batch size");
  return Shape{batch, op.shape(0)[1]}.followedBy(grid.slice(1, -1));
}

Shape affineGrid(OpContext& op) {
  const Shape image = Shape(op.values(1)).withRankAtLeast(4);
  const Dim spatialRank = static_cast<std::int64_t>(image.rank()) - 2;
  requireShape(op, 0, {image[0], spatialRank, spatialRank + 1}, "theta");
  return image.withoutAxis(1).followedBy({spatialRank});
}

Shape suppressOverlaps(OpContext& op) {
  const Shape boxes = merge(op.shape(0), {Dim::unknown(), Dim::unknown(), 4}, "the boxes", op.constraints);
  const Shape scores = merge(op.shape(1), {boxes[0], Dim::unknown(), boxes[1]}, "the scores", op.constraints);
  const Dim limit = op.scalar(2, 0);
  const Dim perClass = isPrintable(limit) ? min(max(limit, 0), scores[2]) : scores[2];
  return {op.constraints.dataDependent("selected", scores[0] * scores[1] * perClass), 3};
}

Shape decodeImage(OpContext& op) {
  const Dim height = op.constraints.dataDependent("height");
  return {height, op.constraints.dataDependent("width"), op.string("pixel_format") == "Grayscale" ? 1 : 3};
}

constexpr OpEntry kStandard[] = {
    {"Upsample", Since{7}, resizeByAttribute},
    {"Resize Upsample", Since{9}, resizeByInput<1>},
    {"Resize", Since{11}, resize},
    {"CenterCropPad",
     [](OpContext& op) { return withResizedAxes(op, op.values(1), [](Dim, Dim size) { return size; }); }},
    {"MaxRoiPool", [](OpContext& op) { return crops(op, toDims(op.ints("pooled_shape"))); }},
    {"RoiAlign",
     [](OpContext& op) { return crops(op, {op.integer("output_height", 1), op.integer("output_width", 1)}); }},
    {"GridSample", gridSample},
    {"AffineGrid", affineGrid},
    {"NonMaxSuppression", Types{Int64}, suppressOverlaps},
    {"ImageDecoder", Types{UInt8}, decodeImage},
};

constexpr OpEntry kMicrosoft[] = {
    {"CropAndResize", [](OpContext& op) { return crops(op, op.values(3)); }},
    {"GridSample", gridSample},
};

}  // namespace

constinit const Family kImages{kStandard, kMicrosoft};

}  // namespace shapewright::onnx
