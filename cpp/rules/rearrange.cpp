#include "rules/rearrange.hpp"

#include "kernels/rearrange_pattern.hpp"

namespace shapewright {

Shape rearrange(const Shape& input, std::string_view pattern, std::span<const std::string> names, const Dims& sizes,
                Constraints& constraints) {
  const kernels::RearrangePattern parsed(pattern, input.hasRank() ? std::optional(input.rank()) : std::nullopt, names);
  if (!input.hasRank() && parsed.hasEllipsis) return Shape::unranked();

  Dims elementary(parsed.names.size(), 1);
  for (std::size_t i = 0; i < sizes.size(); ++i) elementary[parsed.givenAxes[i]] = sizes[i];
  for (std::size_t axis = 0; axis < parsed.inputGroups.size(); ++axis) {
    const auto& group = parsed.inputGroups[axis];
    const Dim size = input[static_cast<std::int64_t>(axis)];
    const Dim given = product(std::span(elementary).subspan(group.begin, group.end - group.begin));
    if (size.isConstant() && given.isConstant()) parsed.splitSize(axis, size.constant(), given.constant());
    if (group.inferred) {
      elementary[*group.inferred] = constraints.requireMultiple(size, given, {"the input", axis});
    } else {
      constraints.requireEqual(size, given, {"the input", axis});
    }
  }

  Dims result;
  for (const auto& group : parsed.outputGroups) {
    Dim size = 1;
    for (std::size_t i = group.begin; i < group.end; ++i) size = size * elementary[parsed.permutation[i]];
    result.push_back(size);
  }
  return result;
}

}  // namespace shapewright
