#include "base/error.hpp"

namespace shapewright {

const char* nameOf(ErrorCode code) {
  switch (code) {
    case ErrorCode::InvalidArgument: return "INVALID_ARGUMENT";
    case ErrorCode::ShapeMismatch: return "SHAPE_MISMATCH";
    case ErrorCode::NotFound: return "NOT_FOUND";
    case ErrorCode::MalformedModel: return "MALFORMED_MODEL";
    case ErrorCode::Unsupported: return "UNSUPPORTED";
    case ErrorCode::LimitExceeded: break;
  }
  return "LIMIT_EXCEEDED";
}

const char* Error::what() const noexcept { return message.c_str(); }

void throwError(ErrorCode code, std::initializer_list<TextPart> parts) { throw Error(code, joinText(parts)); }

}  // namespace shapewright
