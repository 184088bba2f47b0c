#include "wire/flatbuffer.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace shapewright {
namespace {

constexpr std::uint64_t kOffsetBytes = 4;
constexpr std::uint64_t kVtableHeaderBytes = 4;

// Writers share names and short vectors between tables, so an honest file is read more than once.
constexpr std::uint64_t kReadsPerByte = 16;
constexpr std::uint64_t kLeastAllowance = 1 << 20;
constexpr std::uint64_t kMostAllowance = 1 << 29;
constexpr std::uint64_t kTableCost = 16;

}  // namespace

FlatBuffer::FlatBuffer(ByteSource& source)
    : source_(source), allowance_(std::clamp(source.size() * kReadsPerByte, kLeastAllowance, kMostAllowance)) {}

bool FlatBuffer::hasIdentifier(ByteSource& source, std::string_view identifier) {
  return source.size() >= kOffsetBytes + identifier.size() &&
         source.view({0, kOffsetBytes + identifier.size()}).ends_with(identifier);
}

FlatTable FlatBuffer::root() { return tableAt(loadUnaligned<std::uint32_t>(read({0, kOffsetBytes}))); }

std::string_view FlatBuffer::read(ByteRange range) {
  source_.requireInside(range);
  charge(range.length);
  return source_.view(range);
}

void FlatBuffer::charge(std::uint64_t bytes) {
  if (bytes > allowance_) {
    fail(ErrorCode::LimitExceeded, "the file's tables describe too much for a file of ", source_.size(), " bytes");
  }
  allowance_ -= bytes;
}

// The table size that a vtable states is not used: some writers share a vtable between tables of different sizes.
FlatTable FlatBuffer::tableAt(std::uint64_t position) {
  charge(kTableCost);
  FlatTable table;
  table.file_ = this;
  table.position_ = position;
  table.body_ = source_.viewAtLeast({position, kOffsetBytes});

  const std::int64_t start = static_cast<std::int64_t>(position) - loadUnaligned<std::int32_t>(table.body_);
  if (start < 0) failMalformed("the file is damaged: the table at offset ", position, " has no field list");
  std::string_view vtable = source_.viewAtLeast({static_cast<std::uint64_t>(start), kVtableHeaderBytes});
  const std::size_t length = std::max<std::size_t>(loadUnaligned<std::uint16_t>(vtable), kVtableHeaderBytes);
  if (length > vtable.size()) vtable = source_.view({static_cast<std::uint64_t>(start), length});
  table.fieldOffsets_ = {vtable.data() + kVtableHeaderBytes, length - static_cast<std::size_t>(kVtableHeaderBytes)};
  return table;
}

FlatTable FlatTables::operator[](std::size_t i) const {
  return file_->tableAt(position_ + kOffsetBytes * i + static_cast<std::uint32_t>(offsets_[i]));
}

unsigned FlatTable::offsetOf(unsigned field) const {
  const std::size_t at = std::size_t{2} * field;
  return at + 2 <= fieldOffsets_.size() ? loadUnaligned<std::uint16_t>(&fieldOffsets_[at]) : 0;
}

const char* FlatTable::find(unsigned field, unsigned width) const {
  const unsigned offset = offsetOf(field);
  if (offset == 0) return nullptr;
  return offset + width <= body_.size() ? &body_[offset] : file_->source_.view({position_ + offset, width}).data();
}

std::uint64_t FlatTable::follow(unsigned field) const {
  const char* bytes = find(field, kOffsetBytes);
  return bytes ? position_ + offsetOf(field) + loadUnaligned<std::uint32_t>(bytes) : 0;
}

FlatTable FlatTable::table(unsigned field) const {
  const std::uint64_t position = follow(field);
  return position ? file_->tableAt(position) : FlatTable();
}

ByteRange FlatTable::vectorRange(unsigned field, unsigned elementBytes) const {
  const std::uint64_t position = follow(field);
  if (position == 0) return {};
  const std::uint64_t count = loadUnaligned<std::uint32_t>(file_->source_.view({position, kOffsetBytes}));
  const ByteRange range{position + kOffsetBytes, count * elementBytes};
  file_->source_.requireInside(range);
  return range;
}

FlatTables FlatTable::tables(unsigned field) const {
  FlatTables tables;
  if (!has(field)) return tables;
  const ByteRange range = vectorRange(field, kOffsetBytes);
  tables.file_ = file_;
  tables.position_ = range.offset;
  tables.offsets_ = FlatInts(file_->read(range));
  return tables;
}

FlatInts FlatTable::ints(unsigned field) const {
  return has(field) ? FlatInts(file_->read(vectorRange(field, sizeof(std::int32_t)))) : FlatInts();
}

std::string_view FlatTable::string(unsigned field) const {
  return has(field) ? file_->read(vectorRange(field)) : std::string_view();
}

}  // namespace shapewright
