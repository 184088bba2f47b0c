#include "formats/tflite/ops.hpp"
#include "formats/tflite/variables.hpp"
#include "graph/control_flow.hpp"

namespace shapewright::tflite {
namespace {

void callWithInputs(OpContext& op, const char* option) { op.setOutputs(op.call(op.subgraph(option), op.arguments())); }

void branch(OpContext& op) {
  const auto ifTrue = [&] { return op.call(op.subgraph("then_subgraph_index"), op.arguments(1)); };
  const auto ifFalse = [&] { return op.call(op.subgraph("else_subgraph_index"), op.arguments(1)); };
  op.setOutputs(ifElse(op.scalar(0), ifTrue, ifFalse, op.constraints));
}

void loop(OpContext& op) {
  op.setOutputs(whileLoop(op, op.subgraph("cond_subgraph_index"), op.subgraph("body_subgraph_index"), op.arguments()));
}

/// What an earlier run left in a variable has the shape that the variable was declared with.
Tensor readVariable(OpContext& op) {
  if (op.has(1)) return op.input(1);
  if (op.attribute(kInitialValueAttribute)) return op.tensorAttribute(kInitialValueAttribute);
  return {DType::Unknown, storedShape(op, 0)};
}

constexpr Types kFromElsewhere{DType::Unknown};

constexpr OpEntry kOps[] = {
    {"IF", kFromElsewhere, branch},
    {"WHILE", kFromElsewhere, loop},
    {"CALL", kFromElsewhere, [](OpContext& op) { callWithInputs(op, "subgraph"); }},
    {"CALL_ONCE", kFromElsewhere, [](OpContext& op) { callWithInputs(op, "init_subgraph_index"); }},
    {"STABLEHLO_COMPOSITE", kFromElsewhere, [](OpContext& op) { callWithInputs(op, "decomposition_subgraph_index"); }},
    {"STABLEHLO_CASE", kFromElsewhere,
     [](OpContext& op) {
       op.setOutputs(switchCase(op, op.scalar(0), op.subgraphs("branch_subgraph_indices"), op.arguments(1)));
     }},

    {"VAR_HANDLE", Types{DType::Resource}, ops::scalar},
    {"READ_VARIABLE", kFromElsewhere, readVariable},
    {"ASSIGN_VARIABLE HASHTABLE_IMPORT", [](OpContext&) {}},
};

}  // namespace

std::span<const OpEntry> controlOps() { return kOps; }

}  // namespace shapewright::tflite
