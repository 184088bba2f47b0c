#include <catch2/generators/catch_generators.hpp>

#include "rules/broadcast.hpp"
#include "rules/concat.hpp"
#include "rules/elementwise.hpp"
#include "rules/gather.hpp"
#include "rules/linear.hpp"
#include "rules/reshape.hpp"
#include "rules/slice.hpp"
#include "rules/window.hpp"
#include "support/shapes.hpp"

using namespace shapewright;

namespace {

Dim with(Dim dim, std::int64_t size) {
  return substitute(
      dim, [&](const Expr& part) { return part.kind == Expr::Kind::Symbol ? std::optional<Dim>(size) : std::nullopt; });
}

/// Python's `list(range(size))[start:end:step]`.
Dims pythonSlice(std::int64_t size, std::int64_t start, std::int64_t end, std::int64_t step) {
  const auto clamped = [&](std::int64_t at) {
    return std::clamp(at < 0 ? at + size : at, step < 0 ? -1 : std::int64_t{0}, step < 0 ? size - 1 : size);
  };
  Dims taken;
  for (std::int64_t at = clamped(start); step > 0 ? at < clamped(end) : at > clamped(end); at += step)
    taken.push_back(at);
  return taken;
}

}  // namespace

TEST_CASE_METHOD(Formulas, "a symbolic broadcast evaluates to the concrete answer") {
  const auto [n, m, expected] = GENERATE(table<int, int, int>({{1, 5, 5}, {5, 1, 5}, {5, 5, 5}, {0, 1, 0}}));
  const Dim size = broadcast(shape("[N]"), shape("[M]"), constraints)[0];
  Evaluator evaluate(pool);
  evaluate.bind(*dim("N").expr(), n);
  evaluate.bind(*dim("M").expr(), m);
  CHECK(evaluate(size) == expected);
}

TEST_CASE_METHOD(Formulas, "a broadcast that cannot work names both sizes and the axis") {
  const Error error = refusalOf([&] { broadcast(shape("[i, 2]"), shape("[4]"), constraints); });
  CHECK(error.code == ErrorCode::ShapeMismatch);
  CHECK(error.message == "cannot broadcast 2 with 4 on axis 1 of the result");
}

TEST_CASE_METHOD(Formulas, "a reshape follows the zero rule of its dialect") {
  using enum ZeroSize;
  const auto [input, target, zero, expected] = GENERATE(table<std::string, std::string, ZeroSize, std::string>({
      {"[2, 3, 4]", "-1, 4", Literal, "[6, 4]"},
      {"[1, 1]", "", Literal, "[]"},
      {"[b, s, 768]", "b, s, 12, -1", Literal, "[b, s, 12, 64]"},
      {"[b, h - 2, w - 2]", "-1, w - 2", Literal, "[b*(h - 2), w - 2]"},
      {"[b, 3, 4]", "0, -1", CopiesInput, "[b, 12]"},
      {"[3, 0, 4]", "0, -1", Skipped, "[0, 12]"},
      {"[3, 0, 4]", "0, -1", Literal, "refused"},
      {"[0, 4]", "0, -1", CopiesInput, "refused"},
      {"[2, 4]", "-1, -1", Skipped, "refused"},
      {"[2, 4]", "3, -1", Skipped, "refused"},
      {"[2, 4]", "2, 5", Skipped, "refused"},
      {"[2, 4]", "-2, 4", Skipped, "refused"},
      {"[2*n]", "7", Skipped, "refused"},
  }));
  CAPTURE(input, target);
  const auto apply = [&] { return reshape(tensor(input), dims(target), zero, constraints).shape; };
  if (expected == "refused") {
    CHECK(refusalOf([&] { apply(); }).code == ErrorCode::ShapeMismatch);
  } else {
    CHECK(text(apply()) == expected);
  }
}

