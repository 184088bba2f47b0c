#include "wire/text_number.hpp"

#include <algorithm>
#include <limits>

#include "wire/text_scanner.hpp"

namespace shapewright {
namespace {

bool equalsIgnoringCase(std::string_view word, std::string_view lower) {
  return std::ranges::equal(word, lower, [](char a, char b) { return (a | 0x20) == b; });
}

template <class Real>
double scaled(std::uint64_t digits, std::int64_t exponent) {
  Real power = 1;
  Real square = 10;
  for (std::int64_t rest = exponent < 0 ? -exponent : exponent; rest != 0; rest /= 2, square *= square) {
    if (rest % 2 != 0) power *= square;
  }
  const auto mantissa = static_cast<Real>(digits);
  return static_cast<double>(exponent < 0 ? mantissa / power : mantissa * power);
}

/// `digits` times ten to the `exponent`.
double decimalValue(std::uint64_t digits, std::int64_t exponent) {
  // Both operands are exact doubles here, so the one operation rounds correctly.
  if (digits >> 53 == 0 && exponent >= -22 && exponent <= 22) return scaled<double>(digits, exponent);
  return scaled<long double>(digits, std::clamp<std::int64_t>(exponent, -400, 400));
}

}  // namespace

std::optional<std::uint64_t> parseInteger(std::string_view word) {
  unsigned base = 10;
  if (word.size() > 1 && word[0] == '0') {
    base = (word[1] | 0x20) == 'x' ? 16 : 8;
    word.remove_prefix(base == 16 ? 2 : 1);
  }
  if (word.empty()) return std::nullopt;
  std::uint64_t value = 0;
  for (const char c : word) {
    const unsigned digit = digitValue(c);
    if (digit >= base) return std::nullopt;
    if (value >> 59 != 0 && value > (std::numeric_limits<std::uint64_t>::max() - digit) / base) return std::nullopt;
    value = value * base + digit;
  }
  return value;
}

std::optional<double> parseReal(std::string_view word) {
  if (equalsIgnoringCase(word, "nan")) return std::numeric_limits<double>::quiet_NaN();
  if (equalsIgnoringCase(word, "inf") || equalsIgnoringCase(word, "infinity")) {
    return std::numeric_limits<double>::infinity();
  }
  if (word.ends_with('f') || word.ends_with('F')) word.remove_suffix(1);

  std::uint64_t digits = 0;
  std::int64_t exponent = 0;
  bool hasPoint = false;
  std::size_t at = 0;
  for (; at < word.size() && (word[at] | 0x20) != 'e'; ++at) {
    if (word[at] == '.' && !hasPoint) {
      hasPoint = true;
      continue;
    }
    const unsigned digit = digitValue(word[at]);
    if (digit >= 10) return std::nullopt;
    const bool fits = digits < 1'000'000'000'000'000'000;
    if (fits) digits = digits * 10 + digit;
    exponent += (fits ? 0 : 1) - (hasPoint ? 1 : 0);
  }
  if (at == (hasPoint ? 1U : 0U)) return std::nullopt;
  if (at == word.size()) return decimalValue(digits, exponent);

  word.remove_prefix(at + 1);
  const bool isNegative = word.starts_with('-');
  if (isNegative || word.starts_with('+')) word.remove_prefix(1);
  if (word.empty()) return std::nullopt;
  std::int64_t written = 0;
  for (const char c : word) {
    if (digitValue(c) >= 10) return std::nullopt;
    written = std::min<std::int64_t>(written * 10 + digitValue(c), std::int64_t{1} << 40);
  }
  return decimalValue(digits, exponent + (isNegative ? -written : written));
}

}  // namespace shapewright
