#include "graph/control_flow.hpp"
#include "graph/inference.hpp"

namespace shapewright {
namespace {

Dims conjunctsOf(Dim condition) {
  const Expr* all = exprOfKind(condition, Expr::Kind::Min);
  return all ? Dims(all->operands) : Dims{condition};
}

/// `a or b`, with what they share factored out, so that the two sides of an inner branch add up to the outer one.
Dim either(Dim a, Dim b) {
  const Dims left = conjunctsOf(a);
  const Dims right = conjunctsOf(b);
  Dim shared = 1;
  Dim onlyLeft = 1;
  Dim onlyRight = 1;
  for (const Dim part : left) {
    Dim& side = right.contains(part) ? shared : onlyLeft;
    side = logicalAnd(side, part);
  }
  for (const Dim part : right) onlyRight = left.contains(part) ? onlyRight : logicalAnd(onlyRight, part);
  return logicalAnd(shared, logicalOr(onlyLeft, onlyRight));
}

bool rulesOut(Dim condition, Dim other, Constraints& constraints) {
  const Constraints::Branch branch(constraints, condition);
  return provenEqual(other, 0);
}

}  // namespace

bool inferIfTaken(Dim condition, FunctionRef<void()> infer, Constraints& constraints) {
  condition = select(condition, 1, 0);
  if (condition == 0) return false;
  const Constraints::Checkpoint before = constraints.checkpoint();
  try {
    const Constraints::Branch branch(constraints, condition);
    infer();
    return true;
  } catch (const Error& error) {
    if (condition == 1 || !isConflict(error)) throw;
    constraints.rollBack(before);
    constraints.require(logicalNot(condition),
                        constraints.keep(text("it takes a branch that fails at ", error.message)));
    return false;
  }
}

Tensors ifElse(Dim condition, FunctionRef<Tensors()> ifTrue, FunctionRef<Tensors()> ifFalse, Constraints& constraints) {
  condition = select(condition, 1, 0);
  if (condition.isUnknown()) condition = constraints.pool().freshSymbol(SymbolKind::Hidden, {0, 1});
  Tensors first;
  Tensors second;
  if (!inferIfTaken(condition, [&] { first = ifTrue(); }, constraints)) return ifFalse();
  if (!inferIfTaken(logicalNot(condition), [&] { second = ifFalse(); }, constraints)) return first;
  if (first.size() != second.size())
    failMalformed("its branches give ", first.size(), " and ", second.size(), " outputs");
  for (std::size_t i = 0; i < first.size(); ++i) first[i] = join(first[i], second[i], condition);
  return first;
}

Tensors switchCase(OpContext& op, Dim index, std::span<const SubgraphId> branches, const Tensors& inputs) {
  if (branches.empty()) failMalformed("it has no branches");
  if (branches.size() == 1) return op.call(branches[0], inputs);
  // Halving keeps the recursion shallow, however many branches there are.
  const std::size_t half = branches.size() / 2;
  const auto count = static_cast<std::int64_t>(half);
  return ifElse(
      logicalAnd(isAtLeast(index, 0), isAtLeast(count - 1, index)),
      [&] { return switchCase(op, index, branches.first(half), inputs); },
      [&] { return switchCase(op, index - count, branches.subspan(half), inputs); }, op.constraints);
}

Tensor aliveOnlyIf(Tensor input, Dim condition) {
  input.liveWhen = logicalAnd(input.liveWhen, select(condition, 1, 0));
  return input;
}

void mergeAlive(OpContext& op) {
  Tensor merged;
  Dim index;
  Dim live = 0;
  for (std::size_t i = 0; i < op.inputCount(); ++i) {
    const Tensor& input = op.input(i);
    if (provenEqual(input.liveWhen, 0)) continue;
    // Where several inputs are alive at once, any of them may be passed on.
    const bool isExclusive =
        rulesOut(input.liveWhen, live, op.constraints) || rulesOut(live, input.liveWhen, op.constraints);
    const Dim isChosen = isExclusive ? input.liveWhen : Dim::unknown();
    merged = live == 0 ? input : join(input, merged, isChosen);
    index = select(live == 0 ? 1 : isChosen, static_cast<std::int64_t>(i), index);
    live = either(live, input.liveWhen);
  }
  merged.liveWhen = provenEqual(live, 1) ? 1 : live;
  op.setOutput(1, aliveOnlyIf(Tensor::scalar(DType::Int32, index), live));
  op.setOutput(0, std::move(merged));
}

}  // namespace shapewright
