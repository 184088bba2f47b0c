#include "base/small_vector.hpp"

#include "base/error.hpp"

namespace shapewright {

void failListTooShort(std::size_t size) { failMismatch("a list of ", size, " sizes, axes or values is too short"); }

}  // namespace shapewright