TEST_CASE_METHOD(Formulas, "a slice agrees with Python, for symbolic sizes and for values") {
  const Tensor symbolic = tensor("[n]");
  const std::int64_t positions[] = {INT64_MIN, -7, -3, -1, 0, 1, 2, 6, INT64_MAX};
  for (const std::int64_t step : {1, 2, 3, -1, -2}) {
    for (const std::int64_t start : positions) {
      for (const std::int64_t end : positions) {
        const AxisSlice spec{0, start, end, step};
        const Dim formula = slice(symbolic, {&spec, 1}, BackwardStart::MayBeEmpty, constraints).shape[0];
        for (const std::int64_t size : {0, 1, 2, 5, 8}) {
          CAPTURE(size, start, end, step);
          const Dims expected = pythonSlice(size, start, end, step);
          const Tensor counting = Tensor::vector(DType::Int64, pythonSlice(size, 0, size, 1));
          REQUIRE(with(formula, size) == static_cast<std::int64_t>(expected.size()));
          REQUIRE(slice(counting, {&spec, 1}, BackwardStart::MayBeEmpty, constraints).value == expected);
        }
      }
    }
  }
}

TEST_CASE_METHOD(Formulas, "a window counts the places where it fits") {
  const std::int64_t kernel = GENERATE(1, 2, 3);
  const std::int64_t stride = GENERATE(1, 2, 3);
  const std::int64_t dilation = GENERATE(1, 2);
  const std::int64_t padding = GENERATE(0, 1);
  const Window window{.kernel = {kernel}, .strides = {stride}, .dilations = {dilation}, .padsBefore = {padding}};
  const Dim formula = windowPositions(dims("n"), window, constraints)[0];
  for (std::int64_t size = 5; size < 12; ++size) {
    std::int64_t places = 0;
    while (places * stride + (kernel - 1) * dilation < size + padding) ++places;
    CHECK(with(formula, size) == places);
  }
}

TEST_CASE_METHOD(Formulas, "pools follow execution where the specification differs") {
  Window window{.kernel = {1}, .strides = {2}, .roundsUp = true, .shortInput = Window::ShortInput::GivesOne};
  CHECK(windowPositions({12}, window, constraints)[0] == 6);
  window.kernel = {2};
  window.roundsUp = false;
  CHECK(windowPositions({1}, window, constraints)[0] == 1);
}

TEST_CASE_METHOD(Formulas, "symbolic values flow through gather, arithmetic and concat") {
  const Tensor sizes = Tensor::vector(DType::Int64, dims("b, past, 64"));
  const Tensor past = gather(sizes, Tensor::vector(DType::Int64, {-2}), 0, 0, constraints);
  const Tensor total = binary(Binary::Add, past, Tensor::scalar(DType::Int64, dim("seq")), constraints);
  CHECK(text(Shape(*concat({&total, &sizes}, 0, constraints).value)) == "[past + seq, b, past, 64]");
  CHECK(refusalOf([&] { gather(sizes, Tensor::scalar(DType::Int64, 3), 0, 0, constraints); }).code ==
        ErrorCode::ShapeMismatch);
}

TEST_CASE_METHOD(Formulas, "integer division truncates, and casts wrap") {
  CHECK(applyBinary(Binary::Divide, -7, 2, DType::Int64, pool) == -3);
  CHECK(applyBinary(Binary::FloorDivide, -7, 2, DType::Int64, pool) == -4);
  CHECK(cast(Tensor::scalar(DType::Int64, INT64_MAX), DType::Int32, constraints).onlyInteger() == -1);
  CHECK(cast(Tensor::scalar(DType::Int64, dim("n")), DType::UInt8, constraints).onlyInteger().isUnknown());
}

TEST_CASE_METHOD(Formulas, "matmul and einsum broadcast their batch axes") {
  CHECK(text(matmul(shape("[b, 1, s, 8]"), shape("[4, 8, t]"), constraints)) == "[b, 4, s, t]");
  CHECK(text(matmul(shape("[8]"), shape("[b, 8, 3]"), constraints)) == "[b, 3]");
  const Shape operands[] = {shape("[b, 1, s, 8]"), shape("[4, 8, t]")};
  CHECK(text(einsum("...ij, ...jk", operands, constraints)) == "[b, 4, s, t]");
  CHECK(text(einsum("abij,bjk->kia", operands, constraints)) == "[t, s, b]");
}
