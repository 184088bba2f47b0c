#pragma once

#include <exception>
#include <optional>
#include <string>

#include "base/text.hpp"

namespace shapewright {

enum class ErrorCode { InvalidArgument, ShapeMismatch, NotFound, MalformedModel, Unsupported, LimitExceeded };

/// The spelling that JavaScript sees, such as "SHAPE_MISMATCH".
const char* nameOf(ErrorCode code);

/// Everything the library refuses. Inner code states the fact; an outer layer adds the node or the call.
struct Error : std::exception {
  Error(ErrorCode errorCode, std::string fact) : code(errorCode), message(std::move(fact)) {}
  const char* what() const noexcept override;

  ErrorCode code;
  std::string message;
  std::optional<std::string> node;
  /// The axis of the first operand that is at fault, where there is one.
  std::optional<int> axis;
};

[[noreturn]] void throwError(ErrorCode code, std::initializer_list<TextPart> parts);

template <class... Parts>
[[noreturn]] void fail(ErrorCode code, const Parts&... parts) {
  throwError(code, {TextPart(parts)...});
}

template <class... Parts>
[[noreturn]] void failArgument(const Parts&... parts) {
  throwError(ErrorCode::InvalidArgument, {TextPart(parts)...});
}

template <class... Parts>
[[noreturn]] void failMismatch(const Parts&... parts) {
  throwError(ErrorCode::ShapeMismatch, {TextPart(parts)...});
}

template <class... Parts>
[[noreturn]] void failMalformed(const Parts&... parts) {
  throwError(ErrorCode::MalformedModel, {TextPart(parts)...});
}

}  // namespace shapewright
