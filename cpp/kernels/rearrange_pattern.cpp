#include "kernels/rearrange_pattern.hpp"

#include <algorithm>
#include <cstdint>

#include "base/checked.hpp"

namespace shapewright::kernels {
namespace {

using Group = RearrangePattern::Group;

constexpr std::string_view kEllipsis = "...";
constexpr std::string_view kArrow = "->";
constexpr std::string_view kDelimiters = "() \t\r\n";
constexpr std::string_view kDigits = "0123456789";

/// One side of the arrow.
struct Side {
  SmallVector<std::string_view, 8> names;
  SmallVector<Group, 8> groups;
  bool hasEllipsis = false;
  bool bracketsEllipsis = false;
};

/// Bytes above ASCII count as letters, so that names may be in any script.
bool isNamePart(char c) {
  return static_cast<unsigned char>(c) >= 0x80 || c == '_' || kDigits.contains(c) ||
         ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

void checkName(std::string_view name) {
  if (name.find_first_not_of(kDigits) == std::string_view::npos) {
    failArgument("an axis cannot be the number ", name, ": name it, and give its size");
  }
  if (!std::ranges::all_of(name, isNamePart) || kDigits.contains(name[0]) || name[0] == '_' || name.back() == '_') {
    failArgument(Quoted{name}, " is not an axis name: use letters, digits and inner underscores, with a letter first");
  }
}

/// Reads one side, with its ellipsis standing for `ellipsisRank` axes.
Side parseSide(std::string_view rest, std::size_t ellipsisRank) {
  Side side;
  bool inBrackets = false;
  const auto openGroup = [&] { side.groups.push_back({side.names.size(), side.names.size()}); };
  const auto addAxis = [&](std::string_view name) {
    if (!inBrackets) openGroup();
    side.names.push_back(name);
    ++side.groups.back().end;
  };
  while (!rest.empty()) {
    const std::string_view token = rest.substr(0, std::max<std::size_t>(rest.find_first_of(kDelimiters), 1));
    rest.remove_prefix(token.size());
    if (token == "(") {
      if (inBrackets) failArgument("brackets cannot be nested");
      inBrackets = true;
      openGroup();
    } else if (token == ")") {
      if (!inBrackets) failArgument("a \")\" has no \"(\"");
      inBrackets = false;
    } else if (token == "1") {
      if (!inBrackets) openGroup();
    } else if (token == kEllipsis || token == "\u2026") {
      if (side.hasEllipsis) failArgument("each side may have only one ellipsis");
      side.hasEllipsis = true;
      side.bracketsEllipsis = inBrackets;
      for (std::size_t i = 0; i < ellipsisRank; ++i) addAxis(kEllipsis);
    } else if (!kDelimiters.contains(token[0])) {
      checkName(token);
      if (side.names.contains(token)) failArgument("axis ", Quoted{token}, " occurs twice on one side");
      addAxis(token);
    }
    checkedRank(static_cast<std::int64_t>(std::max(side.names.size(), side.groups.size())));
  }
  if (inBrackets) failArgument("a \"(\" has no \")\"");
  return side;
}

std::size_t indexOf(const Side& side, std::string_view name) {
  return static_cast<std::size_t>(std::ranges::find(side.names, name) - side.names.begin());
}

void requireAllIn(const Side& side, const Side& other, const char* sideName) {
  const auto refuse = [&](std::string_view name) { failArgument(Quoted{name}, " is only on the ", sideName); };
  if (side.hasEllipsis && !other.hasEllipsis) refuse(kEllipsis);
  for (const std::string_view name : side.names) {
    if (!other.names.contains(name)) refuse(name);
  }
}

}  // namespace

RearrangePattern::RearrangePattern(std::string_view pattern, std::optional<std::size_t> rank,
                                   std::span<const std::string> givenNames) {
  const std::size_t arrow = pattern.find(kArrow);
  if (arrow == std::string_view::npos || arrow != pattern.rfind(kArrow)) failArgument("a pattern needs one \"->\"");

  const std::size_t namedRank = parseSide(pattern.substr(0, arrow), 0).groups.size();
  const std::size_t ellipsisRank = std::max(rank.value_or(0), namedRank) - namedRank;
  const Side left = parseSide(pattern.substr(0, arrow), ellipsisRank);
  const Side right = parseSide(pattern.substr(arrow + kArrow.size()), ellipsisRank);
  if (left.bracketsEllipsis) failArgument("an ellipsis cannot be in brackets on the left");
  requireAllIn(left, right, "left");
  requireAllIn(right, left, "right");
  if (rank && *rank != left.groups.size()) {
    failMismatch("the pattern is for rank ", namedRank, left.hasEllipsis ? " or more" : "",
                 ", but the tensor has rank ", *rank);
  }

  hasEllipsis = left.hasEllipsis;
  names = std::vector<std::string>(left.names.begin(), left.names.end());
  inputGroups = left.groups;
  outputGroups = right.groups;
  std::size_t ellipsisAxis = indexOf(left, kEllipsis);
  for (const std::string_view name : right.names) {
    permutation.push_back(name == kEllipsis ? ellipsisAxis++ : indexOf(left, name));
  }

  for (const std::string& name : givenNames) {
    if (name == kEllipsis || !left.names.contains(name)) {
      fail(ErrorCode::NotFound, "a size is given for ", Quoted{name}, ", but the axes are ", left.names);
    }
    givenAxes.push_back(indexOf(left, name));
  }
  for (std::size_t axis = 0; axis < inputGroups.size(); ++axis) {
    Group& group = inputGroups[axis];
    for (std::size_t part = group.begin; part < group.end; ++part) {
      if (givenAxes.contains(part)) continue;
      if (group.inferred) {
        failAtAxis(ErrorCode::InvalidArgument, axis,
                   text("cannot split axis ", axis, " into ", spelling(axis), ": give the size of ",
                        names[*group.inferred], " or ", names[part]));
      }
      group.inferred = part;
    }
  }
}

std::int64_t RearrangePattern::splitSize(std::size_t axis, std::int64_t size, std::int64_t givenProduct) const {
  const auto refuse = [&](const std::string& reason) {
    failAtAxis(ErrorCode::ShapeMismatch, axis,
               text("axis ", axis, " has size ", size, ", but ", spelling(axis), " needs ", reason));
  };
  if (!inputGroups[axis].inferred) {
    if (size != givenProduct) refuse(text(givenProduct));
    return 1;
  }
  if (givenProduct == 0) refuse("all its sizes given, since one of them is 0");
  if (const std::int64_t below = size - size % givenProduct; below != size) {
    const std::int64_t above = checkedAdd(below, givenProduct);
    refuse(text("a multiple of ", givenProduct, "; the nearest ",
                below == 0 ? text("size is ", above) : text("sizes are ", below, " and ", above)));
  }
  return size / givenProduct;
}

std::string RearrangePattern::spelling(std::size_t axis) const {
  const Group& group = inputGroups[axis];
  if (group.end - group.begin == 1) return names[group.begin];
  std::string out = "(";
  for (std::size_t part = group.begin; part < group.end; ++part) {
    out += text(part == group.begin ? "" : " ", names[part]);
  }
  return out + ")";
}

}  // namespace shapewright::kernels
