#pragma once

#include <cstdint>
#include <string_view>

#include "base/byte_source.hpp"
#include "base/unaligned.hpp"

namespace shapewright {

class FlatTable;

/// A FlatBuffers file, read in place. An offset that leaves the file is MALFORMED_MODEL.
/// Tables, and the views that they return, are valid as long as this object and its source.
///
/// Any number of tables may point at one vector, so a small file can describe a huge model. Reading is therefore
/// metered, and is LIMIT_EXCEEDED once it has covered the file several times over.
class FlatBuffer {
 public:
  explicit FlatBuffer(ByteSource& source);

  /// Whether the file carries this four-letter identifier.
  static bool hasIdentifier(ByteSource& source, std::string_view identifier);

  FlatTable root();
  /// The bytes of `range`, counted against the meter.
  std::string_view read(ByteRange range);

 private:
  friend class FlatTable;
  friend class FlatTables;

  void charge(std::uint64_t bytes);
  FlatTable tableAt(std::uint64_t position);

  ByteSource& source_;
  std::uint64_t allowance_;
};

/// A vector of 32-bit integers.
class FlatInts {
 public:
  FlatInts() = default;
  explicit FlatInts(std::string_view bytes) : bytes_(bytes) {}

  std::size_t size() const { return bytes_.size() / 4; }
  bool empty() const { return bytes_.empty(); }
  std::int32_t operator[](std::size_t i) const { return loadUnaligned<std::int32_t>(&bytes_[4 * i]); }

 private:
  std::string_view bytes_;
};

/// A vector of tables.
class FlatTables {
 public:
  FlatTables() = default;

  std::size_t size() const { return offsets_.size(); }
  /// `i` is less than `size()`.
  FlatTable operator[](std::size_t i) const;

 private:
  friend class FlatTable;

  FlatBuffer* file_ = nullptr;
  std::uint64_t position_ = 0;
  FlatInts offsets_;
};

/// A field is named by its position in the schema's table, where a union counts twice: its tag, then its table.
/// An absent table has no fields, and an absent vector or string is empty.
class FlatTable {
 public:
  FlatTable() = default;

  explicit operator bool() const { return file_ != nullptr; }
  bool has(unsigned field) const { return offsetOf(field) != 0; }

  template <class T>
  T scalar(unsigned field, T fallback = T()) const {
    const char* bytes = find(field, sizeof(T));
    return bytes ? loadUnaligned<T>(bytes) : fallback;
  }
  FlatTable table(unsigned field) const;
  FlatTables tables(unsigned field) const;
  FlatInts ints(unsigned field) const;
  std::string_view string(unsigned field) const;
  /// Where the elements of a vector lie, without reading them.
  ByteRange vectorRange(unsigned field, unsigned elementBytes = 1) const;

 private:
  friend class FlatBuffer;

  unsigned offsetOf(unsigned field) const;
  const char* find(unsigned field, unsigned width) const;
  /// The position that an offset field points at, or 0.
  std::uint64_t follow(unsigned field) const;

  FlatBuffer* file_ = nullptr;
  std::uint64_t position_ = 0;
  /// As much of the file from `position_` on as was in memory.
  std::string_view body_;
  std::string_view fieldOffsets_;
};

}  // namespace shapewright
