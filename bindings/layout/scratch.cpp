#include "scratch.hpp"

#include <emscripten/bind.h>

#include "kernels/transfer.hpp"

namespace shapewright::bindings {
namespace {

alignas(64) std::byte buffer[kernels::Transfer::kScratchBytes];

std::uintptr_t scratchAddress() { return reinterpret_cast<std::uintptr_t>(buffer); }
std::size_t scratchBytes() { return sizeof buffer; }

}  // namespace

std::byte* scratch() { return buffer; }

std::span<const double> ScratchReader::numbers() {
  const double length = *next_++;
  const std::span list(next_, length < 0 ? 0 : static_cast<std::size_t>(length));
  next_ += list.size();
  return list;
}

std::optional<kernels::Sizes> ScratchReader::integers() {
  const bool isAbsent = *next_ < 0;
  kernels::Sizes list;
  for (const double number : numbers()) list.push_back(static_cast<std::int64_t>(number));
  return isAbsent ? std::nullopt : std::optional(list);
}

void ScratchWriter::integers(std::span<const std::int64_t> list) {
  *next_++ = static_cast<double>(list.size());
  for (const std::int64_t integer : list) *next_++ = static_cast<double>(integer);
}

EMSCRIPTEN_BINDINGS(scratch) {
  emscripten::function("scratchAddress", &scratchAddress);
  emscripten::function("scratchBytes", &scratchBytes);
}

}  // namespace shapewright::bindings
