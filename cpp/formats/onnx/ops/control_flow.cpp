#include "graph/control_flow.hpp"

#include "formats/onnx/ops/family.hpp"
#include "rules/sequence.hpp"

namespace shapewright::onnx {
namespace {

void branch(OpContext& op) {
  op.setOutputs(ifElse(
      op.scalar(0), [&] { return op.call(op.subgraph("then_branch"), {}); },
      [&] { return op.call(op.subgraph("else_branch"), {}); }, op.constraints));
}

/// Calls the body. After `skipped` results come those that are carried, and then those that are emitted.
Trip callBody(OpContext& op, Tensors arguments, std::size_t skipped, std::size_t carried) {
  const Tensors results = op.call(op.subgraph("body"), std::move(arguments));
  if (results.size() < skipped + carried) failMalformed("the body has only ", results.size(), " outputs");
  Trip trip;
  for (std::size_t i = skipped; i < results.size(); ++i)
    (i < skipped + carried ? trip.carried : trip.emitted).push_back(results[i]);
  if (skipped > 0) trip.continuesIf = results[0].onlyInteger();
  return trip;
}

LoopResult iterate(OpContext& op, const Loop& loop, FunctionRef<Trip(const Tensors&, Dim)> body) {
  return inferLoop(loop, [](const Tensors&) { return Dim(1); }, body, op.constraints);
}

/// Sets the carried outputs, and after them the emitted ones, stacked along `axes` (0 where that list ends).
void setLoopOutputs(OpContext& op, LoopResult result, const Ints& axes) {
  for (std::size_t i = 0; i < result.emitted.size(); ++i) {
    const Tensor& item = result.emitted[i];
    result.carried.emplace_back(item.dtype, item.shape.withNewAxis(i < axes.size() ? axes[i] : 0, result.trips));
  }
  for (std::size_t i = 0; i < result.carried.size(); ++i) op.setOutput(i, result.carried[i]);
}

/// The trip number or the condition, as a scalar or as the one-element vector that the body declares.
Tensor loopVariable(OpContext& op, std::size_t input, DType dtype, Dim value) {
  const Subgraph& body = op.model().subgraph(op.subgraph("body"));
  const Declaration* declared = input < body.inputs.size() ? op.model().tensors[body.inputs[input]].declared : nullptr;
  const bool isVector = declared != nullptr && declared->shape && declared->shape->size() == 1;
  return isVector ? Tensor::vector(dtype, {value}) : Tensor::scalar(dtype, value);
}

void loop(OpContext& op) {
  Loop spec{.initial = op.arguments(2), .startsIf = op.scalar(1, 1)};
  if (op.has(0)) spec.mostTrips = op.scalar(0);
  const auto body = [&](const Tensors& carried, Dim iteration) {
    Tensors arguments{loopVariable(op, 0, DType::Int64, iteration), loopVariable(op, 1, DType::Bool, 1)};
    for (const Tensor& tensor : carried) arguments.push_back(tensor);
    return callBody(op, std::move(arguments), 1, carried.size());
  };
  setLoopOutputs(op, iterate(op, spec, body), {});
}

void scan(OpContext& op) {
  // In opset 8 the sequence lengths come first, and every other input and output has a batch axis.
  const bool isBatched = op.node.version == 8;
  Tensors inputs = op.arguments(isBatched ? 1 : 0);
  const std::int64_t scanned = op.integer("num_scan_inputs");
  if (scanned < 1 || scanned > std::ssize(inputs))
    failMalformed("it cannot scan ", scanned, " of its ", inputs.size(), " inputs");
  const Dim batch = isBatched ? inputs[0].shape[0] : Dim::unknown();
  const std::size_t states = inputs.size() - static_cast<std::size_t>(scanned);
  const Ints axes = op.ints("scan_input_axes");

  Loop spec{.mostTrips = Dim::unknown()};
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    Tensor& input = inputs[i];
    if (isBatched) input = {input.dtype, input.shape.withoutAxis(0)};
    if (i < states) {
      spec.initial.push_back(input);
      continue;
    }
    const std::int64_t axis = i - states < axes.size() ? axes[i - states] : 0;
    spec.mostTrips = op.constraints.requireEqual(input.shape[axis], *spec.mostTrips, "the scanned axis");
    input = {input.dtype, input.shape.withoutAxis(axis)};
  }

  LoopResult result = iterate(op, spec, [&](const Tensors& carried, Dim) {
    for (std::size_t i = 0; i < states; ++i) inputs[i] = carried[i];
    return callBody(op, inputs, 0, states);
  });
  if (!isBatched) return setLoopOutputs(op, std::move(result), op.ints("scan_output_axes"));
  for (Tensors* outputs : {&result.carried, &result.emitted}) {
    for (Tensor& output : *outputs) output = {output.dtype, output.shape.withNewAxis(0, batch)};
  }
  setLoopOutputs(op, std::move(result), Ints(op.outputCount(), 1));
}

void mapSequences(OpContext& op) {
  const Loop spec{.mostTrips = contentsOf(op.input(0)).length};
  const LoopResult result = iterate(op, spec, [&](const Tensors&, Dim iteration) {
    Tensors arguments = op.arguments();
    for (Tensor& argument : arguments) {
      if (argument.dtype == DType::Sequence) argument = itemAt(contentsOf(argument), iteration);
    }
    return callBody(op, std::move(arguments), 0, 0);
  });
  for (std::size_t i = 0; i < result.emitted.size(); ++i) {
    op.setOutput(i, holding(sequenceOf(result.trips, result.emitted[i]), Tensor(DType::Sequence, Shape::unranked())));
  }
}

constexpr OpEntry kStandard[] = {
    {"If", Types{DType::Unknown}, branch},
    {"Loop", Types{DType::Unknown}, loop},
    {"Scan", Types{DType::Unknown}, scan},
    {"SequenceMap", Types{DType::Sequence}, mapSequences},
};

}  // namespace

constinit const Family kControlFlow{kStandard, {}};

}  // namespace shapewright::onnx
