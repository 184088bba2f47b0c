#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "kernels/reference_copy.hpp"
#include "kernels/transfer.hpp"

using namespace shapewright;
using namespace shapewright::kernels;

namespace {

StridedView transposedView(const TensorShape& shape, const Permutation& permutation) {
  return StridedView{shape, shape.strides()}.transposed(permutation);
}

void checkCopy(const Sample& sample) {
  INFO(sample.describe());
  std::vector<std::byte> output(sample.outputBytes());
  copyStrided(sample.view, sample.elementSize, sample.first, output.data());
  REQUIRE(sample.isCopiedTo(output));
}

void copyRuns(const Runs& runs, const std::byte* from, std::byte* to) {
  for (const Offsets run : runs.offsets) std::memcpy(to + run.out, from + run.in, static_cast<std::size_t>(runs.bytes));
}

/// Plays the host's part.
void checkTransfer(const Sample& sample, HostSides host) {
  static std::vector<std::byte> scratch(Transfer::kScratchBytes);
  INFO(sample.describe());
  std::vector<std::byte> output(sample.outputBytes());
  const Transfer transfer(sample.view, sample.elementSize, host);
  for (std::int64_t block = 0; block < transfer.blocks.count(); ++block) {
    const Offsets origin = transfer.blocks.origin(block);
    std::byte* target = output.data() + origin.out;
    copyRuns(transfer.gathered, sample.first + origin.in, transfer.bypassesScratch() ? target : scratch.data());
    if (transfer.bypassesScratch()) continue;
    transfer.run(block, host.in ? nullptr : sample.first, host.out ? nullptr : output.data(), scratch.data());
    copyRuns(transfer.scattered, scratch.data(), target);
  }
  REQUIRE(sample.isCopiedTo(output));
}

}  // namespace

TEST_CASE("a transpose of 0, 1, 2, ... puts input axis perm[i] at output axis i") {
  std::vector<std::int32_t> input(12);
  std::iota(input.begin(), input.end(), 0);
  std::vector<std::int32_t> output(12);
  const StridedView view = transposedView({2, 2, 3}, {2, 0, 1});
  copyStrided(view, 4, std::as_bytes(std::span(input)).data(), std::as_writable_bytes(std::span(output)).data());
  CHECK(view.shape == TensorShape{3, 2, 2});
  CHECK(output == std::vector<std::int32_t>{0, 3, 6, 9, 1, 4, 7, 10, 2, 5, 8, 11});
}

TEST_CASE("axes of size 1 are dropped and neighbours are fused") {
  CHECK(copyAxesOf(transposedView({1, 5, 7, 3}, {0, 3, 1, 2}), 4) == CopyAxes{{4, 1, 1}, {35, 12, 4}, {3, 4, 140}});
  CHECK(copyAxesOf(transposedView({5, 7, 3}, {1, 0, 2}), 2) == CopyAxes{{6, 1, 1}, {5, 42, 6}, {7, 6, 30}});
  CHECK(copyAxesOf(transposedView({5, 1, 3}, {1, 0, 2}), 8) == CopyAxes{{120, 1, 1}});
}

TEST_CASE("a matrix of any element size moves in full square tiles") {
  const std::size_t elementSize = GENERATE(1, 2, 4, 8);
  const std::optional<Tile> tile = chooseTile(copyAxesOf(transposedView({64, 64}, {1, 0}), elementSize));
  REQUIRE(tile);
  CHECK(tile->box[1] == tile->box[2]);
  CHECK(volumeOf(tile->box) >= static_cast<std::int64_t>(256 / elementSize));
  CHECK((tile->loaded.isFull() && tile->stored.isFull()));
}

TEST_CASE("every small matrix is transposed without touching a byte outside it") {
  const std::size_t elementSize = GENERATE(1, 2, 4, 8);
  for (std::int64_t rows = 1; rows <= 20; ++rows) {
    for (const std::int64_t columns : {1, 2, 3, 5, 7, 8, 9, 15, 16, 17, 33, 100}) {
      checkCopy({transposedView({rows, columns}, {1, 0}), elementSize});
      checkCopy({transposedView({columns, rows}, {1, 0}), elementSize});
    }
  }
}

TEST_CASE("random transposes and strided views match the naive copy") {
  SampleMaker maker(1);
  for (int i = 0; i < 1500; ++i) {
    checkCopy(maker.transposed(i % 50 == 0 ? 100'000 : 3000));
    checkCopy(maker.strided(i % 50 == 0 ? 100'000 : 3000));
  }
}

TEST_CASE("rank 64 works, and an empty view touches nothing") {
  Sizes sizes(64, 1);
  for (std::size_t axis = 0; axis < 64; axis += 6) sizes[axis] = 2;
  checkCopy({transposedView(TensorShape(sizes), reversedAxes(64)), 2});
  CHECK_NOTHROW(copyStrided(transposedView({3, 0, 2}, {2, 1, 0}), 4, nullptr, nullptr));
}

TEST_CASE("strides that are powers of two match the naive copy") {
  checkCopy({transposedView({256, 1024}, {1, 0}), 4});
  checkCopy({transposedView({1024, 259}, {1, 0}), 4});
  checkCopy({transposedView({4, 64, 4096}, {2, 0, 1}), 1});
}

TEST_CASE("a transfer through the scratch matches the naive copy") {
  const HostSides host = GENERATE(HostSides{true, true}, HostSides{true, false}, HostSides{false, true});
  SampleMaker maker(2);
  for (int i = 0; i < 100; ++i) {
    checkTransfer(maker.transposed(i % 5 == 0 ? 200'000 : 2000), host);
    checkTransfer(maker.strided(i % 5 == 0 ? 200'000 : 2000), host);
  }
  checkTransfer({transposedView({601, 499}, {1, 0}), 8}, host);
  checkTransfer({transposedView({9, 11, 700}, {1, 0, 2}), 4}, host);
  checkTransfer({{{30'000}, {-200}}, 1}, host);
  checkTransfer({{{5000}, {1500}}, 1}, host);
}
