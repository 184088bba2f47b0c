#include "graph/control_flow.hpp"

#include "rules/concat.hpp"
#include "support/shapes.hpp"

using namespace shapewright;

namespace {

Tensor counter(Dim value) { return Tensor::scalar(DType::Int64, value); }
constexpr auto always = [](const Tensors&) { return Dim(1); };

}  // namespace

TEST_CASE_METHOD(Formulas, "branches on a size join into one formula") {
  const auto gives = [&](const char* source) { return [=, this] { return Tensors{tensor(source)}; }; };
  CHECK(text(ifElse(dim("n >= 8"), gives("[8, c]"), gives("[n, c]"), constraints)[0].shape) == "[min(n, 8), c]");
  CHECK_FALSE(ifElse(dim("n == 1"), gives("[c]"), gives("[n, c]"), constraints)[0].shape.hasRank());
}

TEST_CASE_METHOD(Formulas, "a conflict is an error only if its branch must run") {
  const auto fails = []() -> Tensors { failMismatch("no"); };
  const auto works = [&] { return Tensors{tensor("[n]")}; };
  CHECK(text(ifElse(dim("n > 4"), fails, works, constraints)[0].shape) == "[n]");
  CHECK(boundsOf(dim("n")).high == 4);
  CHECK(refusalOf([&] { ifElse(dim("m > 4"), fails, fails, constraints); }).message == "no");
}

TEST_CASE_METHOD(Formulas, "a counter gives the trip count, and a size that grows by a step has a closed form") {
  const Tensor step = tensor("[b, 3]");
  const Dim limit = dim("n");
  const LoopResult result = inferLoop(
      {{counter(0), tensor("[b, 1]")}},
      [&](const Tensors& carried) { return isAtLeast(limit - 1, carried[0].onlyInteger()); },
      [&](const Tensors& carried, Dim) {
        return Trip{{counter(carried[0].onlyInteger() + 2), concat({&carried[1], &step}, 1, constraints)},
                    {step, carried[1]}};
      },
      constraints);
  CHECK(text(result.trips) == "floor((n + 1)/2)");
  CHECK(text(result.carried[1].shape) == "[b, 3*floor((n + 1)/2) + 1]");
  CHECK(text(result.emitted[0].shape) == "[b, 3]");
  CHECK(text(result.emitted[1].shape) == "[b, ?]");
}

TEST_CASE_METHOD(Formulas, "a size that doubles is followed over a few trips, and unknown over many") {
  const auto doubled = [&](const Tensors& carried, Dim) {
    return Trip{{concat({&carried[0], &carried[0]}, 0, constraints)}};
  };
  const auto after = [&](Dim trips) {
    return text(inferLoop({{tensor("[k]")}, trips}, always, doubled, constraints).carried[0].shape);
  };
  CHECK(after(0) == "[k]");
  CHECK(after(3) == "[8*k]");
  CHECK(after(dim("n")) == "[?]");
}
