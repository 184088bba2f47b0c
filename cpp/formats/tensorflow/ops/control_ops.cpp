// Calls, branches, loops, variables, and ops that only have effects.

#include "formats/tensorflow/ops/families.hpp"
#include "graph/control_flow.hpp"
#include "rules/generate.hpp"
#include "rules/sequence.hpp"

namespace shapewright::tensorflow {
namespace {

constexpr Types kUntyped{DType::Unknown};
constexpr Types kDeclared{Named{"dtype"}};

/// The importer leaves the name of a function that the library lacks.
SubgraphId functionIn(OpContext& op, const char* name) {
  const Attribute* attribute = op.attribute(name);
  if (attribute != nullptr && std::holds_alternative<std::span<const std::string_view>>(attribute->value)) {
    op.unsupported(text("the function ", Quoted{op.string(name)}, ", which the file does not hold"));
  }
  return op.subgraph(name);
}

/// A scalar is true unless it is zero, and any other tensor unless it is empty.
Dim truthOf(const Tensor& tensor) {
  if (!tensor.shape.hasRank()) return Dim::unknown();
  return logicalNot(isEqual(tensor.shape.rank() == 0 ? tensor.onlyInteger() : tensor.shape.size(), 0));
}

void ifOp(OpContext& op) {
  setListedTypes(op, "Tout");
  const SubgraphId yes = functionIn(op, "then_branch");
  const SubgraphId no = functionIn(op, "else_branch");
  op.setOutputs(ifElse(
      truthOf(op.input(0)), [&] { return op.call(yes, op.arguments(1)); }, [&] { return op.call(no, op.arguments(1)); },
      op.constraints));
}

void switchOp(OpContext& op) {
  const Dim isTrue = op.scalar(1);
  op.setOutput(0, aliveOnlyIf(op.input(0), logicalNot(isTrue)));
  op.setOutput(1, aliveOnlyIf(op.input(0), isTrue));
}

/// An index out of range takes the last output.
void switchByIndex(OpContext& op) {
  Dim isUnmatched = 1;
  for (std::size_t i = 0; i < definedOutputs(op); ++i) {
    const Dim matches = i + 1 == definedOutputs(op) ? isUnmatched : isEqual(op.scalar(1), static_cast<std::int64_t>(i));
    op.setOutput(i, aliveOnlyIf(op.input(0), matches));
    isUnmatched = logicalAnd(isUnmatched, logicalNot(matches));
  }
}

/// In the main graph, an assertion runs only if something waits for it.
void assertOp(OpContext& op) {
  if (op.outputCount() == 0 && op.node.owner == SubgraphId::Main) return;
  op.constraints.require(op.scalar(0), "the model's own assertion fails");
}

Tensor variableHandle(OpContext& op) {
  const Tensor variable(op.type("dtype"), op.shapeAttribute("shape"));
  return holding(sequenceOf(1, variable), {DType::Resource, Shape::scalar()});
}

Shape variableShape(OpContext& op) { return itemAt(contentsOf(op.input(0)), 0).shape; }

/// For ops whose results the runtime checks against their attributes.
void setDeclared(OpContext& op, const char* types, const char* shapes) {
  std::size_t output = 0;
  for (const DType dtype : op.types(types)) {
    op.setOutput(output, Tensor(dtype, op.shapeAttribute(shapes, output)));
    ++output;
  }
}

constexpr OpEntry kOps[] = {
    {"PartitionedCall StatefulPartitionedCall", kUntyped,
     [](OpContext& op) {
       setListedTypes(op, "Tout");
       op.setOutputs(op.call(functionIn(op, "f"), op.arguments()));
     }},
    {"If StatelessIf", kUntyped, ifOp},
    {"Case StatelessCase", kUntyped,
     [](OpContext& op) {
       setListedTypes(op, "Tout");
       op.setOutputs(switchCase(op, op.scalar(0), op.subgraphs("branches"), op.arguments(1)));
     }},
    {"While StatelessWhile", kUntyped,
     [](OpContext& op) {
       setListedTypes(op, "T");
       op.setOutputs(whileLoop(op, functionIn(op, "cond"), functionIn(op, "body"), op.arguments()));
     }},
    {"ToBool", Types{DType::Bool}, [](OpContext& op) { return Tensor::scalar(DType::Bool, truthOf(op.input(0))); }},
    // It stands in for an output that only the other branch computes, and is never read.
    {"FakeParam", kDeclared, [](OpContext&) { return Shape::unranked(); }},

    {"Switch RefSwitch", switchOp},
    {"_SwitchN", switchByIndex},
    {"Merge RefMerge", Types{Like{0}, DType::Int32}, mergeAlive},
    {"Enter RefEnter Exit RefExit NextIteration RefNextIteration LoopCond", ops::identity},

    {"Assert", kUntyped, assertOp},
    {"NoOp ControlTrigger PrintV2 _Retval AssignVariableOp AssignAddVariableOp AssignSubVariableOp DestroyResourceOp "
     "DisableCopyOnRead ResourceScatterUpdate ResourceScatterAdd ResourceScatterNdUpdate ResourceStridedSliceAssign "
     "SaveV2 MergeV2Checkpoints InitializeTable InitializeTableV2 InitializeTableFromTextFileV2 LookupTableImport "
     "LookupTableImportV2 LookupTableInsert LookupTableInsertV2 LookupTableRemoveV2 TensorArrayClose "
     "TensorArrayCloseV2 TensorArrayCloseV3 SimpleMLLoadModelFromPathWithHandle",
     kUntyped, [](OpContext&) {}},

    {"VarHandleOp", Types{DType::Resource}, variableHandle},
    {"ReadVariableOp", kDeclared, variableShape},
    {"VariableShape", Types{Named{"out_type", DType::Int32}},
     [](OpContext& op) { return shapeOf(variableShape(op), op.outputType()); }},
    {"VarIsInitializedOp IsVariableInitialized OptionalHasValue", Types{DType::Bool}, ops::scalar},
    {"VariableV2 TemporaryVariable", kDeclared, [](OpContext& op) { return op.shapeAttribute("shape"); }},
    // The first version could not tell a scalar from an unknown shape.
    {"Variable", kDeclared,
     [](OpContext& op) { return op.shapeAttribute("shape").rank() == 0 ? Shape() : op.shapeAttribute("shape"); }},
    {"Assign", shapeLike<1>},
    {"AssignAdd AssignSub ScatterUpdate ScatterAdd ScatterSub ScatterNdUpdate ScatterNdAdd StridedSliceAssign",
     ops::sameShape},
    {"RestoreV2", kUntyped, [](OpContext& op) { setListedTypes(op, "dtypes"); }},

    {"OptionalFromValue OptionalNone", Types{DType::Variant}, ops::scalar},
    {"OptionalGetValue IteratorGetNext", kUntyped,
     [](OpContext& op) { setDeclared(op, "output_types", "output_shapes"); }},
    {"XlaCallModule", kUntyped, [](OpContext& op) { setDeclared(op, "Tout", "Sout"); }},
    {"PyFunc PyFuncStateless EagerPyFunc", kUntyped, [](OpContext& op) { setListedTypes(op, "Tout"); }},
    {"QueueDequeueV2 QueueDequeueManyV2 QueueDequeueUpToV2", kUntyped,
     [](OpContext& op) { setListedTypes(op, "component_types"); }},
    {"IteratorV2 OneShotIterator", Types{DType::Resource}, ops::scalar},
};

}  // namespace

Family controlOps() { return kOps; }

}  // namespace shapewright::tensorflow
