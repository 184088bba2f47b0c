#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace shapewright {

/// Memory for many small objects that die together and need no destructor.
class Arena {
 public:
  template <class T, class... Arguments>
    requires std::is_trivially_destructible_v<T>
  T* make(Arguments&&... arguments) {
    return new (allocate(1, sizeof(T))) T(std::forward<Arguments>(arguments)...);
  }

  /// `count` value-initialised items.
  template <class T>
    requires std::is_trivially_destructible_v<T>
  std::span<T> array(std::size_t count) {
    T* items = static_cast<T*>(allocate(count, sizeof(T)));
    std::uninitialized_value_construct_n(items, count);
    return {items, count};
  }

  /// A lasting copy of a contiguous list.
  template <class List, class T = typename List::value_type>
    requires std::is_trivially_destructible_v<T>
  std::span<T> copy(const List& list) {
    T* items = static_cast<T*>(allocate(list.size(), sizeof(T)));
    std::uninitialized_copy_n(list.data(), list.size(), items);
    return {items, list.size()};
  }

  std::string_view copyText(std::string_view text) { return {copy(text).data(), text.size()}; }

  /// A state to go back to, freeing all that was made since.
  struct Mark {
    std::size_t blocks;
    std::span<char> free;
    std::size_t nextBlockBytes;
  };
  Mark mark() const { return {blocks_.size(), free_, nextBlockBytes_}; }
  void rewind(const Mark& mark);

 private:
  /// Aligned to 8 bytes.
  void* allocate(std::size_t count, std::size_t itemBytes);

  std::vector<std::unique_ptr<char[]>> blocks_;
  std::span<char> free_;
  std::size_t nextBlockBytes_ = 1024;
};

}  // namespace shapewright
