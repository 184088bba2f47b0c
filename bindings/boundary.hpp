#pragma once

#include <emscripten/val.h>

#include <new>
#include <string>
#include <type_traits>

// No exception may cross into JavaScript: each one that does leaks wasm stack. A binding catches it, keeps it here
// and returns a value-initialised result (0, false, undefined); the caller then asks for `takeError()`.
namespace shapewright::bindings {

/// Call inside a catch block.
void keepCurrentError() noexcept;

/// A string argument that is not copied yet. Embind would copy it outside the guard, where memory may run out too.
struct BorrowedText {
  operator std::string() const {
    if (wire == nullptr) throw std::bad_alloc();
    return {wire->data, wire->length};
  }

  emscripten::internal::BindingType<std::string>::WireType wire;
};

template <class T>
using Passed = std::conditional_t<std::is_same_v<T, const std::string&>, BorrowedText, T>;

/// `guarded<f>` is `f` with its exceptions caught.
template <auto Function>
struct Guard;

template <class Result, class... Arguments, Result (*Function)(Arguments...)>
struct Guard<Function> {
  using Returned = std::conditional_t<std::is_same_v<Result, std::string>, emscripten::val, Result>;

  static Returned call(Passed<Arguments>... arguments) noexcept {
    static_assert(!std::is_void_v<Result>, "return true, so that the caller can tell a failure");
    try {
      if constexpr (std::is_same_v<Result, std::string>) {
        // JavaScript reads it where it lies: embind does not check the allocation of its copy.
        return emscripten::val::u8string(Function(arguments...).c_str());
      } else {
        return Function(arguments...);
      }
    } catch (...) {
      keepCurrentError();
      return Returned();
    }
  }
};

template <auto Function>
inline constexpr auto guarded = &Guard<Function>::call;

}  // namespace shapewright::bindings

template <>
struct emscripten::internal::TypeID<shapewright::bindings::BorrowedText> : TypeID<std::string> {};

template <>
struct emscripten::internal::BindingType<shapewright::bindings::BorrowedText> {
  using WireType = BindingType<std::string>::WireType;
  static shapewright::bindings::BorrowedText fromWireType(WireType wire) { return {wire}; }
};
