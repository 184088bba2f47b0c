#include "dim/parse.hpp"

#include <algorithm>
#include <utility>

#include "base/checked.hpp"
#include "base/error.hpp"
#include "base/limits.hpp"
#include "dim/polynomial.hpp"

namespace shapewright {
namespace {

bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool startsName(char c) { return isLetter(c) || c == '_' || c == '$' || static_cast<unsigned char>(c) >= 0x80; }
bool continuesName(char c) { return startsName(c) || isDigit(c) || c == '.' || c == ':'; }
bool meansUnknown(std::string_view word) { return word == "None" || word == "null"; }

/// `/` is true division, so a part of a formula is a fraction until `floor` or `ceil` makes it whole.
struct Fraction {
  Dim numerator;
  Dim denominator = 1;
};

Fraction operator+(Fraction a, Fraction b) {
  if (a.denominator == b.denominator) return {a.numerator + b.numerator, a.denominator};
  return {a.numerator * b.denominator + b.numerator * a.denominator, a.denominator * b.denominator};
}
Fraction operator-(Fraction a) { return {-a.numerator, a.denominator}; }
Fraction operator*(Fraction a, Fraction b) { return {a.numerator * b.numerator, a.denominator * b.denominator}; }

class Parser {
 public:
  Parser(std::string_view source, DimPool& pool) : source_(source), pool_(pool) {}

  Dim formula() {
    mentionsUnknown_ = false;
    const Dim dim = whole(comparison());
    if (dim.isUnknown() && !mentionsUnknown_) refuse("the formula is too large", ErrorCode::LimitExceeded);
    return dim;
  }

  bool take(std::string_view token) {
    if (atEnd() || !source_.substr(at_).starts_with(token)) return false;
    at_ += token.size();
    return true;
  }

  bool atEnd() {
    at_ = std::min(source_.find_first_not_of(" \t\r\n", at_), source_.size());
    return at_ == source_.size();
  }

  [[noreturn]] void refuse(std::string_view fault, ErrorCode code = ErrorCode::InvalidArgument) const {
    constexpr std::size_t kShown = 200;
    fail(code, "cannot read ", Quoted{source_.substr(0, kShown)}, " at character ", at_ + 1, ": ", fault);
  }

 private:
  void expect(std::string_view token) {
    if (!take(token)) refuse(text("expected ", Quoted{token}));
  }

  Dim whole(Fraction value) const {
    if (value.denominator == 1 || value.numerator.isUnknown() || value.denominator.isUnknown()) {
      return floorDiv(value.numerator, value.denominator);
    }
    const Dim quotient = exactQuotient(value.numerator, value.denominator);
    if (quotient.isUnknown()) refuse("a division may leave a remainder, so write floor(a/b) or ceil(a/b)");
    return quotient;
  }

  Fraction divisor() {
    const Fraction value = signedPower();
    if (value.numerator == 0) refuse("division by zero");
    return {value.denominator, value.numerator};
  }

  Fraction comparison() {
    const Fraction left = sum();
    if (take("==")) return {isEqual(whole(left), whole(sum()))};
    if (take("!=")) return {logicalNot(isEqual(whole(left), whole(sum())))};
    if (take(">=")) return {isAtLeast(whole(left), whole(sum()))};
    if (take("<=")) return {isAtLeast(whole(sum()), whole(left))};
    if (take(">")) return {isAtLeast(whole(left), whole(sum()) + 1)};
    if (take("<")) return {isAtLeast(whole(sum()), whole(left) + 1)};
    return left;
  }

  Fraction sum() {
    for (Fraction total = product();;) {
      if (take("+")) {
        total = total + product();
      } else if (take("-")) {
        total = total + -product();
      } else {
        return total;
      }
    }
  }

  Fraction product() {
    for (Fraction result = signedPower();;) {
      if (take("*")) {
        result = result * signedPower();
      } else if (take("//")) {
        result = result * divisor();
        result = {floorDiv(result.numerator, result.denominator)};
      } else if (take("/")) {
        result = result * divisor();
      } else if (take("%")) {
        const Fraction inverse = divisor();
        result = {floorMod(whole(result), whole({inverse.denominator, inverse.numerator}))};
      } else {
        return result;
      }
    }
  }

  Fraction signedPower() {
    // A printed formula nests no deeper than its size.
    if (++depth_ > limits::kFormulaSize) refuse("it is nested too deeply", ErrorCode::LimitExceeded);
    Fraction result = take("-") ? -signedPower() : primary();
    if (take("**")) {
      constexpr std::int64_t kLargestPower = 62;
      const Bounds power = boundsOf(whole(signedPower()));
      if (power.low != power.high || power.low < 0 || power.low > kLargestPower) refuse("expected a small power");
      const Fraction base = std::exchange(result, {1});
      for (std::int64_t i = 0; i < power.low; ++i) result = result * base;
    }
    --depth_;
    return result;
  }

