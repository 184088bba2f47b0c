#pragma once

#include <type_traits>

// No exception may cross into JavaScript: each one that does leaks wasm stack. A binding catches it, keeps it here
// and returns a value-initialised result (0, false, undefined); the caller then asks for `takeError()`.
namespace shapewright::bindings {

/// Call inside a catch block.
void keepCurrentError() noexcept;

/// `guarded<f>` is `f` with its exceptions caught.
template <auto Function>
struct Guard;

template <class Result, class... Arguments, Result (*Function)(Arguments...)>
struct Guard<Function> {
  static Result call(Arguments... arguments) noexcept {
    static_assert(!std::is_void_v<Result>, "return true, so that the caller can tell a failure");
    try {
      return Function(arguments...);
    } catch (...) {
      keepCurrentError();
      return Result();
    }
  }
};

template <auto Function>
inline constexpr auto guarded = &Guard<Function>::call;

}  // namespace shapewright::bindings
