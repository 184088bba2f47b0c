#pragma once

#include <cstdint>

// The field numbers of onnx.proto, by message.
namespace shapewright::onnx {

// clang-format off
struct ModelField { enum : std::uint8_t { IrVersion = 1, Graph = 7, OpsetImport = 8, Function = 25 }; };
struct OpsetField { enum : std::uint8_t { Domain = 1, Version = 2 }; };
struct GraphField {
  enum : std::uint8_t { Node = 1, Name = 2, Initializer = 5, Input = 11, Output = 12, ValueInfo = 13, SparseInitializer = 15 };
};
struct FunctionField {
  enum : std::uint8_t { Name = 1, Input = 4, Output = 5, Node = 7, OpsetImport = 9, Domain = 10, Default = 11, Overload = 13 };
};
struct NodeField { enum : std::uint8_t { Input = 1, Output = 2, Name = 3, Op = 4, Attribute = 5, Domain = 7, Overload = 8 }; };
struct AttributeField {
  enum : std::uint8_t {
    Name = 1, Float = 2, Int = 3, String = 4, Tensor = 5, Graph = 6, Floats = 7, Ints = 8, Strings = 9,
    Type = 20, Reference = 21, SparseTensor = 22,
  };
};
struct TensorField {
  enum : std::uint8_t {
    Dims = 1, Type = 2, Floats = 4, Int32s = 5, Int64s = 7, Name = 8, Raw = 9, Doubles = 10, UInt64s = 11,
    External = 13, Location = 14,
  };
};
struct SparseTensorField { enum : std::uint8_t { Values = 1, Dims = 3 }; };
struct EntryField { enum : std::uint8_t { Key = 1, Value = 2 }; };
struct ValueInfoField { enum : std::uint8_t { Name = 1, Type = 2 }; };
struct TypeField { enum : std::uint8_t { Tensor = 1, Sequence = 4, Map = 5, Denotation = 6, SparseTensor = 8, Optional = 9 }; };
struct TensorTypeField { enum : std::uint8_t { Element = 1, Shape = 2 }; };
struct ContainerTypeField { enum : std::uint8_t { Element = 1, MapValue = 2 }; };
struct ShapeField { enum : std::uint8_t { Dim = 1 }; };
struct DimField { enum : std::uint8_t { Size = 1, Name = 2 }; };
// clang-format on

}  // namespace shapewright::onnx
