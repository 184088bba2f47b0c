// Rearrange patterns. The lines are the pattern, the input's shape, and the sizes of the axes p, q and r.
#include "rules/rearrange.hpp"

#include <algorithm>
#include <numeric>

#include "kernels/copy_plan.hpp"
#include "shape/parse_shape.hpp"
#include "support/target.hpp"

namespace shapewright::fuzz {
namespace {

constexpr std::int64_t kMostElements = 4096;

std::string_view takeLine(std::string_view& input) {
  const std::string_view line = input.substr(0, input.find('\n'));
  input.remove_prefix(std::min(input.size(), line.size() + 1));
  return line;
}

/// Moves numbered elements, and checks that the kernels put each where the view says.
void requireFaithfulCopy(const kernels::StridedView& view) {
  const auto count = static_cast<std::size_t>(view.shape.elementCount());
  std::vector<std::uint16_t> in(count);
  std::iota(in.begin(), in.end(), 0);
  std::vector<std::uint16_t> out(count);
  kernels::copyStrided(view, sizeof(in[0]), std::as_bytes(std::span(in)).data(),
                       std::as_writable_bytes(std::span(out)).data());
  std::vector<double> offsets(count);
  kernels::listOffsets(view, 0, offsets);
  if (!std::ranges::equal(out, offsets)) reportFinding("an element was moved to the wrong place");
}

Shape rearrangeData(const Ints& sizes, std::string_view source, std::span<const std::string> names, const Ints& given) {
  const kernels::TensorShape shape(sizes);
  const auto [view, result] = kernels::rearranged({shape, shape.strides()}, {source, shape.rank(), names}, given);
  if (shape.elementCount() <= kMostElements) requireFaithfulCopy(view);
  return toDims(result.sizes());
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::string_view input = asText(data, size);
  const std::string_view pattern = takeLine(input);
  accepts([&] {
    DimPool pool;
    Constraints constraints(pool);
    const Shape shape = parseShape(takeLine(input), pool);
    const Shape given = parseShape(takeLine(input), pool);
    if (!given.hasRank() || given.rank() > 3) return;
    std::vector<std::string> names = {"p", "q", "r"};
    names.resize(given.rank());

    const Shape inferred = rearrange(shape, pattern, names, given.dims(), constraints);
    if (!shape.isStatic() || !given.isStatic()) return;
    const Shape moved = rearrangeData(*toInts(shape.dims()), pattern, names, *toInts(given.dims()));
    if (inferred.isStatic() && moved != inferred) reportFinding("the rule gives ", inferred, " and the data ", moved);
  });
  return Tried;
}

}  // namespace shapewright::fuzz
