#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "kernels/tensor_shape.hpp"

// Numbers cross the boundary in bulk, as doubles at the start of the scratch buffer. A list is its length, or -1 if
// it is absent, and then its items.
namespace shapewright::bindings {

std::byte* scratch();

class ScratchReader {
 public:
  std::span<const double> numbers();
  std::optional<kernels::Sizes> integers();

 private:
  const double* next_ = reinterpret_cast<const double*>(scratch());
};

class ScratchWriter {
 public:
  void integers(std::span<const std::int64_t> list);
  void integers(std::initializer_list<std::int64_t> list) { integers(std::span(list.begin(), list.size())); }

 private:
  double* next_ = reinterpret_cast<double*>(scratch());
};

/// JavaScript holds addresses as numbers.
inline std::byte* pointerTo(std::uintptr_t address) {
  return reinterpret_cast<std::byte*>(address);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace shapewright::bindings
