#pragma once

#include "graph/op_table.hpp"

namespace shapewright::onnx {

inline constexpr int kNewestOpset = 27;
inline constexpr std::size_t kDomainCount = 5;

/// One for each domain, with ai.onnx first.
std::span<const OpTable* const> opTables();

}  // namespace shapewright::onnx
