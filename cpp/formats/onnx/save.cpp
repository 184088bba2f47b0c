#include "formats/onnx/save.hpp"

#include "base/hash_index.hpp"
#include "formats/onnx/fields.hpp"
#include "formats/onnx/types.hpp"
#include "shape/tensor_types.hpp"
#include "wire/protobuf_writer.hpp"

namespace shapewright::onnx {
namespace {

/// A message made of ranges of the original file and of new bytes.
class Pieces {
 public:
  void keep(ByteRange range) {
    length += range.length;
    auto* last = list.empty() ? nullptr : std::get_if<ByteRange>(&list.back());
    if (last != nullptr && last->end() == range.offset) {
      last->length += range.length;
    } else if (range.length > 0) {
      list.emplace_back(range);
    }
  }
  void add(const ProtobufWriter& fields) {
    length += fields.encoded().size();
    if (list.empty() || !std::holds_alternative<std::string>(list.back())) list.emplace_back(std::string());
    *std::get_if<std::string>(&list.back()) += fields.encoded();
  }
  void addMessage(std::uint32_t field, const Pieces& nested) {
    add(ProtobufWriter().header(field, nested.length));
    append(nested);
  }
  void append(const Pieces& more) {
    for (const SavedPiece& piece : more.list) {
      if (const auto* range = std::get_if<ByteRange>(&piece)) keep(*range);
      if (const auto* bytes = std::get_if<std::string>(&piece)) add(ProtobufWriter().raw(*bytes));
    }
  }

  std::vector<SavedPiece> list;
  std::uint64_t length = 0;
};

/// Copies a message, but for the fields that `replace` handles, which it says by returning true.
Pieces rewrite(ProtobufReader message, FunctionRef<bool(const ProtobufReader& field, Pieces& out)> replace) {
  Pieces out;
  std::uint64_t start = message.position();
  for (; message.next(); start = message.position()) {
    if (!replace(message, out)) out.keep({start, message.position() - start});
  }
  out.keep({start, message.position() - start});
  return out;
}

/// The same for one nested message, which is added if it is absent.
Pieces rewriteField(ProtobufReader message, std::uint32_t number, const ProtobufReader& empty,
                    FunctionRef<Pieces(ProtobufReader)> replace) {
  bool isFound = false;
  Pieces result = rewrite(message, [&](const ProtobufReader& field, Pieces& out) {
    if (field.field() != number) return false;
    if (!isFound) out.addMessage(number, replace(field.message()));
    return isFound = true;
  });
  if (!isFound) result.addMessage(number, replace(empty));
  return result;
}

/// Whether the inputs only narrow what the file declares, so that whatever else it declares still holds.
bool narrowsDeclaredInputs(const Model& model, std::span<const Tensor> tensors) {
  for (const TensorId input : model.main().inputs) {
    const Declaration* declared = model.tensors[input].declared;
    if (declared == nullptr || !declared->shape) continue;
    const Shape& shape = tensors[input].shape;
    if (!shape.hasRank() || shape.rank() != declared->shape->size()) return false;
    for (std::size_t axis = 0; axis < shape.rank(); ++axis) {
      const std::int64_t size = (*declared->shape)[axis].size;
      if (size >= 0 && !provenEqual(shape.dims()[axis], size)) return false;
    }
  }
  return true;
}

class Saver {
 public:
  Saver(const Model& model, std::span<const Tensor> tensors)
      : model_(model),
        tensors_(tensors),
        empty_(*model.source, {}),
        keepsStoredSizes_(narrowsDeclaredInputs(model, tensors)) {}

  Pieces file() const {
    return rewriteField(ProtobufReader(*model_.source), ModelField::Graph, empty_,
                        [&](ProtobufReader stored) { return graph(stored); });
  }

 private:
  Pieces graph(ProtobufReader stored) const {
    NameTable names;
    for (TensorId id = 0; id < model_.tensors.size(); ++id) {
      if (model_.tensors[id].owner == SubgraphId::Main) names.insert(model_.tensors[id].name, id);
    }
    std::vector<char> isWritten(model_.tensors.size());
    Pieces result = rewrite(stored, [&](const ProtobufReader& field, Pieces& out) {
      if (field.field() < GraphField::Input || field.field() > GraphField::ValueInfo) return false;
      const std::optional<TensorId> id = names.find(stringField(field.message(), ValueInfoField::Name));
      if (!id) return false;
      isWritten[*id] = 1;
      // An input with a default may be fed another shape than that of the default.
      if (field.field() == GraphField::Input && isDefaulted(*id)) return false;
      out.addMessage(field.field(), valueInfo(field.message(), tensors_[*id]));
      return true;
    });
    TensorTypes types;
    std::vector<Pieces> encodedTypes;
    for (const NodeId node : model_.main().nodes) {
      for (const TensorId id : model_.nodes[node].outputs) {
        if (id == kAbsent || isWritten[id] != 0 || codeOf(tensors_[id].dtype) == 0) continue;
        const std::uint32_t number = types.numberOf(tensors_[id]);
        if (number == encodedTypes.size()) encodedTypes.push_back(type(empty_, tensors_[id]));
        Pieces entry;
        entry.add(ProtobufWriter().bytes(ValueInfoField::Name, model_.tensors[id].name));
        entry.addMessage(ValueInfoField::Type, encodedTypes[number]);
        result.addMessage(GraphField::ValueInfo, entry);
      }
    }
    return result;
  }

