#include "rules/elementwise.hpp"

#include <cmath>

#include "dim/real.hpp"
#include "rules/broadcast.hpp"
#include "rules/indices.hpp"
#include "rules/movement.hpp"

namespace shapewright {
namespace {

using real::Precision;

Precision precisionOf(DType dtype) { return dtype == DType::Float64 ? Precision::Double : Precision::Single; }
bool isFollowed(DType dtype) { return isInteger(dtype) || isReal(dtype) || dtype == DType::Bool; }
bool givesBoolean(Binary operation) { return operation >= Binary::Equal; }

/// What an integer becomes in a tensor of this type. Formulas of sizes are taken to fit in 32 bits.
Dim storedAs(DType dtype, Dim value) {
  const Bounds bounds = boundsOf(value);
  const bool isUnsigned = dtype >= DType::UInt8;
  if (dtype == DType::Bool) return logicalNot(isEqual(value, 0));
  if (dtype == DType::Int64 || dtype == DType::UInt64) return isUnsigned && bounds.low < 0 ? Dim::unknown() : value;
  const std::int64_t count = std::int64_t{1} << (8 * elementBytes(dtype));
  const std::int64_t least = isUnsigned ? 0 : -count / 2;
  if (value.isConstant()) return floorMod(floorMod(value, count) - least, count) + least;
  const bool fits =
      elementBytes(dtype) == 4 ? !isUnsigned || bounds.low >= 0 : bounds.low >= least && bounds.high < least + count;
  return fits ? value : Dim::unknown();
}

Dim power(Dim base, Dim exponent) {
  constexpr std::int64_t kLargestExponent = 62;
  if (!exponent.isConstant() || exponent.constant() < 0 || exponent.constant() > kLargestExponent) return {};
  Dim result = 1;
  for (std::int64_t i = 0; i < exponent.constant(); ++i) result = result * base;
  return result;
}

Dim applyToIntegers(Binary operation, Dim a, Dim b) {
  switch (operation) {
    case Binary::Add: return a + b;
    case Binary::Subtract: return a - b;
    case Binary::Multiply: return a * b;
    case Binary::Divide: return truncDiv(a, b);
    case Binary::FloorDivide: return floorDiv(a, b);
    case Binary::FloorModulo: return floorMod(a, b);
    case Binary::TruncModulo: return a - b * truncDiv(a, b);
    case Binary::Power: return power(a, b);
    case Binary::Min: return min(a, b);
    case Binary::Max: return max(a, b);
    case Binary::Equal: return isEqual(a, b);
    case Binary::Xor:
    case Binary::NotEqual: return logicalNot(isEqual(a, b));
    case Binary::Less: return logicalNot(isAtLeast(a, b));
    case Binary::LessEqual: return isAtLeast(b, a);
    case Binary::Greater: return logicalNot(isAtLeast(b, a));
    case Binary::GreaterEqual: return isAtLeast(a, b);
    case Binary::And: return logicalAnd(a, b);
    case Binary::Or: break;
  }
  return logicalOr(a, b);
}

Dim squareRoot(Dim a, Precision precision, DimPool& pool) {
  const auto value = real::toDouble(a);
  if (!value) return Dim::unknown();
  return real::constant(precision == Precision::Single ? std::sqrt(static_cast<float>(*value)) : std::sqrt(*value),
                        pool);
}

Dim applyToReals(Binary operation, Dim a, Dim b, Precision precision, DimPool& pool) {
  switch (operation) {
    case Binary::Add: return real::add(a, b, precision, pool);
    case Binary::Subtract: return real::add(a, real::negate(b), precision, pool);
    case Binary::Multiply: return real::multiply(a, b, precision, pool);
    case Binary::Divide: return real::divide(a, b, precision, pool);
    case Binary::FloorDivide: return real::floor(real::divide(a, b, precision, pool));
    default: break;
  }
  if (real::isWhole(a) && real::isWhole(b)) return real::convert(applyToIntegers(operation, a, b), precision, pool);
  if (operation == Binary::Power && real::toDouble(b) == 0.5) return squareRoot(a, precision, pool);
  const auto x = real::toDouble(a);
  const auto y = real::toDouble(b);
  const bool isExtreme = operation == Binary::Min || operation == Binary::Max;
  if (!x || !y)
    return isExtreme ? real::choose(operation == Binary::Min ? min : max, a, b, precision, pool) : Dim::unknown();
  if (isExtreme) return (*x < *y) == (operation == Binary::Min) ? a : b;
  return givesBoolean(operation) ? applyToIntegers(operation, *x < *y ? -1 : *x > *y ? 1 : 0, 0) : Dim::unknown();
}

Dim applyUnary(Unary operation, Dim a, DType dtype, DimPool& pool) {
  const auto with = [&](Binary how, Dim x, Dim y) { return applyBinary(how, x, y, dtype, pool); };
  switch (operation) {
    case Unary::Negate: return with(Binary::Subtract, 0, a);
    case Unary::Abs: return with(Binary::Max, a, with(Binary::Subtract, 0, a));
    case Unary::Sign: return with(Binary::Greater, a, 0) - with(Binary::Less, a, 0);
    case Unary::Not: return with(Binary::Equal, a, 0);
    case Unary::Floor: return real::floor(a);
    case Unary::Ceil: return real::ceil(a);
    case Unary::Sqrt: return isReal(dtype) ? squareRoot(a, precisionOf(dtype), pool) : Dim::unknown();
    case Unary::Square: return with(Binary::Multiply, a, a);
    case Unary::Reciprocal: return with(Binary::Divide, 1, a);
    case Unary::Relu: return with(Binary::Max, a, 0);
    case Unary::RoundHalfEven: break;
  }
  return real::round(a);
}

/// The elements of `input`, repeated to fill `result`, whose size is followed.
Dims elementsFor(const Tensor& input, const Tensor& result, std::size_t count, Constraints& constraints) {
  if (!input.value) return Dims(count);
  if (input.value->size() == count) return *input.value;
  if (input.value->size() == 1) return Dims(count, input.value->front());
  return *broadcastTo(input, result.shape.dims(), constraints).value;
}

/// Whether broadcasting pairs every element of one with every element of the other.
bool pairsAllElements(const Shape& a, const Shape& b) {
  if (!a.hasRank() || !b.hasRank()) return false;
  for (std::int64_t axis = -static_cast<std::int64_t>(std::min(a.rank(), b.rank())); axis < 0; ++axis) {
    if (a[axis] != 1 && b[axis] != 1) return false;
  }
  return true;
}

/// Carries `largest` and `step` through the arithmetic that makes flat indices out of ranges.
void followRun(Binary operation, const Tensor& run, const Tensor& other, Tensor& result, DimPool& pool) {
  const auto combine = [&](Dim a, Dim b) { return applyBinary(operation, a, b, result.dtype, pool); };
  const Dim only = other.value && other.value->size() == 1 ? other.value->front() : Dim::unknown();
  if (!real::isWhole(only)) {
    const bool isOuterSum = operation == Binary::Add && pairsAllElements(run.shape, other.shape);
    if (isOuterSum) result.largest = combine(run.largest, largestOf(other));
    if (operation == Binary::Multiply && isRunningCount(run)) result.largest = countingUpTo(run.largest, pool);
  } else if (operation == Binary::Add || operation == Binary::Subtract) {
    result.largest = combine(run.largest, only);
    result.step = run.step;
  } else if (operation == Binary::Multiply && isInteger(result.dtype) && provenAtLeast(only, 0)) {
    result.largest = combine(run.largest, only);
    result.step = combine(run.step, only);
  }
}

/// The 16-bit floats keep only what they hold exactly: whole numbers with no more digits than they have.
Dim storedAsHalf(DType dtype, Dim value) {
  const std::int64_t most = dtype == DType::Float16 ? 2048 : 256;
  return real::isWhole(value) && provenAtLeast(most, abs(value)) ? value : Dim::unknown();
}

Tensor mapElements(const Tensor& input, DType dtype, FunctionRef<Dim(Dim)> map) {
  Tensor result(dtype, input.shape);
  if (!input.value || !(isFollowed(dtype) || isHalf(dtype))) return result;
  result.value = input.value;
  for (Dim& element : *result.value) element = map(element);
  return result;
}

}  // namespace

Dim applyBinary(Binary operation, Dim a, Dim b, DType dtype, DimPool& pool) {
  if (isReal(dtype)) return applyToReals(operation, a, b, precisionOf(dtype), pool);
  if (!isFollowed(dtype) || exprOfKind(a, Expr::Kind::Real) || exprOfKind(b, Expr::Kind::Real)) return Dim::unknown();
  const Dim result = applyToIntegers(operation, a, b);
  return givesBoolean(operation) ? result : storedAs(dtype, result);
}

Tensor binary(Binary operation, const Tensor& a, const Tensor& b, Constraints& constraints) {
  const DType dtype = a.dtype != DType::Unknown || operation == Binary::Power ? a.dtype : b.dtype;
  Tensor result(givesBoolean(operation) ? DType::Bool : dtype, broadcast(a.shape, b.shape, constraints));
  if (!a.largest.isUnknown()) followRun(operation, a, b, result, constraints.pool());
  const bool commutes = operation == Binary::Add || operation == Binary::Multiply;
  if (commutes && !b.largest.isUnknown() && result.largest.isUnknown())
    followRun(operation, b, a, result, constraints.pool());
  const auto count = a.value || b.value ? result.followedSize() : std::nullopt;
  if (!count) return result;
  Dims& elements = result.value.emplace(elementsFor(a, result, *count, constraints));
  const Dims right = elementsFor(b, result, *count, constraints);
  for (std::size_t i = 0; i < *count; ++i) {
    elements[i] = applyBinary(operation, elements[i], right[i], dtype, constraints.pool());
  }
  return result;
}

Tensor unary(Unary operation, const Tensor& input, Constraints& constraints) {
  return mapElements(input, input.dtype,
                     [&](Dim a) { return applyUnary(operation, a, input.dtype, constraints.pool()); });
}

Tensor cast(const Tensor& input, DType to, Constraints& constraints) {
  if (to == input.dtype) return input.reshaped(input.shape);
  DimPool& pool = constraints.pool();
  Tensor result = mapElements(input, to, [&](Dim element) {
    if (isReal(to)) return real::convert(element, precisionOf(to), pool);
    if (isHalf(to)) return storedAsHalf(to, element);
    if (to == DType::Bool) return applyBinary(Binary::NotEqual, element, 0, input.dtype, pool);
    return storedAs(to, real::isWhole(element) ? element : real::truncate(element));
  });
  if (to == DType::Int32 || to == DType::Int64 || isReal(to)) {
    result.largest = input.largest;
    result.step = input.step;
    result.largestByColumn = input.largestByColumn;
  } else if (to == DType::Bool && input.step == 0) {
    result.largest = storedAs(to, input.largest);
    result.step = 0;
  }
  return result;
}

Tensor where(const Tensor& condition, const Tensor& ifTrue, const Tensor& ifFalse, Constraints& constraints) {
  const Shape choices = broadcast(ifTrue.shape, ifFalse.shape, constraints);
  Tensor result(ifTrue.dtype != DType::Unknown ? ifTrue.dtype : ifFalse.dtype,
                broadcast(condition.shape, choices, constraints));
  const auto count = ifTrue.value || ifFalse.value ? result.followedSize() : std::nullopt;
  if (!count) return result;
  const Dims conditions = elementsFor(condition, result, *count, constraints);
  const Dims others = elementsFor(ifFalse, result, *count, constraints);
  Dims& elements = result.value.emplace(elementsFor(ifTrue, result, *count, constraints));
  for (std::size_t i = 0; i < *count; ++i) {
    const bool canSelect = conditions[i].isConstant() || (real::isWhole(elements[i]) && real::isWhole(others[i]));
    elements[i] = canSelect ? select(conditions[i], elements[i], others[i]) : Dim::unknown();
  }
  return result;
}

}  // namespace shapewright