  Fraction primary() {
    if (take("(")) {
      const Fraction inner = comparison();
      expect(")");
      return inner;
    }
    if (take("?")) return unknown();
    if (take("\"")) return {pool_.symbol(quotedName())};
    if (!atEnd() && isDigit(source_[at_])) return {number()};
    if (atEnd() || !startsName(source_[at_])) refuse("expected a number or a name");
    const std::size_t start = at_;
    while (at_ < source_.size() && continuesName(source_[at_])) ++at_;
    const std::string_view word = source_.substr(start, at_ - start);
    if (take("(")) return {call(word)};
    return meansUnknown(word) ? unknown() : Fraction{pool_.symbol(word)};
  }

  Fraction unknown() {
    mentionsUnknown_ = true;
    return {Dim::unknown()};
  }

  Dim number() {
    std::int64_t value = 0;
    for (; at_ < source_.size() && isDigit(source_[at_]); ++at_) {
      value = checkedAdd(checkedMultiply(value, 10), source_[at_] - '0');
    }
    return value;
  }

  char nextInName() {
    if (at_ == source_.size()) refuse("a quote is not closed");
    return source_[at_++];
  }

  int hexDigit() {
    const std::size_t digit = std::string_view("0123456789abcdef").find(nextInName());
    if (digit == std::string_view::npos) refuse("expected a hexadecimal digit");
    return static_cast<int>(digit);
  }

  std::string quotedName() {
    std::string name;
    for (char c = nextInName(); c != '"'; c = nextInName()) {
      if (c == '\\') {
        c = nextInName();
        if (c == 'x') {
          const int high = hexDigit();
          c = static_cast<char>(high * 16 + hexDigit());
        }
      }
      name += c;
    }
    return name;
  }

  Dim call(std::string_view spelling) {
    std::string name(spelling);
    for (char& c : name) c = isLetter(c) ? static_cast<char>(c | 0x20) : c;
    const Fraction first = comparison();
    Dims rest;
    while (take(",")) rest.push_back(whole(comparison()));
    expect(")");

    if (rest.empty() && name == "floor") return floorDiv(first.numerator, first.denominator);
    if (rest.empty() && (name == "ceil" || name == "ceiling")) return ceilDiv(first.numerator, first.denominator);
    Dim result = whole(first);
    if (rest.size() == 1 && name == "mod") return floorMod(result, rest[0]);
    if (rest.size() == 2 && name == "if") return select(result, rest[0], rest[1]);
    if (rest.size() == 2 && name == "scale") return scale(result, rest[0], rest[1]);
    if (rest.empty() || (name != "min" && name != "max" && name != "broadcast")) {
      refuse(text("there is no function ", Quoted{spelling}, " of ", rest.size() + 1, " arguments"));
    }
    for (const Dim operand : rest) result = (name == "min" ? min : name == "max" ? max : broadcast)(result, operand);
    return result;
  }

  std::string_view source_;
  DimPool& pool_;
  std::size_t at_ = 0;
  std::size_t depth_ = 0;
  bool mentionsUnknown_ = false;
};

}  // namespace

Dim parseDim(std::string_view formula, DimPool& pool) {
  Parser parser(formula, pool);
  const Dim dim = parser.formula();
  if (!parser.atEnd()) parser.refuse("expected an operator; put a name that holds other signs in double quotes");
  return dim;
}

Dims parseDimList(std::string_view list, DimPool& pool) {
  Parser parser(list, pool);
  Dims dims;
  while (!parser.atEnd()) {
    dims.push_back(parser.formula());
    checkedRank(static_cast<std::int64_t>(dims.size()));
    if (!parser.take(",") && !parser.atEnd()) parser.refuse("expected a comma");
  }
  return dims;
}

Dim parseDeclaredName(std::string_view name, DimPool& pool) {
  if (name.empty() || name == "?" || name == "*" || meansUnknown(name)) return Dim::unknown();
  // "batch-size" is a name, where "n - m" and "n-1" are formulas.
  const bool isWords = std::ranges::all_of(name, [](char c) { return continuesName(c) || c == '-'; });
  const std::size_t hyphen = name.rfind('-');
  const bool isHyphenated = isWords && hyphen < name.size() - 1 && isLetter(name[hyphen + 1]);
  if (isPlainName(name) || isHyphenated) return pool.symbol(name);
  try {
    const Dim dim = parseDim(name, pool);
    return dim.isConstant() && dim.constant() < 0 ? Dim::unknown() : dim;
  } catch (const Error&) {
    return pool.symbol(name);
  }
}

bool isPlainName(std::string_view name) {
  return !name.empty() && startsName(name[0]) && std::ranges::all_of(name, continuesName) && !meansUnknown(name);
}

}  // namespace shapewright