  bool isDefaulted(TensorId id) const {
    const Constant* constant = model_.tensors[id].constant;
    return constant != nullptr && tensors_[id].shape == Shape(toDims(constant->shape));
  }

  Pieces valueInfo(ProtobufReader stored, const Tensor& tensor) const {
    return rewriteField(stored, ValueInfoField::Type, empty_, [&](ProtobufReader old) { return type(old, tensor); });
  }

  Pieces type(ProtobufReader stored, const Tensor& tensor) const {
    const auto replace = [&](ProtobufReader old) { return tensorType(old, tensor); };
    bool hasKind = false;
    Pieces result = rewrite(stored, [&](const ProtobufReader& field, Pieces& out) {
      hasKind = hasKind || field.field() != TypeField::Denotation;
      if (field.field() == TypeField::Tensor) out.addMessage(TypeField::Tensor, replace(field.message()));
      return field.field() == TypeField::Tensor;
    });
    if (!hasKind && codeOf(tensor.dtype) != 0) result.addMessage(TypeField::Tensor, replace(empty_));
    return result;
  }

  // In these three, the fields that we write have the lowest numbers, and so come before those that are kept.
  Pieces tensorType(ProtobufReader stored, const Tensor& tensor) const {
    const std::int64_t code = codeOf(tensor.dtype);
    ProtobufReader storedShape = empty_;
    const Pieces kept = rewrite(stored, [&](const ProtobufReader& field, Pieces& /*out*/) {
      if (field.field() != TensorTypeField::Shape) return field.field() == TensorTypeField::Element && code != 0;
      storedShape = field.message();
      return tensor.shape.hasRank() || !keepsStoredSizes_;
    });
    Pieces result;
    if (code != 0) result.add(ProtobufWriter().integer(TensorTypeField::Element, code));
    if (tensor.shape.hasRank()) result.addMessage(TensorTypeField::Shape, shape(storedShape, tensor.shape.dims()));
    result.append(kept);
    return result;
  }

  Pieces shape(ProtobufReader stored, const Dims& dims) const {
    std::vector<ProtobufReader> storedDims;
    const Pieces kept = rewrite(stored, [&](const ProtobufReader& field, Pieces& /*out*/) {
      if (field.field() == ShapeField::Dim) storedDims.push_back(field.message());
      return field.field() == ShapeField::Dim;
    });
    Pieces result;
    for (std::size_t axis = 0; axis < dims.size(); ++axis) {
      result.addMessage(ShapeField::Dim, dim(storedDims.size() == dims.size() ? storedDims[axis] : empty_, dims[axis]));
    }
    result.append(kept);
    return result;
  }

  Pieces dim(ProtobufReader stored, Dim size) const {
    const bool isKnown = isPrintable(size);
    Pieces result;
    if (size.isConstant()) {
      result.add(ProtobufWriter().integer(DimField::Size, size.constant()));
    } else if (isKnown) {
      // A lone name is written without the quotes that it may need in a formula, since runtimes match it as text.
      const Expr* symbol = exprOfKind(size, Expr::Kind::Symbol);
      result.add(ProtobufWriter().bytes(DimField::Name, symbol != nullptr ? text(symbol->name) : text(size)));
    }
    result.append(rewrite(stored, [&](const ProtobufReader& field, Pieces& /*out*/) {
      return (field.field() == DimField::Size || field.field() == DimField::Name) && (isKnown || !keepsStoredSizes_);
    }));
    return result;
  }

  const Model& model_;
  std::span<const Tensor> tensors_;
  ProtobufReader empty_;
  /// Where we know nothing, what the file says stays.
  bool keepsStoredSizes_;
};

}  // namespace

std::vector<SavedPiece> save(const Model& model, std::span<const Tensor> tensors) {
  return Saver(model, tensors).file().list;
}

}  // namespace shapewright::onnx
