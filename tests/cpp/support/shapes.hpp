#pragma once

#include <catch2/catch_test_macros.hpp>

#include "base/error.hpp"
#include "dim/constraints.hpp"
#include "dim/parse.hpp"
#include "shape/parse_shape.hpp"
#include "shape/tensor.hpp"

namespace shapewright {

/// A pool to write formulas in.
struct Formulas {
  Dim dim(std::string_view formula) { return parseDim(formula, pool); }
  Dims dims(std::string_view list) { return parseDimList(list, pool); }
  Shape shape(std::string_view source) { return parseShape(source, pool); }
  Tensor tensor(std::string_view source) { return {DType::Float32, shape(source)}; }

  DimPool pool;
  Constraints constraints{pool};
};

/// The error that `call` throws. The test fails if it throws none.
inline Error refusalOf(FunctionRef<void()> call) {
  try {
    call();
  } catch (const Error& error) {
    return error;
  }
  FAIL("the call was not refused");
  throw Undetermined();
}

}  // namespace shapewright
