#pragma once

#include "dim/pool.hpp"

// Elements of float tensors, for sizes that pass through floats, as in `floor(float(h) * 0.5)` or a Resize scale.
// A whole number is an ordinary Dim. Any other is a `Real` formula, which only the functions here may be given.
// A result is what IEEE arithmetic gives, or unknown. Symbolic sizes are taken to be exact in a float.
namespace shapewright::real {

enum class Precision { Single, Double };

Dim constant(double value, DimPool& pool);
/// The value, if it is constant.
std::optional<double> toDouble(Dim value);
bool isWhole(Dim value);

Dim negate(Dim a);
Dim add(Dim a, Dim b, Precision precision, DimPool& pool);
Dim multiply(Dim a, Dim b, Precision precision, DimPool& pool);
Dim divide(Dim a, Dim b, Precision precision, DimPool& pool);
Dim choose(Dim (*minOrMax)(Dim, Dim), Dim a, Dim b, Precision precision, DimPool& pool);
/// The value after a cast to this precision.
Dim convert(Dim a, Precision precision, DimPool& pool);

Dim floor(Dim a);
Dim ceil(Dim a);
Dim truncate(Dim a);
/// To the nearest whole number, and a half to the even one.
Dim round(Dim a);

}  // namespace shapewright::real
