// Plans live in numbered slots. JavaScript decides which call has which slot.
#include <emscripten/bind.h>
#include <emscripten/em_macros.h>

#include <array>
#include <memory>
#include <utility>

#include "boundary.hpp"
#include "kernels/transfer.hpp"
#include "scratch.hpp"

namespace shapewright::bindings {
namespace {

using namespace kernels;

struct Plan {
  StridedView source;
  std::optional<Transfer> transfer;
};

std::array<std::unique_ptr<Plan>, 256> plans;

std::size_t slotCount() { return plans.size(); }

StridedView readView(ScratchReader& reader) {
  const TensorShape shape(*reader.integers());
  return {shape, reader.integers().value_or(shape.strides())};
}

bool keep(std::size_t slot, const StridedView& source, const TensorShape& result) {
  const Reach reach = reachOf(source);
  plans[slot] = std::make_unique<Plan>(source);
  ScratchWriter writer;
  writer.integers(result.sizes());
  writer.integers({result.elementCount(), reach.lowest, reach.highest, isContiguous(source)});
  return true;
}

bool planTranspose(std::size_t slot) {
  ScratchReader reader;
  const StridedView view = readView(reader);
  const std::optional<Sizes> axes = reader.integers();
  const std::size_t rank = view.shape.rank();
  const StridedView source = view.transposed(axes ? checkedPermutation(*axes, rank) : reversedAxes(rank));
  return keep(slot, source, source.shape);
}

bool planReshape(std::size_t slot) {
  ScratchReader reader;
  const StridedView view = readView(reader);
  return keep(slot, view, view.shape.reshaped(*reader.integers()));
}

bool planRearrange(std::size_t slot, const std::string& pattern, const emscripten::val& names) {
  ScratchReader reader;
  const StridedView view = readView(reader);
  const Sizes sizes = *reader.integers();
  std::vector<std::string> given(sizes.size());
  for (std::size_t i = 0; i < given.size(); ++i) given[i] = names[i].as<std::string>();
  try {
    const auto [source, result] = rearranged(view, RearrangePattern(pattern, view.shape.rank(), given), sizes);
    return keep(slot, source, result);
  } catch (Error& error) {
    error.message = text("cannot rearrange ", view.shape.sizes(), " by ",
                         Quoted{std::string_view(pattern).substr(0, 200)}, ": ", error.message);
    throw;
  }
}

bool prepareTransfer(std::size_t slot, std::size_t elementSize, bool isHostIn, bool isHostOut) {
  Plan& plan = *plans[slot];
  Transfer& transfer = plan.transfer.emplace(plan.source, elementSize, HostSides{isHostIn, isHostOut});
  ScratchWriter writer;
  writer.integers(
      {transfer.blocks.count(), transfer.bypassesScratch(), transfer.gathered.bytes, transfer.scattered.bytes});
  for (Runs* runs : {&transfer.gathered, &transfer.scattered}) {
    Sizes pairs;
    // JavaScript keeps the runs from here on.
    for (const Offsets run : std::exchange(runs->offsets, {})) pairs.append(std::array{run.in, run.out});
    writer.integers(pairs);
  }
  return true;
}

bool listSourceOffsets(std::size_t slot, double first, std::size_t count) {
  listOffsets(plans[slot]->source, static_cast<std::int64_t>(first), {reinterpret_cast<double*>(scratch()), count});
  return true;
}

}  // namespace

// These run once per block, so they are plain exports: embind's wrapper would be most of a small transpose.
extern "C" {

EMSCRIPTEN_KEEPALIVE double blockInput(std::size_t slot, std::size_t block) {
  return static_cast<double>(plans[slot]->transfer->blocks.origin(block).in);
}

EMSCRIPTEN_KEEPALIVE double blockOutput(std::size_t slot, std::size_t block) {
  return static_cast<double>(plans[slot]->transfer->blocks.origin(block).out);
}

[[gnu::flatten]] EMSCRIPTEN_KEEPALIVE void runBlock(std::size_t slot, std::size_t block, std::uintptr_t in,
                                                    std::uintptr_t out) {
  plans[slot]->transfer->run(block, pointerTo(in), pointerTo(out), scratch());
}

}  // extern "C"

EMSCRIPTEN_BINDINGS(plans) {
  emscripten::function("slotCount", &slotCount);
  emscripten::function("planTranspose", guarded<planTranspose>);
  emscripten::function("planReshape", guarded<planReshape>);
  emscripten::function("planRearrange", guarded<planRearrange>);
  emscripten::function("prepareTransfer", guarded<prepareTransfer>);
  emscripten::function("listSourceOffsets", guarded<listSourceOffsets>);
}

}  // namespace shapewright::bindings
