#pragma once

#include "dim/substitute.hpp"

namespace shapewright {

/// Thrown by whatever is asked for something that is not known, such as the rank of an unranked shape. The graph walk
/// catches it and leaves the node's remaining outputs unknown, so a rule handles only the cases it can say more about.
struct Undetermined {};
[[noreturn]] void throwUndetermined();

/// The number; throws `Undetermined` if it is not constant.
std::int64_t constantOf(Dim dim);

/// Counts an axis from the front. Throws SHAPE_MISMATCH unless -rank <= axis < rank.
std::size_t resolveAxis(std::int64_t axis, std::size_t rank);

/// A list of dims, or (as default-constructed) a shape of unknown rank.
class Shape {
 public:
  Shape() = default;
  Shape(std::initializer_list<Dim> dims) : dims_(dims), hasRank_(true) {}
  /// Throws LIMIT_EXCEEDED past the rank limit.
  Shape(Dims dims);
  static Shape unranked() { return {}; }
  static Shape scalar() { return Dims(); }
  /// All `rank` dims are unknown.
  static Shape ofRank(std::int64_t rank);

  bool hasRank() const { return hasRank_; }
  // These three throw `Undetermined` when the rank is unknown.
  std::size_t rank() const { return dims().size(); }
  const Dims& dims() const {
    if (!hasRank_) throwUndetermined();
    return dims_;
  }
  std::size_t resolve(std::int64_t axis) const { return resolveAxis(axis, rank()); }

  // These take an unknown rank in their stride. Axes may be negative, and are checked.
  Dim operator[](std::int64_t axis) const;
  Shape withDim(std::int64_t axis, Dim dim) const;
  Shape withoutAxis(std::int64_t axis) const;
  /// `axis` is a position in the result.
  Shape withNewAxis(std::int64_t axis, Dim dim) const;
  /// Axes `begin` up to `end`, clamped, as in Python.
  Shape slice(std::int64_t begin, std::int64_t end = INT64_MAX) const;
  /// This shape's axes, then those of `tail`.
  Shape followedBy(const Shape& tail) const;
  /// The same shape, known to have this rank. Throws SHAPE_MISMATCH if it has another.
  Shape withRank(std::size_t wanted) const;
  Shape withRankAtLeast(std::size_t least) const;

  /// The element count.
  Dim size() const;
  bool isStatic() const;

  friend bool operator==(const Shape&, const Shape&) = default;

 private:
  Dims dims_;
  bool hasRank_ = false;
};

/// The symbols of all its dims, in order of appearance.
Symbols symbolsOf(const Shape& shape);
Shape substitute(const Shape& shape, FunctionRef<std::optional<Dim>(const Expr& part)> replace);

/// "[2, ?, seq]", or "?" for an unknown rank.
void appendText(std::string& out, const Shape& shape);

}  // namespace shapewright
