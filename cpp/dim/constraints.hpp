#pragma once

#include <vector>

#include "dim/pool.hpp"

namespace shapewright {

/// Names the size that a requirement is about: `"the channel count"`, or `{"each input", 2}` for axis 2 of each input.
struct Subject {
  Subject(const char* literal) : noun(literal) {}
  Subject(const char* literal, std::size_t onAxis) : noun(literal), axis(static_cast<int>(onAxis)) {}

  const char* noun;
  int axis = -1;
};

/// Something that a node needs of the sizes, and that could not be proven.
struct Constraint {
  enum class Relation : std::uint8_t {
    Equal,
    AtLeast,
    AtMost,
    MultipleOf,
    EqualOrOne,     ///< left is right, or 1
    Broadcastable,  ///< they are equal, or either is 1
    Holds,          ///< left is a true condition, and the subject is the whole message
  };

  Relation relation;
  Dim left;
  Dim right;
  /// It applies only where this condition is true.
  Dim when = 1;
  Subject subject;
  std::uint32_t node = 0;

  /// Whether the relation holds between two numbers.
  bool accepts(std::int64_t leftValue, std::int64_t rightValue) const;
  /// Says that the relation does not hold between these two.
  std::string describeFailure(Dim leftValue, Dim rightValue) const;
};

/// Everything that the rules assume. A requirement that is proven costs nothing, one that is proven false throws
/// SHAPE_MISMATCH, and any other is recorded with the current node and used to simplify later formulas.
class Constraints {
 public:
  explicit Constraints(DimPool& pool) : pool_(pool) {}

  /// Returns the better known of the two.
  Dim requireEqual(Dim actual, Dim expected, Subject subject);
  void requireAtLeast(Dim actual, Dim least, Subject subject);
  /// For a need that only some data has. It never throws, and nothing is assumed.
  void mayRequireAtLeast(Dim actual, Dim least, Subject subject);
  void requireAtMost(Dim actual, Dim most, Subject subject);
  /// Returns the quotient.
  Dim requireMultiple(Dim actual, Dim divisor, Subject subject);
  void requireEqualOrOne(Dim actual, Dim expected, Subject subject);
  /// Returns the broadcast size.
  Dim requireBroadcastable(Dim a, Dim b, Subject subject);
  /// For whatever fits no relation above. `failure` is a literal that says what is wrong when the condition is false.
  void require(Dim condition, const char* failure);

  /// A new named size from 0 to `most` (which may be unknown) that only the data decides. `stem` starts its name.
  Dim dataDependent(std::string_view stem, Dim most = Dim::unknown());

  DimPool& pool() const { return pool_; }
  const std::vector<Constraint>& recorded() const { return recorded_; }
  /// Whether no undecided branch is being inferred.
  bool isUnconditional() const { return condition_ == 1; }
  /// Makes `node` the owner of what is recorded from now on. Returns the previous owner.
  std::uint32_t enterNode(std::uint32_t node);
  /// A lasting copy, for a `failure` that is not a literal.
  const char* keep(std::string_view message);

  /// While it lives, `condition` is taken as true, and new constraints apply only under it.
  class Branch {
   public:
    Branch(Constraints& constraints, Dim condition);
    Branch(const Branch&) = delete;
    Branch& operator=(const Branch&) = delete;
    ~Branch();

   private:
    Constraints& constraints_;
    Dim outerCondition_;
    std::size_t outerAssumptions_;
    bool keepsAssumptions_;
  };

  /// A state to go back to, forgetting all that was recorded and assumed since.
  struct Checkpoint {
    std::size_t recorded;
    std::size_t assumptions;
    Arena::Mark messages;
  };
  Checkpoint checkpoint() const { return {recorded_.size(), pool_.assumptionCount(), messages_.mark()}; }
  void rollBack(Checkpoint checkpoint);

 private:
  void settle(Dim holds, Constraint::Relation relation, Dim left, Dim right, Subject subject);

  DimPool& pool_;
  std::vector<Constraint> recorded_;
  HashIndex index_;
  Arena messages_;
  Dim condition_ = 1;
  std::uint32_t node_ = 0;
};

}  // namespace shapewright
