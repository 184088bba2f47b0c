#pragma once

namespace shapewright {

/// The subject of a reshape's element-count constraint, by whose address the constraint can be told from others.
inline constexpr char kRegroupedSizes[] = "the product of the regrouped sizes";

}  // namespace shapewright
