#include "rules/sequence.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "rules/concat.hpp"

namespace shapewright {
namespace {

bool holdsContainers(const Sequence& sequence) {
  const auto isContainer = [](const Tensor& item) { return item.sequence != nullptr; };
  return (sequence.element && isContainer(*sequence.element)) ||
         (sequence.items && std::ranges::any_of(*sequence.items, isContainer));
}

/// What may be said of an item in common with others. Containers inside containers are not followed, which keeps
/// every walk over a tensor shallow.
Tensor asItem(Tensor item) {
  if (item.sequence && holdsContainers(*item.sequence)) item.sequence = nullptr;
  item.liveWhen = 1;
  return item;
}

std::optional<Tensor> including(const std::optional<Tensor>& element, const Tensor& item) {
  return element ? join(*element, item) : join(item, item);
}

/// The index into `items`, if they and the position are known. `slack` is 1 where the end is a position too.
std::optional<std::ptrdiff_t> indexOf(const Sequence& sequence, Dim position, std::int64_t slack = 0) {
  if (!sequence.length.isConstant() || !position.isConstant()) return std::nullopt;
  const std::int64_t length = sequence.length.constant();
  const std::int64_t index = position.constant();
  if (index < -length || index - slack >= length) failMismatch("position ", index, " is outside ", length, " items");
  if (!sequence.items) return std::nullopt;
  return static_cast<std::ptrdiff_t>(index < 0 ? index + length : index);
}

TensorRefs referencesTo(const Tensors& items) {
  TensorRefs references;
  for (const Tensor& item : items) references.push_back(&item);
  return references;
}

}  // namespace

Sequence sequenceOf(Tensors items) {
  Sequence sequence{.length = static_cast<std::int64_t>(items.size())};
  for (Tensor& item : items) {
    item = asItem(std::move(item));
    sequence.element = including(sequence.element, item);
  }
  if (items.size() <= limits::kValueElements) sequence.items = std::move(items);
  return sequence;
}

Sequence sequenceOf(Dim length, std::optional<Tensor> element) {
  if (element) element = asItem(*element);
  return {length, std::move(element)};
}

Tensor holding(Sequence contents, Tensor handle) {
  handle.sequence = std::make_shared<Sequence>(std::move(contents));
  return handle;
}

const Sequence& contentsOf(const Tensor& container) {
  static const Sequence unknown{.element = Tensor()};
  return container.sequence ? *container.sequence : unknown;
}

Tensor itemAt(const Sequence& sequence, Dim position) {
  if (const auto index = indexOf(sequence, position)) return sequence.items->begin()[*index];
  return sequence.element.value_or(Tensor());
}

Sequence insertItem(const Sequence& sequence, Dim position, const Tensor& item) {
  const auto index = indexOf(sequence, position, 1);
  if (!index) return {sequence.length + 1, including(sequence.element, asItem(item))};
  Tensors items = *sequence.items;
  items.insert(items.begin() + *index, item);
  return sequenceOf(std::move(items));
}

Sequence replaceItem(const Sequence& sequence, Dim position, const Tensor& item) {
  const auto index = indexOf(sequence, position);
  if (!index) return {sequence.length, including(sequence.element, asItem(item))};
  Tensors items = *sequence.items;
  items.begin()[*index] = item;
  return sequenceOf(std::move(items));
}

Sequence eraseItem(const Sequence& sequence, Dim position) {
  const auto index = indexOf(sequence, position);
  if (!index) return {max(sequence.length - 1, 0), sequence.element};
  Tensors items = *sequence.items;
  items.erase(items.begin() + *index);
  return items.empty() ? Sequence{0, sequence.element, Tensors()} : sequenceOf(std::move(items));
}

Tensor concatItems(const Sequence& sequence, std::int64_t axis, Constraints& constraints) {
  if (sequence.items && !sequence.items->empty()) return concat(referencesTo(*sequence.items), axis, constraints);
  const Tensor element = sequence.element.value_or(Tensor());
  return {element.dtype, element.shape.withDim(axis, element.shape[axis] * sequence.length)};
}

Tensor stackItems(const Sequence& sequence, std::int64_t axis, Constraints& constraints) {
  if (sequence.items && !sequence.items->empty()) return stack(referencesTo(*sequence.items), axis, constraints);
  const Tensor element = sequence.element.value_or(Tensor());
  return {element.dtype, element.shape.withNewAxis(axis, sequence.length)};
}

}  // namespace shapewright
