#pragma once

#include <cstddef>
#include <cstring>
#include <initializer_list>
#include <memory>
#include <span>
#include <type_traits>

namespace shapewright {

[[noreturn]] void failListTooShort(std::size_t size);

/// A vector of trivially copyable items that allocates only past `Inline` of them. Shapes and axis lists are made
/// several times per node, and an allocation each would cost more than the inference.
/// Indexing is checked, because the lengths of these lists come from model files.
template <class T, std::size_t Inline>
  requires std::is_trivially_copyable_v<T>
class SmallVector {
 public:
  using value_type = T;

  SmallVector() {}  // NOLINT(modernize-use-equals-default): leaves the storage uninitialised
  explicit SmallVector(std::size_t count, T fill = T()) { resize(count, fill); }
  SmallVector(std::initializer_list<T> items) { append({items.begin(), items.size()}); }
  SmallVector(std::span<const T> items) { append(items); }
  SmallVector(const SmallVector& other) { append(other); }
  SmallVector(SmallVector&& other) noexcept { take(other); }
  ~SmallVector() { release(); }

  SmallVector& operator=(const SmallVector& other) {
    if (this != &other) {
      clear();
      append(other);
    }
    return *this;
  }
  SmallVector& operator=(SmallVector&& other) noexcept {
    if (this != &other) {
      release();
      take(other);
    }
    return *this;
  }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* data() { return data_; }
  const T* data() const { return data_; }
  T* begin() { return data_; }
  T* end() { return data_ + size_; }
  const T* begin() const { return data_; }
  const T* end() const { return data_ + size_; }
  T& operator[](std::size_t i) { return data_[checkedIndex(i)]; }
  const T& operator[](std::size_t i) const { return data_[checkedIndex(i)]; }
  T& front() { return (*this)[0]; }
  const T& front() const { return (*this)[0]; }
  T& back() { return (*this)[size_ - 1]; }
  const T& back() const { return (*this)[size_ - 1]; }

  void clear() { size_ = 0; }
  void pop_back() { size_ = checkedIndex(size_ - 1); }
  void push_back(T item) {
    if (size_ == capacity_) grow(size_ + 1);
    data_[size_++] = item;
  }
  /// `items` must not be part of this vector.
  [[gnu::noinline]] void append(std::span<const T> items) {
    if (size_ + items.size() > capacity_) grow(size_ + items.size());
    for (const T& item : items) data_[size_++] = item;
  }
  [[gnu::noinline]] void resize(std::size_t count, T fill = T()) {
    if (count > capacity_) grow(count);
    for (std::size_t i = size_; i < count; ++i) data_[i] = fill;
    size_ = count;
  }
  void insertAt(std::size_t index, T item) {
    push_back(item);
    for (std::size_t i = size_ - 1; i > index; --i) data_[i] = data_[i - 1];
    (*this)[index] = item;
  }
  void eraseAt(std::size_t index) {
    for (std::size_t i = checkedIndex(index) + 1; i < size_; ++i) data_[i - 1] = data_[i];
    --size_;
  }

  bool contains(const T& wanted) const {
    for (const T& item : *this) {
      if (item == wanted) return true;
    }
    return false;
  }

  friend bool operator==(const SmallVector& a, const SmallVector& b) {
    if (a.size_ != b.size_) return false;
    for (std::size_t i = 0; i < a.size_; ++i) {
      if (!(a.data_[i] == b.data_[i])) return false;
    }
    return true;
  }

 private:
  std::size_t checkedIndex(std::size_t i) const {
    if (i >= size_) [[unlikely]]
      failListTooShort(size_);
    return i;
  }

  [[gnu::noinline]] void grow(std::size_t needed) {
    const std::size_t capacity = needed > 2 * capacity_ ? needed : 2 * capacity_;
    T* grown = std::allocator<T>().allocate(capacity);
    std::memcpy(static_cast<void*>(grown), static_cast<const void*>(data_), size_ * kItemBytes);
    release();
    data_ = grown;
    capacity_ = capacity;
  }

  void release() {
    if (data_ != inline_) ::operator delete(static_cast<void*>(data_));
  }

  [[gnu::noinline]] void take(SmallVector& other) noexcept {
    const bool isInline = other.data_ == other.inline_;
    for (std::size_t i = 0; isInline && i < other.size_; ++i) inline_[i] = other.data_[i];
    data_ = isInline ? inline_ : other.data_;
    size_ = other.size_;
    capacity_ = other.capacity_;
    other.data_ = other.inline_;
    other.size_ = 0;
    other.capacity_ = Inline;
  }

  static constexpr std::size_t kItemBytes = sizeof(T);  // NOLINT(bugprone-sizeof-expression): T may be a pointer

  T* data_ = inline_;
  std::size_t size_ = 0;
  std::size_t capacity_ = Inline;
  union {
    T inline_[Inline];
  };
};

}  // namespace shapewright
