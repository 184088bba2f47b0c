#include "support/model.hpp"

#include <algorithm>

#include "load/load.hpp"
#include "questions/blame.hpp"
#include "questions/check.hpp"
#include "questions/explain.hpp"
#include "questions/requirements.hpp"

namespace shapewright::fuzz {
namespace {

/// Read piece by piece, as in wasm, so that ASan sees a read past the end of any piece.
class PiecewiseSource final : public ByteSource {
 public:
  explicit PiecewiseSource(std::string_view bytes) : ByteSource(bytes.size()), bytes_(bytes) {}

 private:
  void read(std::uint64_t offset, std::span<char> out) override { bytes_.copy(out.data(), out.size(), offset); }

  std::string_view bytes_;
};

/// Every side file holds the bytes of the model itself.
class EchoedFiles final : public SideFiles {
 public:
  explicit EchoedFiles(std::string_view bytes) : bytes_(bytes) {}

 private:
  std::unique_ptr<ByteSource> find(std::string_view) override { return std::make_unique<PiecewiseSource>(bytes_); }

  std::string_view bytes_;
};

void readAll(Graph& graph) {
  std::string printed;
  for (const TensorId id : graph.tensors()) appendText(printed, graph.tensor(id).shape);
  for (const NodeId id : graph.nodes()) accepts([&] { graph.permutationOf(id); });
  accepts([&] { save(graph); });
}

void askAbout(const Graph& graph, const ByName<std::int64_t>& sizes) {
  accepts([&] { describeRequirements(graph); });
  accepts([&] { check(graph, sizes); });
  accepts([&] {
    SizeTrial trial(graph, sizes);
    trial.nearestSizes(trial.symbol(sizes.front().first));
    trial.validSizes(trial.symbol(sizes.back().first), 0, 8);
  });
  if (const auto outputs = graph.outputs(); !outputs.empty()) accepts([&] { explain(graph, outputs.back(), -1); });
}

/// The file's length picks them, so that a finding replays.
ByName<std::int64_t> sizesFor(const Graph& graph, std::size_t choice) {
  constexpr std::int64_t kSizes[] = {1, 2, 0, 7, 64, 3, INT32_MAX, kLargestSize};
  ByName<std::int64_t> sizes;
  for (const Expr* symbol : graph.symbols()) sizes.emplace_back(symbol->name, kSizes[choice++ % std::size(kSizes)]);
  return sizes;
}

}  // namespace

Outcome tryModel(const Format& format, std::string_view bytes) {
  const auto source = std::make_shared<PiecewiseSource>(bytes);
  if (!format.recognises(*source)) return Foreign;
  accepts([&] {
    const auto model = importModel(source, {});
    const auto files = std::make_shared<EchoedFiles>(bytes);
    const auto graph = inferWithBlame(model, files, {.collectsFaults = true});
    readAll(*graph);
    const auto sizes = sizesFor(*graph, bytes.size());
    if (sizes.empty()) return;
    askAbout(*graph, sizes);
    inferWithBlame(model, files, {.dims = sizes});
  });
  return Tried;
}

bool isText(std::string_view bytes) {
  return std::ranges::none_of(bytes, [](unsigned char c) { return c < '\t'; });
}

}  // namespace shapewright::fuzz
